#include "models.h"

#include <osgserial/core/file_names.h>

#include <algorithm>
#include <osg/Version>
#include <osgDB/FileUtils>
#include <osgDB/Registry>
#include <sstream>
#include <utility>

#include "describe/classes.h"

namespace osgserial::adapter {
namespace {

std::string binaryOf(const osg::Node& node) {
    const osgDB::ReaderWriter* plugin = osgDB::Registry::instance()->getReaderWriterForExtension("osgb");
    if (plugin == nullptr) throw Error(ErrorCode::Unsupported, "OpenSceneGraph's plugin for .osgb is not installed");
    std::ostringstream binary;
    const osg::ref_ptr<osgDB::Options> options = new osgDB::Options("WriteImageHint=IncludeData");
    const osgDB::ReaderWriter::WriteResult result = plugin->writeNode(node, binary, options.get());
    if (!result.success()) throw Error(ErrorCode::Unsupported, result.statusMessage());
    return std::move(binary).str();
}

}  // namespace

ReadResult readModel(Library& library, const std::string& path, const osgDB::Options* options) {
    const Registry& registry = library.registry();
    Document model;
    library.keys.open(path, [&](const std::shared_ptr<Keyring>& keys) {
        // OpenSceneGraph's plugins leave the unit, and an encrypted model must be as large as the plain one.
        model = readDocument(
            registry, path,
            {.keys = keys, .keepsAxes = hasOption(options, "noRotation"), .keepsUnits = true, .onWarning = notify});
    });
    const Bytes binary = writeToMemory(registry, model,
                                       {.format = "osgb",
                                        .decrypt = true,
                                        .targetVersion = std::min(OPENSCENEGRAPH_SOVERSION, defaultFileVersion),
                                        .onWarning = notify});
    return handOver(binary, "osgb", &osgDB::ReaderWriter::readNode, path, options);
}

GltfPlugin::GltfPlugin(std::shared_ptr<Library> library) : library_(std::move(library)) {
    supportsExtension("gltf", "glTF 2.0, with side files");
    supportsExtension("glb", "glTF 2.0, binary");
    supportsOption("noRotation", "Keep the coordinates, instead of turning between Y up and Z up");
}

ReadResult GltfPlugin::readNode(const std::string& name, const Options* options) const try {
    if (!acceptsExtension(extensionOf(name))) return ReadResult::FILE_NOT_HANDLED;
    const std::string path = osgDB::findDataFile(name, options);
    return path.empty() ? ReadResult::FILE_NOT_FOUND : readModel(*library_, path, options);
} catch (const std::exception& error) {
    return std::string(error.what());
}

ReadResult GltfPlugin::readObject(const std::string& name, const Options* options) const {
    return readNode(name, options);
}

GltfPlugin::WriteResult GltfPlugin::writeNode(const osg::Node& node, const std::string& path,
                                              const Options* options) const try {
    if (!acceptsExtension(extensionOf(path))) return WriteResult::FILE_NOT_HANDLED;
    library_->keys.admitPlainOutput(path);
    const std::string binary = binaryOf(node);
    Registry registry = library_->registry();
    addClasses(registry, describeChains(registry));
    const Document scene = readDocument(registry, {asBytes(binary), path});
    writeDocument(registry, scene, path, {.keepsAxes = hasOption(options, "noRotation"), .onWarning = notify});
    return WriteResult::FILE_SAVED;
} catch (const std::exception& error) {
    return std::string(error.what());
}

GltfPlugin::WriteResult GltfPlugin::writeObject(const osg::Object& object, const std::string& path,
                                                const Options* options) const {
    const osg::Node* node = object.asNode();
    return node != nullptr ? writeNode(*node, path, options) : WriteResult::FILE_NOT_HANDLED;
}

}  // namespace osgserial::adapter
