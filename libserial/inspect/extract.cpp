#include <osgserial/core/file_names.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/core/sources.h>
#include <osgserial/inspect/extract.h>
#include <osgserial/inspect/object_index.h>
#include <osgserial/scene/shader.h>

#include <algorithm>

namespace osgserial {
namespace fs = std::filesystem;
namespace {

std::string extensionFor(Shader::Type type) {
    switch (type) {
        case Shader::Type::Vertex: return "vert";
        case Shader::Type::TessellationControl: return "tesc";
        case Shader::Type::TessellationEvaluation: return "tese";
        case Shader::Type::Geometry: return "geom";
        case Shader::Type::Fragment: return "frag";
        case Shader::Type::Compute: return "comp";
        default: return "glsl";
    }
}

/// False if something else has that name. A link counts as something else, wherever it leads.
bool saveUnlessTaken(const fs::path& path, ByteView content, const FileOptions& options) {
    std::error_code error;
    const fs::file_status status = fs::symlink_status(path, error);
    if (!fs::exists(status)) {
        writeFile(path, content, options);
        return true;
    }
    return fs::is_regular_file(status) && fs::file_size(path, error) == content.size() &&
           std::ranges::equal(readFile(path), content);
}

class Extractor {
public:
    Extractor(const ObjectIndex& index, fs::path folder, const Document& document)
        : index_(index),
          folder_(std::move(folder)),
          names_(namesOf(document)),
          options_{document.sources, document.sources ? document.sources->audienceOfPlainOutput() : Audience()} {}

    void extract(const Object& object) {
        if (const auto* image = dynamic_cast<const Image*>(&object)) {
            extractImage(*image);
        } else if (const auto* shader = dynamic_cast<const Shader*>(&object)) {
            extractShader(object, extensionFor(shader->type), asBytes(sourceOf(*shader)));
        } else if (const auto* binary = dynamic_cast<const ShaderBinary*>(&object)) {
            extractShader(object, "bin", binary->data);
        } else if (const auto* program = dynamic_cast<const AssemblyProgram*>(&object)) {
            const bool isForVertices = dynamic_cast<const VertexProgram*>(program) != nullptr;
            extractShader(object, isForVertices ? "vp" : "fp", asBytes(program->source));
        }
    }

    std::vector<ExtractedFile> files;

private:
    using Form = ExtractedFile::Form;

    void save(const Object& object, const std::string& name, ByteView content, Form form = Form::Original) {
        makeFolder(folder_, options_.audience);
        fs::path path = folder_ / name;
        if (!saveUnlessTaken(path, content, options_)) {
            path = folder_ / nameWithChecksum(name, content);
            if (!saveUnlessTaken(path, content, options_))
                throw Error(
                    ErrorCode::Io,
                    Diagnostic{"a different file has this name; move it, or extract to another folder", path.string()});
        }
        const bool isImage = dynamic_cast<const Image*>(&object) != nullptr;
        files.push_back({path, isImage ? "image" : "shader", form, content.size(), index_.pathOf(object)});
    }

    void extractShader(const Object& shader, const std::string& extension, ByteView content) {
        if (content.empty()) return;
        std::string name = shader.name.empty() ? "shader-" + std::to_string(++unnamedShaders_)
                                               : safeFileName(names_.shownAsFileName(shader.name));
        if (extensionOf(name) != extension) name += "." + extension;
        save(shader, name, content);
    }

    void extractImage(const Image& image) {
        if (image.data.empty()) return;
        const Registry& registry = index_.registry();
        const std::string& given = image.fileName.empty() ? image.name : image.fileName;
        const std::string name =
            given.empty() ? "image-" + std::to_string(++unnamedImages_) : safeFileName(names_.shownAsFileName(given));
        if (image.storage != Image::Storage::Pixels) {
            return save(image, imageFileName(registry, name, image.data), image.data);
        }
        const std::string stem = fs::path(name).stem().string();
        for (const auto& codec : registry.imageCodecs()) {
            if (!codec->holdsExactly(image)) continue;
            const Bytes file = codec->encode(image);
            return save(image, imageFileName(registry, stem, file), file, Form::Encoded);
        }
        const std::string size =
            std::to_string(image.width) + "x" + std::to_string(image.height) + "x" + std::to_string(image.depth);
        save(image, stem + "-" + size + ".raw", image.data, Form::Raw);
    }

    const ObjectIndex& index_;
    const fs::path folder_;
    const NameEncoding names_;
    const FileOptions options_;
    unsigned unnamedImages_ = 0;
    unsigned unnamedShaders_ = 0;
};

}  // namespace

std::vector<ExtractedFile> extractFiles(const Registry& registry, const Document& document, const fs::path& folder) {
    const ObjectIndex index(registry, document);
    Extractor extractor(index, folder, document);
    for (const Ref<Object>& object : index.objects()) extractor.extract(*object);
    return std::move(extractor.files);
}

}  // namespace osgserial
