#include "embedded_files.h"

#include <osgserial/core/file_names.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/scene/shader.h>

#include <filesystem>

namespace osgserial::inspect {
namespace {

using Form = EmbeddedFile::Form;
using Visit = std::function<void(const EmbeddedFile&)>;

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

class Extractor {
public:
    Extractor(const Registry& registry, const Visit& visit) : registry_(registry), visit_(visit) {}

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

private:
    void extractShader(const Object& shader, const std::string& extension, ByteView content) {
        if (content.empty()) return;
        std::string name =
            shader.name.empty() ? "shader-" + std::to_string(++unnamedShaders_) : safeFileName(shader.name);
        if (extensionOf(name) != extension) name += "." + extension;
        visit_({"shader", &shader, name, content});
    }

    void extractImage(const Image& image) {
        if (image.data.empty()) return;
        const std::string& given = image.fileName.empty() ? image.name : image.fileName;
        const std::string name = given.empty() ? "image-" + std::to_string(++unnamedImages_) : safeFileName(given);
        if (image.storage != Image::Storage::Pixels) {
            return visit_({"image", &image, imageFileName(registry_, name, image.data), image.data});
        }
        const std::string stem = std::filesystem::path(name).stem().string();
        for (const auto& codec : registry_.imageCodecs()) {
            if (!codec->holdsExactly(image)) continue;
            const Bytes file = codec->encode(image);
            return visit_({"image", &image, imageFileName(registry_, stem, file), file, Form::Encoded});
        }
        const std::string size =
            std::to_string(image.width) + "x" + std::to_string(image.height) + "x" + std::to_string(image.depth);
        visit_({"image", &image, stem + "-" + size + ".raw", image.data, Form::Raw});
    }

    const Registry& registry_;
    const Visit& visit_;
    unsigned unnamedImages_ = 0;
    unsigned unnamedShaders_ = 0;
};

}  // namespace

void forEachEmbeddedFile(const ObjectIndex& index, const Visit& visit) {
    Extractor extractor(index.registry(), visit);
    for (const Ref<Object>& object : index.objects()) extractor.extract(*object);
}

}  // namespace osgserial::inspect
