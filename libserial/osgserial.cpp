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
    const RegisteredClass* registered = registry.findClass(object);
    const std::string_view className =
        registered != nullptr ? registered->wrapper->name : std::string_view(as<UnknownObject>(root)->className);
    throw Error(ErrorCode::Unsupported, Diagnostic{"the root is of class " + inQuotes(className) + ", which is not " +
                                                       std::string(wanted) + "; readObject() takes any",
                                                   source.name});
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

// The codecs are asked first, since some signatures of model formats are weak: a 3DS file starts like a TIFF.
Ref<Image> readImage(const Registry& registry, const Source& source, const ReadOptions& options) try {
    ReadOptions reading = options;
    reading.sources = sourcesFor(options);
    if (!source.bytes && !options.folder) reading.folder = source.path.parent_path();
    Bytes storage;
    const ByteView file = source.bytes ? reading.sources->decrypt(*source.bytes, {}, storage)
                                       : storage = reading.sources->read(source.path);
    if (findImageCodec(registry, file) == nullptr) {
        try {
            return readRoot<Image>(registry, {file, source.name}, reading, "an image");
        } catch (const Error& error) {
            if (error.code() != ErrorCode::UnknownFormat) throw;
        }
    }
    Ref<Image> image = decodeImage(registry, file, options.limits.maxImageBytes);
    image->fileName = source.path.filename().string();
    return image;
} catch (const Error& error) {
    throw error.inFile(source.name);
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
