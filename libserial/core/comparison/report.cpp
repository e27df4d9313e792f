#include "report.h"

namespace osgserial::comparison {
namespace {

// A longer path keeps this many objects from its start and from its end.
constexpr std::size_t headLength = 4;
constexpr std::size_t tailLength = 12;

}  // namespace

const Place& Report::place(ObjectUse reference, const Place* parent, std::string step) {
    Place& place = places_.emplace_back(Place{std::move(reference), parent, std::move(step)});
    place.depth = parent != nullptr ? parent->depth + 1 : 0;
    place.head = parent != nullptr && place.depth >= headLength ? parent->head : &place;
    return place;
}

std::string Report::pathOf(const Place& place) {
    std::string path = fields_.labelOf(place.reference.object.get());
    std::size_t shown = 1;
    for (const Place* at = &place; at->parent != nullptr;) {
        if (shown++ == tailLength && at->depth > headLength) {
            path.insert(0, "/(" + std::to_string(at->depth - headLength) + " more)/" + at->step + '/');
            at = at->head;
        } else {
            path.insert(0, '/' + at->step + '/');
            at = at->parent;
        }
        path.insert(0, fields_.labelOf(at->reference.object.get()));
    }
    return path;
}

std::string Report::slotOf(const Place& place) {
    return place.parent != nullptr ? pathOf(*place.parent) + '/' + place.step : "(the root)";
}

}  // namespace osgserial::comparison
