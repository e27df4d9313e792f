#include <osgserial/core/versions.h>

#include <algorithm>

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

    void write() {
        text_ = "# osgserial " + std::string(libraryVersion()) + "\n";
        if (destination_.path.empty()) {
            losses_.add("materials, which need side files", model_.materials.size());
        } else if (!model_.materials.empty()) {
            text_ += "mtllib " + writeLibrary() + "\n";
        }
        forEachPlacedMesh(model_, losses_, [&](const exchange::PlacedMesh& placed) {
            appendMesh(placed);
            destination_.sink.append(asBytes(std::exchange(text_, {})));
        });
        // Readers take a file without any statement for something else.
        if (next_.position == 1) destination_.sink.append(asBytes(text_ + "o empty\n"));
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
        const bool areFloats = exchange::areFloats(placed.positions);
        for (std::size_t i = 0; i < placed.positions.size(); ++i) {
            text_ += 'v';
            for (const double number : {placed.positions[i].x, placed.positions[i].y, placed.positions[i].z})
                appendNumber(text_, number, areFloats);
            mesh.colors.empty() ? appendStatement(text_, "", {})
                                : appendStatement(text_, "", {mesh.colors[i].x, mesh.colors[i].y, mesh.colors[i].z});
        }
        for (const Vec2f& each : mesh.texCoords()) appendStatement(text_, "vt", {each.x, each.y});
        for (const Vec3f& each : mesh.normals) appendStatement(text_, "vn", {each.x, each.y, each.z});
        if (!materialNames_.empty()) text_ += "usemtl " + materialNames_[placed.material] + "\n";
        appendElements('f', mesh.triangles, 3, !mesh.texCoords().empty(), !mesh.normals.empty());
        appendElements('l', mesh.lines, 2, !mesh.texCoords().empty(), false);
        appendElements('p', mesh.points, 1, false, false);

        next_ = {next_.position + mesh.positions.size(), next_.texCoord + mesh.texCoords().size(),
                 next_.normal + mesh.normals.size()};
        const exchange::ModelMaterial& material = model_.materials[placed.material];
        losses_.add(
            "meshes' alpha for each vertex",
            material.isBlended && std::ranges::any_of(mesh.colors, [](const Vec4f& each) { return each.w < 1; }));
        losses_.add("meshes' normals for lines and points",
                    !material.isUnlit && !mesh.normals.empty() && (!mesh.lines.empty() || !mesh.points.empty()));
    }

    void appendElements(char keyword, const exchange::Indices& indices, std::size_t corners, bool hasTexCoords,
                        bool hasNormals) {
        for (std::size_t i = 0; i < indices.size(); ++i) {
            if (i % corners == 0) text_ += keyword;
            (text_ += ' ') += std::to_string(next_.position + indices[i]);
            if (hasTexCoords || hasNormals) text_ += '/';
            if (hasTexCoords) text_ += std::to_string(next_.texCoord + indices[i]);
            if (hasNormals) (text_ += '/') += std::to_string(next_.normal + indices[i]);
            if (i % corners == corners - 1) text_ += '\n';
        }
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

void writeModel(exchange::Model model, Destination& destination, Losses& losses) {
    ObjWriter(model, destination, losses).write();
}

}  // namespace osgserial::obj
