#include <osgserial/core/image_codec.h>
#include <osgserial/core/remnant.h>
#include <osgserial/core/sources.h>
#include <osgserial/osgserial.h>

namespace osgserial {
namespace {

template <class T>
Ref<T> readRoot(const Registry& registry, const Source& source, const ReadOptions& options, std::string_view wanted) {
    const Ref<Object> root = readObject(registry, source, options);
    if (Ref<T> typed = as<T>(root)) return typed;

    const Object& object = *root;
    const RegisteredClass* registered = registry.findClass(typeid(object));
    const std::string_view className =
        registered != nullptr ? registered->wrapper->name : std::string_view(as<UnknownObject>(root)->className);
    throw Error(ErrorCode::Unsupported, Diagnostic{"the root is of class " + inQuotes(className) + ", which is not " +
                                                       std::string(wanted) + "; readObject() takes any",
                                                   source.name});
}

Ref<Image> decodeImageFile(const Registry& registry, const Source& source, const ReadOptions& options) try {
    const auto sources = sourcesFor(options);
    Bytes storage;
    const ByteView file =
        source.bytes ? sources->decrypt(*source.bytes, {}, storage) : storage = sources->read(source.path);
    Ref<Image> image = decodeImage(registry, file, options.limits.maxImageBytes);
    image->fileName = source.path.filename().string();
    return image;
} catch (const Error& error) {
    throw error.inFile(source.name);
}

}  // namespace

const Registry& standardRegistry() {
    static const Registry registry = makeStandardRegistry();
    return registry;
}

Document documentOf(Ref<Object> root) {
    FileHeader header;
    header.content = as<Node>(root) ? ContentType::Scene : as<Image>(root) ? ContentType::Image : ContentType::Object;
    return {.root = std::move(root), .header = std::move(header)};
}

Ref<Object> readObject(const Registry& registry, const Source& source, const ReadOptions& options) {
    return readDocument(registry, source, options).root;
}

Ref<Node> readNode(const Registry& registry, const Source& source, const ReadOptions& options) {
    return readRoot<Node>(registry, source, options, "a node");
}

Ref<Image> readImage(const Registry& registry, const Source& source, const ReadOptions& options) {
    std::error_code ignored;
    // A pipe could not be read a second time.
    if (std::filesystem::is_fifo(source.path, ignored))
        return readImage(registry, {readFile(source.path), source.name}, options);
    try {
        return readRoot<Image>(registry, source, options, "an image");
    } catch (const Error& error) {
        if (error.code() != ErrorCode::UnknownFormat) throw;
    }
    return decodeImageFile(registry, source, options);
}

void write(const Registry& registry, const Document& document, const std::filesystem::path& path,
           const WriteOptions& options) {
    writeDocument(registry, document, path, options);
}

void write(const Registry& registry, const Ref<Object>& root, const std::filesystem::path& path,
           const WriteOptions& options) {
    writeDocument(registry, documentOf(root), path, options);
}

Bytes writeToMemory(const Registry& registry, const Ref<Object>& root, const WriteOptions& options) {
    return writeToMemory(registry, documentOf(root), options);
}

Document readDocument(const Source& source, const ReadOptions& options) {
    return readDocument(standardRegistry(), source, options);
}

Ref<Object> readObject(const Source& source, const ReadOptions& options) {
    return readObject(standardRegistry(), source, options);
}

Ref<Node> readNode(const Source& source, const ReadOptions& options) {
    return readNode(standardRegistry(), source, options);
}

Ref<Image> readImage(const Source& source, const ReadOptions& options) {
    return readImage(standardRegistry(), source, options);
}

void write(const Document& document, const std::filesystem::path& path, const WriteOptions& options) {
    writeDocument(standardRegistry(), document, path, options);
}

void write(const Ref<Object>& root, const std::filesystem::path& path, const WriteOptions& options) {
    write(standardRegistry(), root, path, options);
}

Bytes writeToMemory(const Document& document, const WriteOptions& options) {
    return writeToMemory(standardRegistry(), document, options);
}

Bytes writeToMemory(const Ref<Object>& root, const WriteOptions& options) {
    return writeToMemory(standardRegistry(), root, options);
}

}  // namespace osgserial
