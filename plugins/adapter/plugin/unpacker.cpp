#include "unpacker.h"

#include <osgserial/core/format.h>
#include <osgserial/core/unpacking.h>
#include <osgserial/wrappers/describing.h>

#include <osgDB/FileUtils>
#include <utility>

#include "describe/classes.h"
#include "models.h"
#include "refusal.h"
#include "save_guard.h"

namespace osgserial::adapter {
namespace {

bool takesNodes(StreamReader reader) {
    return reader == StreamReader{&osgDB::ReaderWriter::readNode} ||
           reader == StreamReader{&osgDB::ReaderWriter::readObject};
}

}  // namespace

Unpacker::Unpacker(std::shared_ptr<Library> library) : library_(std::move(library)) {
    supportsExtension("osgserial", "Stands for this plugin; the files that it opens may have any name");
    supportsOption("IgnoreChecksum", "Open a file that was edited after it got its checksum");
}

void Unpacker::describeClasses(const std::string& path) {
    const Registry& builtIn = standardRegistry();
    for (const Warning& warning : saveDescriptions(builtIn, describeWrappers(builtIn, notify), path)) notify(warning);
}

ReadResult Unpacker::read(const std::string& name, const Options* options, StreamReader reader) const {
    ReadScope scope;
    const std::string path = osgDB::findDataFile(name, options);
    if (path.empty() || osgDB::fileType(path) == osgDB::DIRECTORY) return ReadResult::FILE_NOT_HANDLED;
    const auto refuse = [&](const Error& error) {
        scope.refuse(path, options, error);
        return ReadResult(std::string(error.what()));
    };
    try {
        const ReadResult result = readFound(path, options, reader);
        scope.requireNestedReads();
        return result;
    } catch (const Error& error) {
        return refuse(error.inFile(path));
    } catch (const std::bad_alloc&) {
        return refuse({ErrorCode::OutOfMemory, Diagnostic{"there is not enough memory to read this file", path}});
    }
}

ReadResult Unpacker::readFound(const std::string& path, const Options* options, StreamReader reader) const {
    const Registry& registry = library_->registry();
    if (!needsUnpacking(registry, path)) {
        library_->keys.admitPlain(path);
        return ReadResult::FILE_NOT_HANDLED;
    }
    installSaveGuard(library_);  // Again, since the application may have set its own callback by now.

    // OpenSceneGraph's own plugins for models would open side files, such as an MTL, past us.
    const std::string extension = innerExtensionOf(path);
    const Format* named = registry.findFormat(extension);
    if (named != nullptr && traitsOf(*named).isForExchange && takesNodes(reader))
        return readModel(*library_, path, options);

    UnpackedFile file;
    library_->keys.open(path, [&](const std::shared_ptr<Keyring>& keys) {
        file = unpackFile(registry, path, {.ignoreChecksum = hasOption(options, "IgnoreChecksum"), .keys = keys});
    });
    ReadResult result = handOver(file.content, extension, reader, path, options);
    if (result.notHandled() && file.format != nullptr)
        result = handOver(file.content, std::string(file.format->name()), reader, path, options);

    // Another plugin may know this gzip as a format of its own, such as .ivez or .tgz.
    const bool isOnlyGzip = file.packaging.compressor == "zlib" && !file.packaging.isEncrypted;
    if (result.validObject() || (result.notHandled() && isOnlyGzip)) return result;
    if (!result.notHandled()) throw Error(ErrorCode::Malformed, result.statusMessage());
    throw Error(ErrorCode::Unsupported,
                "it is not what was asked for, or no plugin of OpenSceneGraph reads such a file from memory");
}

}  // namespace osgserial::adapter
