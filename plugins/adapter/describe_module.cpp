#include <osgserial/core/module.h>
#include <osgserial/platform/shared_library.h>
#include <osgserial/wrappers/describer.h>

#include <osgDB/FileUtils>
#include <osgDB/Registry>

#include "describe/classes.h"

namespace osgserial::adapter {
namespace {

class OsgDescriber final : public Describer {
public:
    void load(const std::filesystem::path& library) const override {
        const auto refuse = [&](const std::string& cause) {
            throw Error(ErrorCode::Io, Diagnostic{"cannot load this library: " + cause, library.string()});
        };
        const std::string found = std::filesystem::exists(library) ? library.string() : osgDB::findLibraryFile(library);
        const std::filesystem::path file = found.empty() ? library : std::filesystem::absolute(found);
        if (SharedLibrary::isTruncated(file)) refuse("it is cut");
        if (const SharedLibrary loaded(file, SharedLibrary::Binding::Now); !loaded.isLoaded()) {
            refuse(loaded.problem() +
                   "; name the libraries that it needs before it, or for wrappers that are part of a program, call "
                   "Adapter::describeClasses there");
        }
        // As an application would load it, which lets the next library use its symbols.
        osgDB::Registry::instance()->loadLibrary(file);
    }

    std::vector<ClassDescription> classesBeyond(const Registry& registry,
                                                const WarningCallback& onWarning) const override {
        return describeWrappers(registry, onWarning);
    }
};

}  // namespace
}  // namespace osgserial::adapter

OSGSERIAL_MODULE(osgserial::Describer, osgserial::adapter::OsgDescriber)
