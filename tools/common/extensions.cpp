#include "extensions.h"

#include <osgserial/osgserial.h>

namespace osgserial::cli {

ExtendedRegistry::ExtendedRegistry(const Extensions& extensions) : host_(makeStandardRegistry()) {
    libraries_.insert(libraries_.end(), extensions.plugins.begin(), extensions.plugins.end());
    host_.load(libraries_);

    for (const std::string_view alias : extensions.aliases) {
        const std::size_t equalsSign = alias.find('=');
        if (equalsSign == 0 || equalsSign == std::string_view::npos) {
            throw Error(ErrorCode::Misuse,
                        "--extension cannot be " + inQuotes(alias) + "; give EXT=FORMAT, such as vsim=osgb");
        }
        if (!withAliases_) withAliases_ = host_.registry();
        withAliases_->addExtension(alias.substr(0, equalsSign), alias.substr(equalsSign + 1));
    }
}

}  // namespace osgserial::cli
