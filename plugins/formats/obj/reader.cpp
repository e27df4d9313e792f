#include <osgserial/core/file_names.h>
#include <osgserial/core/text.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>

#include <exchange/comments.h>
#include <exchange/neighbours.h>
#include <exchange/polygons.h>
#include <exchange/vertex_lists.h>
#include <exchange/words.h>
#include "batch.h"
#include "material_library.h"
#include "obj.h"
#include "vertices.h"

namespace osgserial::obj {
namespace {

using exchange::mapped;

constexpr std::string_view keywordCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

class ObjReader {
public:
    ObjReader(std::string_view text, const ReadOptions& options, Losses& losses)
        : line_(text),
          neighbours_(options),
          losses_(losses),
          turnsAxes_(!options.keepsAxes),
          vertices_(line_, turnsAxes_, losses) {}

    exchange::Model read() {
        while (line_.next()) readStatement(line_.word());
        if (vertices_.positions.empty() && object_.empty() && group_.empty())
            line_.fail("the file has no vertices and no objects");
        vertices_.normalizeColors();
        addUnusedVertices();

        model_.addNode(0);
        addComments(model_, comments_);
        // The vertices have Z up already, so the scene gets no transform: this cancels the caller's turn.
        if (turnsAxes_) model_.turnZUpToYUp();
        std::map<std::string, Overhang> overhangs;
        for (Batch& batch : batches_) {
            batch.sortVertices();
            setTexCoords(batch);
            overhangs[batch.material].add(batch.mesh.texCoords());
        }
        for (const auto& [name, overhang] : overhangs) applyHints(library_.at(name), overhang, losses_);
        for (Batch& batch : batches_) addBatch(std::move(batch));
        return std::move(model_);
    }

private:
    void readStatement(std::string_view keyword) {
        hasStatements_ |= !keyword.empty();
        if (keyword == "v") {
            vertices_.readPosition();
        } else if (keyword == "vt") {
            vertices_.readTexCoord();
        } else if (keyword == "vn") {
            vertices_.readNormal();
        } else if (keyword == "f" || keyword == "fo" || keyword == "l" || keyword == "p") {
            readElement(keyword.front());
        } else if (keyword == "o" || keyword == "g" || keyword == "usemtl") {
            startBatch(keyword, line_.rest());
        } else if (keyword == "s") {
            const double group = line_.optionalNumber().value_or(line_.peek() == "on" ? 1 : 0);
            smoothing_ = static_cast<std::uint32_t>(std::clamp(group, 0.0, 1e9));
        } else if (keyword == "mtllib") {
            readLibraries(line_.rest());
        } else if (keyword.find_first_not_of(keywordCharacters) != std::string_view::npos) {
            line_.fail("expected a statement such as v or f, found " + inQuotes(keyword));
        } else if (!keyword.empty()) {
            hasCurves_ |= keyword == "cstype";
            losses_.add("statements other than those of meshes", 1, keyword);
        } else {
            readComment(line_.rest());
        }
    }

    /// Those at the top are about the file. The others only label its parts.
    void readComment(std::string_view line) {
        if (line.starts_with("#MRGB ")) return vertices_.readPaint(exchange::trimmed(line.substr(6)));
        const std::string_view text =
            exchange::trimmed(line.substr(std::min(line.find_first_not_of('#'), line.size())));
        if (!hasStatements_ && !text.empty() && !(comments_.empty() && text.starts_with(signature)))
            comments_.emplace_back(text);
    }

    void startBatch(std::string_view keyword, std::string_view name) {
        batch_.reset();
        if (keyword == "usemtl") {
            material_ = name;
        } else if (keyword == "g") {
            const bool isNone = name == "default" || name == "off" || name == "(null)";
            group_ = !object_.empty() && (isNone || name == object_) ? "" : name;
        } else {
            object_ = name;
            group_.clear();
            objects_.push_back({object_, vertices_.positions.size()});
        }
    }

    void readElement(char kind) {
        corners_.clear();
        points_.clear();
        isUsed_.resize(vertices_.positions.size());
        while (!line_.peek().empty()) {
            FaceCorner& corner = corners_.emplace_back(vertices_.readCorner());
            if (corner.normal == absent) corner.smoothing = smoothing_;
            points_.push_back(vertices_.positions[corner.position]);
            isUsed_[corner.position] = true;
        }
        if (corners_.empty()) line_.fail("expected the number of a vertex, found the end of the line");
        if (!std::ranges::all_of(points_, exchange::isUsablePosition))
            return losses_.add("elements with vertices that are not finite");

        Batch& batch = currentBatch();
        face_.clear();
        for (std::size_t i = 0; i < corners_.size(); ++i) face_.push_back(batch.numberOf(corners_[i], points_[i]));
        if (kind == 'p') {
            batch.mesh.points.insert(batch.mesh.points.end(), face_.begin(), face_.end());
        } else if (kind == 'l' && face_.size() > 1) {
            for (std::size_t i = 1; i < face_.size(); ++i)
                batch.mesh.lines.insert(batch.mesh.lines.end(), {face_[i - 1], face_[i]});
        } else if (face_.size() > 3) {
            exchange::triangulate(face_, points_, batch.mesh.triangles, losses_);
        } else {
            exchange::Indices& list = batch.mesh.listFor(face_.size());
            list.insert(list.end(), face_.begin(), face_.end());
        }
    }

    /// An object of vertices alone is a cloud of points, unless they may be the control points of curves.
    void addUnusedVertices() {
        const std::size_t count = vertices_.positions.size();
        isUsed_.resize(count);
        if (!batches_.empty() || objects_.size() > 1) group_.clear();
        if (!batches_.empty()) material_.clear();
        for (std::size_t n = 0; n < objects_.size(); ++n) {
            const std::size_t end = n + 1 < objects_.size() ? objects_[n + 1].firstVertex : count;
            std::size_t unused = 0;
            for (std::size_t i = objects_[n].firstVertex; i < end; ++i) unused += isUsed_[i] ? 0U : 1U;
            if (hasCurves_ || unused < end - objects_[n].firstVertex) {
                losses_.add("vertices that no face uses", unused);
                continue;
            }
            object_ = objects_[n].name;
            batch_.reset();
            for (auto i = static_cast<std::uint32_t>(objects_[n].firstVertex); i < end; ++i) addPoint(i);
        }
    }

    void addPoint(std::uint32_t vertex) {
        const Vec3d& position = vertices_.positions[vertex];
        if (!exchange::isUsablePosition(position)) return losses_.add("points that are not finite");
        const std::size_t count = vertices_.positions.size();
        const bool hasNormal = vertices_.normals.size() == count && vertices_.normals[vertex] != Vec3f();
        const FaceCorner corner{vertex, vertices_.texCoords.size() == count ? vertex : absent,
                                hasNormal ? vertex : absent};
        Batch& batch = currentBatch();
        batch.mesh.points.push_back(batch.numberOf(corner, position));
    }

    Batch& currentBatch() {
        if (!batch_) batch_ = batchesByName_.try_emplace({object_, group_, material_}, batches_.size()).first->second;
        if (*batch_ == batches_.size()) batches_.push_back({object_, group_, material_});
        return batches_[*batch_];
    }

    /// The line has one name with spaces, or several names.
    void readLibraries(std::string_view names) {
        std::vector<std::string_view> each = split(names, " \t");
        if (!std::ranges::all_of(each, [](std::string_view name) { return extensionOf(name) == "mtl"; }))
            each = {names};
        for (std::string_view name : each) {
            if (name.size() > 1 && name.starts_with('"') && name.ends_with('"')) name = name.substr(1, name.size() - 2);
            if (!libraries_.emplace(name).second) continue;
            try {
                const Bytes text = neighbours_.readOrReport(name, "material libraries", losses_);
                lacksLibrary_ |= text.empty();
                readMaterials(asText(text), name, library_, losses_);
            } catch (const Error& error) {
                throw error.inFile(neighbours_.find(name).value_or(name).string());
            }
        }
    }

    const LibraryMaterial& materialCalled(const std::string& name) {
        const auto [entry, isUnknown] = library_.try_emplace(name, plainMaterial(name));
        constexpr std::array<std::string_view, 4> namesForNone{"", "(null)", "none", "default"};
        if (isUnknown && !libraries_.empty() && !lacksLibrary_ &&
            std::ranges::count(namesForNone, lowerCase(name)) == 0)
            losses_.add("materials that no library defines", 1, name);
        return entry->second;
    }

    void setTexCoords(Batch& batch) {
        materialCalled(batch.material);
        if (!batch.anyCornerHas(&FaceCorner::texCoord)) return;
        batch.mesh.texCoordSets.emplace_back() = mapped(batch.corners, [&](const FaceCorner& corner) {
            return corner.texCoord == absent ? Vec2f() : vertices_.texCoords[corner.texCoord];
        });
    }

    void addBatch(Batch batch) {
        const LibraryMaterial& entry = materialCalled(batch.material);
        exchange::ModelMesh& mesh = batch.mesh;
        const Vec3d origin = setFilePositions(mesh, batch.positions, true, losses_);
        mesh.colors = vertices_.colorsOf(batch.corners);

        // Without normals, a picture or colours are a capture whose light is in them, and lines and points have none.
        const bool hasNormals = batch.anyCornerHas(&FaceCorner::normal);
        const bool showsPicture = entry.material.texture && !mesh.texCoords().empty();
        const bool turnsUnlit = !hasNormals && (showsPicture || !mesh.colors.empty() || mesh.triangles.empty());
        if (hasNormals || !(turnsUnlit || entry.material.isUnlit || entry.material.isLitWithoutNormals))
            batch.setNormals(vertices_.normals);

        const std::size_t material = materialFor(entry, turnsUnlit, !mesh.colors.empty(), hasNormals);
        model_.materials[material].isBlended |= exchange::plainMaterialFor(mesh).isBlended;
        model_.nodes[nodeFor(batch, origin)].parts.push_back({model_.meshes.size(), material});
        model_.meshes.push_back(std::move(mesh));
    }

    /// A group is a child of its object, unless that has elements of its own: then the group started something new.
    std::size_t nodeFor(const Batch& batch, const Vec3d& origin) {
        const auto childOf = [&](std::size_t parent, const std::string& name, const Vec3d& at) {
            const auto [node, isNew] = nodes_.try_emplace({parent, name, at.x, at.y, at.z}, model_.nodes.size());
            if (isNew) model_.addNode(parent, name, Matrix::translation(at));
            return node->second;
        };
        if (batch.group.empty()) return childOf(0, batch.object, origin);
        const auto first = batchesByName_.lower_bound({batch.object, "", ""});
        const bool standsAlone = batch.object.empty() || first->first[1].empty();
        return childOf(standsAlone ? 0 : childOf(0, batch.object, {}), batch.group, origin);
    }

    std::size_t materialFor(const LibraryMaterial& entry, bool turnsUnlit, bool hasColors, bool hasNormals) {
        const bool gainedNormals = hasNormals && entry.material.isLitWithoutNormals;
        const auto [position, isNew] =
            materials_.try_emplace({&entry, turnsUnlit, hasColors, gainedNormals}, model_.materials.size());
        if (!isNew) return position->second;
        exchange::ModelMaterial& material = model_.materials.emplace_back(entry.material);
        material.isUnlit |= turnsUnlit;
        material.isLitWithoutNormals &= !gainedNormals;
        if (hasColors) material.color = {1, 1, 1, material.color.w};
        const auto addPicture = [&](exchange::ModelTexture& texture) {
            const std::string& name = entry.pictureNames[texture.picture];
            const auto [picture, isNewPicture] = pictures_.try_emplace(name, model_.pictures.size());
            if (isNewPicture) model_.pictures.push_back({name, neighbours_.readOrReport(name, "textures", losses_)});
            texture.picture = picture->second;
        };
        if (material.texture) addPicture(*material.texture);
        for (auto& [kind, map] : material.maps) addPicture(map);
        return position->second;
    }

    StatementReader line_;
    exchange::Neighbours neighbours_;
    Losses& losses_;
    bool turnsAxes_;

    VertexLists vertices_;
    std::vector<bool> isUsed_;  ///< For each position.
    exchange::Comments comments_;
    bool hasStatements_ = false;
    bool hasCurves_ = false;
    std::set<std::string, std::less<>> libraries_;
    bool lacksLibrary_ = false;
    std::map<std::string, LibraryMaterial> library_;

    struct ObjectStart {
        std::string name;
        std::size_t firstVertex = 0;
    };
    std::vector<ObjectStart> objects_{ObjectStart{}};
    std::string object_;
    std::string group_;
    std::string material_;
    std::uint32_t smoothing_ = 0;
    std::vector<FaceCorner> corners_;  ///< Of the current element, as are the next two.
    std::vector<Vec3d> points_;
    exchange::Indices face_;
    std::vector<Batch> batches_;
    std::map<std::array<std::string, 3>, std::size_t> batchesByName_;
    std::optional<std::size_t> batch_;

    exchange::Model model_;
    std::map<std::tuple<std::size_t, std::string, double, double, double>, std::size_t> nodes_;
    std::map<std::tuple<const LibraryMaterial*, bool, bool, bool>, std::size_t> materials_;
    std::map<std::string, std::size_t> pictures_;
};

}  // namespace

exchange::Model readModel(ByteView file, const ReadOptions& options, Losses& losses) {
    return ObjReader(asText(file), options, losses).read();
}

}  // namespace osgserial::obj
