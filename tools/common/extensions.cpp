#include "extensions.h"

#include <osgserial/osgserial.h>
#include <osgserial/wrappers/descriptions.h>

#include <algorithm>
#include <iterator>

#include "terminal.h"

namespace osgserial::cli {

ExtendedRegistry::ExtendedRegistry(const Extensions& extensions) : host_(makeStandardRegistry()) {
    files_.insert(files_.end(), extensions.plugins.begin(), extensions.plugins.end());
    host_.load(files_);
    if (!extensions.classFiles.empty()) addClassFiles(extensions.classFiles);

    for (const std::string_view alias : extensions.aliases) {
        const std::size_t equalsSign = alias.find('=');
        if (equalsSign == 0 || equalsSign == std::string_view::npos) {
            throw Error(ErrorCode::Misuse,
                        "--extension cannot be " + inQuotes(alias) + "; give EXT=FORMAT, such as vsim=osgb");
        }
        extended().addExtension(alias.substr(0, equalsSign), alias.substr(equalsSign + 1));
    }
}

Registry& ExtendedRegistry::extended() { return extended_ ? *extended_ : extended_.emplace(host_.registry()); }

void ExtendedRegistry::addClassFiles(const std::vector<std::string>& paths) {
    std::vector<ClassDescription> classes;
    for (const std::string& path : paths) std::ranges::move(readClasses(path), std::back_inserter(classes));
    for (const Warning& warning : addClasses(extended(), classes)) printWarning(warning);
    files_.insert(files_.end(), paths.begin(), paths.end());
}

}  // namespace osgserial::cli
