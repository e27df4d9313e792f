#include <osgserial/core/versions.h>

#include <algorithm>

#include <exchange/comments.h>
#include <exchange/flattening.h>
#include <exchange/neighbours.h>
#include "material_library.h"
#include "obj.h"
#include "statements.h"

namespace osgserial::obj {
namespace {

class ObjWriter {
public:
    ObjWriter(exchange::Model& model, Destination& destination, Losses& losses)
        : model_(model), destination_(destination), losses_(losses) {}

    void write(const Limits& limits) {
        text_ = "# " + std::string(signature) + std::string(libraryVersion()) + "\n";
        // Some readers continue even a comment after a backslash.
        for (const std::string& line : takeComments(model_))
            text_ += "# " + line + (line.ends_with('\\') ? " #\n" : "\n");
        const exchange::Flattening flat(model_, limits, losses_);
        addLossesOfFurtherAttributes(model_, losses_);
        if (destination_.path.empty()) {
            losses_.add("materials, which need side files", model_.materials.size());
        } else if (!model_.materials.empty()) {
            text_ += "mtllib " + writeLibrary() + "\n";
        }
        flat.forEach([&](const exchange::PlacedMesh& placed) { appendMesh(placed); });
        // Readers take a file without any statement for something else.
        if (next_.position == 1) text_ += "o empty\n";
        destination_.sink.append(asBytes(text_));
    }

private:
    /// Numbers in a file count from 1, separately for each kind.
    struct Numbers {
        std::size_t position = 1;
        std::size_t texCoord = 1;
        std::size_t normal = 1;
    };

    std::string writeLibrary() {
        WrittenLibrary library = writeMaterials(model_, destination_, losses_);
        materialNames_ = std::move(library.materialNames);
        return library.fileName;
    }

    /// That of the nearest node that has one.
    std::string nameOf(const exchange::PlacedMesh& placed) const {
        const exchange::ModelNode* node = &placed.node;
        if (node->name.empty() && !placed.mesh.name.empty()) return placed.mesh.name;
        while (node->name.empty() && node != &model_.nodes.front()) node = &model_.nodes[node->parent];
        return node->name.empty() ? "object" : node->name;
    }

    void appendMesh(const exchange::PlacedMesh& placed) {
        const exchange::ModelMesh& mesh = placed.mesh;
        if (std::exchange(lastNode_, &placed.node) != &placed.node)
            text_ += "o " + exchange::takeFreeName(asOneWord(nameOf(placed)), objectNames_) + "\n";
        bool areFloats = true;
        for (std::size_t i = 0; areFloats && i < mesh.positions.size(); ++i)
            areFloats = exchange::areFloats(std::array{placed.position(i)});
        for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
            const Vec3d position = placed.position(i);
            text_ += 'v';
            for (const double number : {position.x, position.y, position.z}) appendNumber(text_, number, areFloats);
            mesh.colors.empty() ? endLine("", {}) : endLine("", {mesh.colors[i].x, mesh.colors[i].y, mesh.colors[i].z});
        }
        for (const Vec2f& each : mesh.texCoords()) endLine("vt", {each.x, each.y});
        for (std::size_t i = 0; i < mesh.normals.size(); ++i) {
            const Vec3f normal = placed.normal(i);
            endLine("vn", {normal.x, normal.y, normal.z});
        }
        if (!materialNames_.empty()) text_ += "usemtl " + materialNames_[placed.material] + "\n";
        const bool hasTexCoords = !mesh.texCoords().empty();
        for (std::size_t i = 0; i < placed.triangleCount(); ++i)
            appendElement('f', placed.triangle(i), hasTexCoords, !mesh.normals.empty());
        for (std::size_t i = 0; i < mesh.lines.size(); i += 2)
            appendElement('l', {&mesh.lines[i], 2}, hasTexCoords, false);
        for (const std::uint32_t& point : mesh.points) appendElement('p', {&point, 1}, false, false);

        next_ = {next_.position + mesh.positions.size(), next_.texCoord + mesh.texCoords().size(),
                 next_.normal + mesh.normals.size()};
        const exchange::ModelMaterial& material = model_.materials[placed.material];
        losses_.add(
            "meshes' alpha for each vertex",
            material.isBlended && std::ranges::any_of(mesh.colors, [](const Vec4f& each) { return each.w < 1; }));
        losses_.add("meshes' normals for lines and points",
                    !material.isUnlit && !mesh.normals.empty() && (!mesh.lines.empty() || !mesh.points.empty()));
    }

    void appendElement(char keyword, std::span<const std::uint32_t> corners, bool hasTexCoords, bool hasNormals) {
        text_ += keyword;
        for (const std::uint32_t vertex : corners) {
            (text_ += ' ') += std::to_string(next_.position + vertex);
            if (hasTexCoords || hasNormals) text_ += '/';
            if (hasTexCoords) text_ += std::to_string(next_.texCoord + vertex);
            if (hasNormals) (text_ += '/') += std::to_string(next_.normal + vertex);
        }
        endLine("", {});
    }

    /// Hands the text on when there is enough of it.
    void endLine(std::string_view keyword, std::initializer_list<float> numbers) {
        appendStatement(text_, keyword, numbers);
        if (text_.size() < std::size_t{1} << 20) return;
        destination_.sink.append(asBytes(text_));
        text_.clear();
    }

    exchange::Model& model_;
    Destination& destination_;
    Losses& losses_;
    std::string text_;
    std::vector<std::string> materialNames_;
    std::set<std::string> objectNames_;
    const exchange::ModelNode* lastNode_ = nullptr;
    Numbers next_;
};

}  // namespace

void writeModel(exchange::Model model, Destination& destination, const Limits& limits, Losses& losses) {
    ObjWriter(model, destination, losses).write(limits);
}

}  // namespace osgserial::obj
