#include <osgserial/portal/zones.h>

namespace osgserial::portal {

Twins connect(const std::string& name, const Zone& from, const Zone& to, const Figure& figure) {
    Twins twins{make<Portal>(), make<Portal>()};
    twins.there->name = twins.back->twin = name;
    twins.back->name = twins.there->twin = name + " back";
    twins.there->zone = twins.back->target = from.name;
    twins.back->zone = twins.there->target = to.name;
    twins.there->figure = twins.back->figure = figure;
    twins.back->leadsOut = !std::holds_alternative<Quad>(figure);
    return twins;
}

}  // namespace osgserial::portal
