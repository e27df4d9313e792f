#include <osgserial/core/remnant.h>
#include <osgserial/osgserial.h>
#include <osgserial/wrappers/standard_wrappers.h>

#include "images/images.h"
#include "osgb/osgb.h"
#include "osgt/osgt.h"
#include "osgx/osgx.h"
#include "zlib/zlib_compressor.h"

namespace osgserial {
namespace {

template <class T>
Ref<T> readRoot(const Source& source, const ReadOptions& options, std::string_view wanted) {
    const Ref<Object> root = readObject(source, options);
    if (Ref<T> typed = as<T>(root)) return typed;

    const Object& object = *root;
    const RegisteredClass* registered = standardRegistry().findClass(typeid(object));
    const std::string_view className =
        registered != nullptr ? registered->wrapper->name : as<UnknownObject>(root)->className;
    throw Error(ErrorCode::Unsupported, Diagnostic{"the root is of class " + inQuotes(className) + ", which is not " +
                                                       std::string(wanted) + "; readObject() takes any",
                                                   source.name});
}

}  // namespace

Registry makeStandardRegistry() {
    Registry registry;
    addStandardWrappers(registry);
    addBinaryEncoding(registry);
    addTextEncoding(registry);
    addXmlEncoding(registry);
    addZlibCompressor(registry);
    addImageCodecs(registry);
    return registry;
}

const Registry& standardRegistry() {
    static const Registry registry = makeStandardRegistry();
    return registry;
}

Document documentOf(Ref<Object> root, const Registry& registry) {
    FileHeader header;
    header.content = as<Node>(root) ? ContentType::Scene : as<Image>(root) ? ContentType::Image : ContentType::Object;
    for (const auto& [name, version] : registry.domains()) header.domains.push_back({name, version});
    return {.root = std::move(root), .header = std::move(header)};
}

Document readDocument(const Source& source, const ReadOptions& options) {
    return readDocument(standardRegistry(), source, options);
}

Ref<Object> readObject(const Source& source, const ReadOptions& options) { return readDocument(source, options).root; }
Ref<Node> readNode(const Source& source, const ReadOptions& options) {
    return readRoot<Node>(source, options, "a node");
}
Ref<Image> readImage(const Source& source, const ReadOptions& options) {
    return readRoot<Image>(source, options, "an image");
}

void write(const Document& document, const std::filesystem::path& path, const WriteOptions& options) {
    writeDocument(standardRegistry(), document, path, options);
}

void write(const Ref<Object>& root, const std::filesystem::path& path, const WriteOptions& options) {
    write(documentOf(root), path, options);
}

Bytes writeToMemory(const Document& document, const WriteOptions& options) {
    return writeToMemory(standardRegistry(), document, options);
}

Bytes writeToMemory(const Ref<Object>& root, const WriteOptions& options) {
    return writeToMemory(documentOf(root), options);
}

}  // namespace osgserial
