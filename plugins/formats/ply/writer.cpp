#include <exchange/comments.h>
#include <exchange/neighbours.h>
#include <exchange/words.h>
#include <osgserial/core/output_buffer.h>
#include <osgserial/core/text.h>

#include <algorithm>
#include <charconv>
#include <cstring>

#include "layout.h"
#include "ply.h"

namespace osgserial::ply {
namespace {

using exchange::ModelMaterial;
using exchange::ModelMesh;
using exchange::PlacedMesh;

std::string commentLines(exchange::Model& model) {
    std::string lines;
    for (const std::string& text : takeComments(model)) {
        // In quotes, a comment from elsewhere cannot name a file.
        const std::string_view bare = exchange::trimmed(text);
        const bool hasMeaning = lowerCase(bare).starts_with(lowerCase(textureKeyword)) || bare == pointsHint;
        lines += hasMeaning ? "comment \"" + text + "\"\n" : "comment " + text + "\n";
    }
    for (const std::string& text : takeComments(model, infoKeyword))
        lines += std::string(infoKeyword) + " " + text + "\n";
    return lines;
}

/// All vertices have normals or none has, and zeros would be drawn black.
void completeNormals(exchange::Model& model) {
    if (std::ranges::all_of(model.meshes, [](const ModelMesh& mesh) { return mesh.normals.empty(); })) return;
    for (ModelMesh& mesh : model.meshes) {
        if (mesh.normals.empty()) addCreasedNormals(mesh);
    }
}

bool leavesPicture(const ModelMesh& mesh) {
    return std::ranges::any_of(mesh.texCoords(), [](const Vec2f& each) {
        return exchange::showsWrapping(each.x) || exchange::showsWrapping(each.y);
    });
}

std::size_t pointsOnOtherPrimitives(const ModelMesh& mesh) {
    if (mesh.points.empty()) return 0;
    std::vector<bool> isTaken(mesh.positions.size());
    for (const std::uint32_t vertex : mesh.triangles) isTaken[vertex] = true;
    for (const std::uint32_t vertex : mesh.lines) isTaken[vertex] = true;
    return static_cast<std::size_t>(
        std::ranges::count_if(mesh.points, [&](std::uint32_t each) { return isTaken[each]; }));
}

class PlyWriter {
public:
    PlyWriter(exchange::Model& model, bool asText, Destination& destination, const Limits& limits, Losses& losses)
        : model_(model),
          asText_(asText),
          destination_(destination),
          losses_(losses),
          comments_(commentLines(model)),
          flat_(model, limits, losses),
          layout_(model, flat_),
          out_(destination.sink) {}

    void write() {
        if (flat_.vertices == 0)
            throw Error(ErrorCode::Unsupported, "the scene has no triangles, lines or points for ply to hold");
        if (flat_.vertices > INT32_MAX) throw Error(ErrorCode::Unsupported, "the scene has too many vertices for ply");
        addLosses();
        out_.append(header());
        flat_.forEach([&](const PlacedMesh& placed) { writeVertices(placed); });
        if (flat_.triangles > 0) writeRows(&PlyWriter::writeFaces);
        if (flat_.lines > 0) writeRows(&PlyWriter::writeEdges);
        out_.flush();
    }

private:
    void addLosses() {
        for (const ModelMaterial& material : model_.materials) {
            addLossesOfMaterial(material, {}, losses_);
            losses_.add("materials' highlights and emission",
                        material.specular != Vec3f() || material.emission != Vec3f());
            losses_.add("materials' culling of back faces", !material.isDoubleSided);
            losses_.add("alpha tests", material.alphaCutoff.has_value() && !material.isBlended);
            losses_.add(
                "materials' blending by their texture",
                material.isBlended && material.texture && model_.pictures[material.texture->picture].isTranslucent);
        }
        for (const exchange::Part& part : flat_.parts) {
            const ModelMesh& mesh = model_.meshes[part.mesh];
            losses_.add("points on the vertices of triangles or lines", pointsOnOtherPrimitives(mesh));
            const std::optional<exchange::ModelTexture>& texture = model_.materials[part.material].texture;
            const bool repeats = !texture || (texture->wrapS == GlEnum::Repeat && texture->wrapT == GlEnum::Repeat);
            losses_.add("ways of wrapping a texture other than repeating", !repeats && leavesPicture(mesh));
        }
    }

    std::string textureLines() {
        std::string lines;
        std::set<std::size_t> used;
        for (const exchange::Part& part : flat_.parts) {
            if (const auto& texture = model_.materials[part.material].texture) used.insert(texture->picture);
        }
        if (destination_.path.empty()) {
            losses_.add("textures, which need side files", used.size());
            return lines;
        }
        for (const std::size_t picture : used) {
            textureNumbers_.emplace(picture, static_cast<std::int32_t>(textureNumbers_.size()));
            lines += "comment " + std::string(textureKeyword) + " " +
                     exchange::addNeighbour(destination_, model_.pictures[picture]) + "\n";
        }
        numbersTextures_ = !used.empty() && std::ranges::any_of(flat_.parts, [&](const exchange::Part& part) {
            return textureNumberOf(part.material) != 0;
        });
        return lines;
    }

    /// -1 for none.
    std::int32_t textureNumberOf(std::size_t material) const {
        const std::optional<exchange::ModelTexture>& texture = model_.materials[material].texture;
        return texture ? textureNumbers_.at(texture->picture) : -1;
    }

    /// Blender takes texture coordinates from the vertices, and MeshLab and CloudCompare from the faces.
    std::string header() {
        std::string text = asText_ ? "ply\nformat ascii 1.0\n" : "ply\nformat binary_little_endian 1.0\n";
        text += comments_ + textureLines();
        if (flat_.points > 0 && flat_.triangles + flat_.lines > 0) text += "comment " + std::string(pointsHint) + "\n";
        text += "element vertex " + std::to_string(flat_.vertices) + "\n" + layout_.vertexProperties();
        if (flat_.triangles > 0) {
            text += "element face " + std::to_string(flat_.triangles) + "\nproperty list uchar int vertex_indices\n";
            if (!textureNumbers_.empty()) text += "property list uchar float texcoord\n";
            if (numbersTextures_) text += "property int texnumber\n";
        }
        if (flat_.lines > 0)
            text += "element edge " + std::to_string(flat_.lines) + "\nproperty int vertex1\nproperty int vertex2\n";
        return text + "end_header\n";
    }

    void writeVertices(const PlacedMesh& placed) {
        const ModelMesh& mesh = placed.mesh;
        const std::vector<ArrayView> customValues = layout_.customValuesOf(mesh);
        for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
            const Vec3d position = placed.position(i);
            for (const double number : {position.x, position.y, position.z})
                layout_.hasDoubles ? put(number) : put(static_cast<float>(number));
            if (layout_.hasNormals) {
                const Vec3f normal = placed.normal(i);
                for (const float number : {normal.x, normal.y, normal.z}) put(number);
            }
            for (std::size_t set = 0; set < layout_.texCoordSets; ++set) putTexCoord(mesh.texCoords(set), i);
            if (layout_.hasColors) putColor(colorAt(mesh, i, model_.materials[placed.material]));
            for (std::size_t n = 0; n < customValues.size(); ++n) putCustom(layout_.customs[n], customValues[n], i);
            endRow();
        }
    }

    void writeRows(void (PlyWriter::*writeMesh)(const PlacedMesh&, std::uint32_t)) {
        std::uint32_t firstVertex = 0;
        flat_.forEach([&](const PlacedMesh& placed) {
            (this->*writeMesh)(placed, firstVertex);
            firstVertex += static_cast<std::uint32_t>(placed.mesh.positions.size());
        });
    }

    void writeFaces(const PlacedMesh& placed, std::uint32_t firstVertex) {
        const std::int32_t texture = numbersTextures_ ? textureNumberOf(placed.material) : 0;
        for (std::size_t i = 0; i < placed.triangleCount(); ++i) {
            const std::array<std::uint32_t, 3> corners = placed.triangle(i);
            put(std::uint8_t{3});
            for (const std::uint32_t vertex : corners) put(firstVertex + vertex);
            if (!textureNumbers_.empty()) {
                put(std::uint8_t{6});
                for (const std::uint32_t vertex : corners) putTexCoord(placed.mesh.texCoords(), vertex);
            }
            if (numbersTextures_) put(texture);
            endRow();
        }
    }

    void writeEdges(const PlacedMesh& placed, std::uint32_t firstVertex) {
        for (std::size_t i = 0; i < placed.mesh.lines.size(); i += 2) {
            put(firstVertex + placed.mesh.lines[i]);
            put(firstVertex + placed.mesh.lines[i + 1]);
            endRow();
        }
    }

    void putTexCoord(std::span<const Vec2f> set, std::size_t vertex) {
        put(set.empty() ? 0 : set[vertex].x);
        put(set.empty() ? 0 : set[vertex].y);
    }

    void putColor(const Vec4f& color) {
        const auto putChannel = [&](float share) { put(static_cast<std::uint8_t>(std::lround(share * 255))); };
        for (const float share : {color.x, color.y, color.z}) putChannel(share);
        if (layout_.hasAlpha) putChannel(color.w);
    }

    void putCustom(const Layout::Custom& custom, const ArrayView& values, std::size_t vertex) {
        withNumberType(custom.type, [&]<class T>(T zero) {
            for (std::size_t i = 0; i < custom.width; ++i) {
                // Through a double, a float that is really four packed bytes could change.
                put(i >= values.width            ? zero
                    : values.type == custom.type ? static_cast<const T*>(values.data)[vertex * values.width + i]
                                                 : static_cast<T>(values.number(vertex, i)));
            }
        });
    }

    template <class T>
    void put(T number) {
        constexpr std::size_t room = 32;
        char* place = out_.reserve(room);
        if (!asText_)
            return out_.commit(static_cast<char*>(std::memcpy(place, &number, sizeof number)) + sizeof number);
        if (std::exchange(isWithinRow_, true)) *place++ = ' ';
        out_.commit(std::to_chars(place, place + room - 1, number).ptr);
    }

    void endRow() {
        if (std::exchange(isWithinRow_, false)) out_.append('\n');
    }

    exchange::Model& model_;
    bool asText_;
    Destination& destination_;
    Losses& losses_;
    std::string comments_;
    exchange::Flattening flat_;
    Layout layout_;
    OutputBuffer out_;
    std::map<std::size_t, std::int32_t> textureNumbers_;  ///< By picture.
    bool numbersTextures_ = false;
    bool isWithinRow_ = false;
};

}  // namespace

void writeModel(exchange::Model model, bool asText, Destination& destination, const Limits& limits, Losses& losses) {
    completeNormals(model);
    PlyWriter(model, asText, destination, limits, losses).write();
}

}  // namespace osgserial::ply
