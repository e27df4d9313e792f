#include "primitives.h"

#include <exchange/polygons.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "attributes.h"

namespace osgserial::ply {
namespace {

using exchange::Indices;
using exchange::mapped;
using exchange::ModelMesh;

class PrimitiveReader {
public:
    PrimitiveReader(Element& element, const ModelMesh& vertices, Losses& losses)
        : element_(element), vertices_(vertices), losses_(losses) {}

    std::vector<TexturedMesh> read(bool hasTextures) {
        const std::vector<Column> textures =
            hasTextures ? takeColumns(element_, std::array<std::string_view, 1>{"texnumber"}) : std::vector<Column>();
        for (const Property& each : element_.properties) {
            if (each.use == Property::Use::Value) rowValues_.push_back(*viewOf(each.values.array.get()));
        }
        if (!rowValues_.empty() || !element_.texCoords.empty()) copies_.resize(vertices_.positions.size());

        std::map<std::size_t, ModelMesh> byTexture;
        for (row_ = 0; row_ < element_.count; ++row_) {
            const double number = textures.empty() ? 0 : textures[0].view.number(row_);
            addRow(byTexture[number >= 0 && number < 1e9 ? static_cast<std::size_t>(number) : noTexture]);
        }

        ModelMesh rows;
        if (vertices_.normals.empty()) takeNormals(element_, false, rows);
        if (vertices_.colors.empty()) takeColors(element_, rows);
        takeCustomAttributes(element_, element_.name + "_", rows);
        std::vector<TexturedMesh> meshes;
        for (auto& [texture, primitives] : byTexture) {
            if (!primitives.isEmpty()) meshes.push_back({completed(std::move(primitives), rows), texture});
        }
        return meshes;
    }

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    /// A vertex with the values of one corner. The first copy of each has the vertex's own number.
    struct Copy {
        std::uint32_t vertex = 0;
        std::uint32_t row = none;
        std::uint32_t next = none;  ///< Of the same vertex.
        Vec2f texCoord = {};
    };

    void addRow(ModelMesh& mesh) {
        const std::size_t end = element_.rowEnds[row_];
        std::size_t first = row_ == 0 ? 0 : element_.rowEnds[row_ - 1];
        for (std::size_t i = first; i <= end; ++i) {
            if (i < end && element_.corners[i] != stripEnd) continue;
            if (i > first) addRun(first, i, mesh);
            first = i + 1;
        }
    }

    void addRun(std::size_t first, std::size_t end, ModelMesh& mesh) {
        const std::span given(&element_.corners[first], end - first);
        if (std::ranges::any_of(given, [&](std::uint32_t each) { return std::isnan(vertices_.positions[each].x); }))
            return losses_.add("faces and edges with vertices that are not finite");
        corners_.clear();
        for (std::size_t i = first; i < end; ++i) corners_.push_back(numberOf(i));

        if (element_.kind == Element::Kind::Strips) {
            for (std::size_t i = 2; i < given.size(); ++i) {
                // A repeated vertex only turns the strip, or leads to its next piece.
                if (given[i] == given[i - 1] || given[i] == given[i - 2] || given[i - 1] == given[i - 2]) continue;
                mesh.triangles.insert(mesh.triangles.end(),
                                      {corners_[i - 2 + i % 2], corners_[i - 1 - i % 2], corners_[i]});
            }
        } else if (element_.kind == Element::Kind::Edges && given.size() > 1) {
            for (std::size_t i = 1; i < given.size(); ++i)
                mesh.lines.insert(mesh.lines.end(), {corners_[i - 1], corners_[i]});
        } else if (given.size() > 3) {
            const auto placeOf = [&](std::uint32_t vertex) { return inDoubles(vertices_.positions[vertex]); };
            exchange::triangulate(corners_, mapped(given, placeOf), mesh.triangles, losses_);
        } else {
            Indices& list = mesh.listFor(given.size());
            list.insert(list.end(), corners_.begin(), corners_.end());
        }
    }

    bool hasValuesOfThisRow(std::uint32_t other) const {
        return std::ranges::all_of(rowValues_, [&](const ArrayView& values) {
            const std::size_t size = sizeOf(values.type);
            const auto* bytes = static_cast<const std::uint8_t*>(values.data);
            return std::memcmp(bytes + row_ * size, bytes + other * size, size) == 0;
        });
    }

    std::uint32_t numberOf(std::size_t corner) {
        const std::uint32_t vertex = element_.corners[corner];
        if (copies_.empty()) return vertex;
        const Vec2f texCoord = element_.texCoords.empty() ? Vec2f() : element_.texCoords[corner];
        if (copies_[vertex].row == none) copies_[vertex] = {vertex, row_, none, texCoord};
        // Beyond the latest few, one more copy is cheaper than the search.
        int tries = 16;
        for (std::uint32_t i = vertex; i != none && tries-- > 0; i = copies_[i].next) {
            if (copies_[i].texCoord == texCoord && hasValuesOfThisRow(copies_[i].row)) return i;
        }
        const auto added = static_cast<std::uint32_t>(copies_.size());
        const std::uint32_t next = std::exchange(copies_[vertex].next, added);
        copies_.push_back({vertex, row_, next, texCoord});
        return added;
    }

    ModelMesh completed(ModelMesh primitives, const ModelMesh& rows) const {
        const Indices used = renumberUsedVertices(primitives, std::max(copies_.size(), vertices_.positions.size()));
        const auto fromCopies = [&](auto member) {
            return mapped(used, [&](std::uint32_t each) { return copies_[each].*member; });
        };
        ModelMesh mesh = verticesOf(vertices_, copies_.empty() ? used : fromCopies(&Copy::vertex));
        mesh.points = std::move(primitives.points);
        mesh.lines = std::move(primitives.lines);
        mesh.triangles = std::move(primitives.triangles);
        if (copies_.empty()) return mesh;

        ModelMesh ofRows = verticesOf(rows, fromCopies(&Copy::row));
        if (mesh.normals.empty()) mesh.normals = std::move(ofRows.normals);
        if (mesh.colors.empty()) mesh.colors = std::move(ofRows.colors);
        std::ranges::copy(ofRows.customAttributes, std::back_inserter(mesh.customAttributes));
        if (element_.texCoords.empty()) return mesh;
        if (mesh.texCoordSets.empty()) mesh.texCoordSets.emplace_back();
        mesh.texCoordSets.front() = fromCopies(&Copy::texCoord);
        return mesh;
    }

    Element& element_;
    const ModelMesh& vertices_;
    Losses& losses_;
    std::vector<ArrayView> rowValues_;
    std::vector<Copy> copies_;  ///< Empty if rows and corners have no values.
    std::uint32_t row_ = 0;
    Indices corners_;
};

}  // namespace

std::vector<TexturedMesh> meshesOf(Element& element, const ModelMesh& vertices, bool hasTextures,
                                   std::vector<bool>& isUsed, Losses& losses) {
    for (const std::uint32_t vertex : element.corners) {
        if (vertex != stripEnd) isUsed[vertex] = true;
    }
    return PrimitiveReader(element, vertices, losses).read(hasTextures);
}

}  // namespace osgserial::ply
