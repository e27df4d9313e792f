#include <osgserial/core/document.h>

namespace osgserial {

int FileHeader::domainVersion(std::string_view name) const {
    for (const Domain& domain : domains) {
        if (domain.name == name) return domain.version;
    }
    return 0;
}

}  // namespace osgserial
