// What loading osgdb_osgserial.so does. Nothing undoes it: the library is linked so that it stays mapped.

#include <algorithm>
#include <memory>
#include <osgDB/Registry>

#include "models.h"
#include "refusal.h"
#include "save_guard.h"
#include "unpacker.h"

namespace osgserial::adapter {
namespace {

struct Registration {
    Registration() {
        const auto library = std::make_shared<Library>();
        osgDB::Registry& registry = *osgDB::Registry::instance();
        installFileHider(nullptr);
        installSaveGuard(library);
        registry.addReaderWriter(new Unpacker(library));
        osgDB::Registry::ReaderWriterList& plugins = registry.getReaderWriterList();
        std::rotate(plugins.begin(), plugins.end() - 1, plugins.end());
        registry.addReaderWriter(new GltfPlugin(library));
    }
};

const Registration registration;

}  // namespace
}  // namespace osgserial::adapter
