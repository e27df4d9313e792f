#include <osgserial/core/file_names.h>
#include <osgserial/core/text.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <charconv>

#include <exchange/neighbours.h>
#include "batch.h"
#include "material_library.h"
#include "obj.h"
#include "polygons.h"
#include "statements.h"

namespace osgserial::obj {
namespace {

using exchange::mapped;

constexpr std::string_view keywordCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

class ObjReader {
public:
    ObjReader(std::string_view text, const ReadOptions& options, Losses& losses)
        : line_(text), neighbours_(options), losses_(losses), turnsAxes_(!options.keepsAxes) {}

    exchange::Model read() {
        while (line_.next()) readStatement(line_.word());
        if (positions_.empty() && group_.empty()) line_.fail("the file has no vertices and no objects");
        // Vertices alone are a cloud of points.
        for (std::uint32_t i = 0; !hasElements_ && i < positions_.size(); ++i)
            currentBatch().mesh.points.push_back(
                numberOf({i, absent, normals_.size() == positions_.size() ? i : absent}));

        model_.addNode(0);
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
        if (keyword == "v") {
            readVertex();
        } else if (keyword == "vt") {
            texCoords_.push_back(
                {static_cast<float>(line_.number()), static_cast<float>(line_.peek().empty() ? 0 : line_.number())});
        } else if (keyword == "vn") {
            normals_.push_back(exchange::unitNormal(readVector()));
        } else if (keyword == "f" || keyword == "l" || keyword == "p") {
            readElement(keyword.front());
        } else if (keyword == "o" || keyword == "g" || keyword == "usemtl") {
            const std::string_view name = line_.rest();
            if (keyword == "usemtl" || !name.empty()) (keyword == "usemtl" ? material_ : group_) = name;
            batch_.reset();
        } else if (keyword == "s") {
            const double group = line_.optionalNumber().value_or(line_.peek() == "on" ? 1 : 0);
            smoothing_ = static_cast<std::uint32_t>(std::clamp(group, 0.0, 1e9));
        } else if (keyword == "mtllib") {
            readLibraries(line_.rest());
        } else if (keyword.find_first_not_of(keywordCharacters) != std::string_view::npos) {
            line_.fail("expected a statement such as v or f, found " + inQuotes(keyword));
        } else if (!keyword.empty()) {
            losses_.add("statements other than those of meshes", 1, keyword);
        }
    }

    Vec3d readVector() {
        const Vec3d given{line_.number(), line_.number(), line_.number()};
        return turnsAxes_ ? Vec3d{given.x, 0 - given.z, given.y} : given;
    }

    /// A colour may follow the position.
    void readVertex() {
        positions_.push_back(readVector());
        std::array<float, 4> color{1, 1, 1, 1};
        std::size_t count = 0;
        for (; count < color.size() && !line_.peek().empty(); ++count)
            color[count] = static_cast<float>(line_.number());
        if (count < 3) return;
        hasByteColors_ |= std::ranges::max(color) > 2;
        colors_.resize(positions_.size(), {1, 1, 1});
        colors_.back() = {color[0], color[1], color[2]};
    }

    std::uint32_t indexIn(std::string_view text, std::size_t count, const char* what) const {
        std::int64_t number = 0;
        if (text.starts_with('+')) text.remove_prefix(1);
        if (text.empty() ||
            std::from_chars(text.data(), text.data() + text.size(), number).ptr != text.data() + text.size())
            line_.fail("expected the number of a " + std::string(what) + ", found " + inQuotes(text));
        const std::size_t index =
            number < 0 ? count + static_cast<std::size_t>(number) : static_cast<std::size_t>(number) - 1;
        if (index >= count)
            line_.fail("there is no " + std::string(what) + " " + inQuotes(text) + " among the " +
                       std::to_string(count) + " so far");
        return static_cast<std::uint32_t>(index);
    }

    /// `1`, `1/2`, `1//3` or `1/2/3`. Some programs number attributes that they never wrote.
    FaceCorner readCorner(std::string_view text) const {
        const auto takePart = [&] {
            const std::string_view part = text.substr(0, text.find('/'));
            text.remove_prefix(std::min(part.size() + 1, text.size()));
            return part;
        };
        const auto optionalIndex = [&](std::string_view part, std::size_t count, const char* what) {
            return part.empty() || part == "0" || count == 0 ? absent : indexIn(part, count, what);
        };
        return {indexIn(takePart(), positions_.size(), "vertex"),
                optionalIndex(takePart(), texCoords_.size(), "texture coordinate"),
                optionalIndex(takePart(), normals_.size(), "normal")};
    }

    void readElement(char kind) {
        hasElements_ = true;
        face_.clear();
        while (!line_.peek().empty()) {
            FaceCorner corner = readCorner(line_.word());
            if (corner.normal == absent) corner.smoothing = smoothing_;
            face_.push_back(numberOf(corner));
        }
        if (face_.empty()) line_.fail("expected the number of a vertex, found the end of the line");
        Batch& batch = currentBatch();
        if (kind == 'p') {
            batch.mesh.points.insert(batch.mesh.points.end(), face_.begin(), face_.end());
        } else if (kind == 'l' && face_.size() > 1) {
            for (std::size_t i = 1; i < face_.size(); ++i)
                batch.mesh.lines.insert(batch.mesh.lines.end(), {face_[i - 1], face_[i]});
        } else if (face_.size() > 3) {
            triangulate(face_, batch.positions, batch.mesh.triangles);
        } else {
            exchange::Indices& list = batch.mesh.listFor(face_.size());
            list.insert(list.end(), face_.begin(), face_.end());
        }
    }

    Batch& currentBatch() {
        if (!batch_) batch_ = batchesByName_.try_emplace({group_, material_}, batches_.size()).first->second;
        if (*batch_ == batches_.size()) batches_.push_back({group_, material_});
        return batches_[*batch_];
    }

    std::uint32_t numberOf(const FaceCorner& corner) {
        return currentBatch().numberOf(corner, positions_[corner.position]);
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
            return corner.texCoord == absent ? Vec2f() : texCoords_[corner.texCoord];
        });
    }

    void addBatch(Batch batch) {
        const LibraryMaterial& entry = materialCalled(batch.material);
        exchange::ModelMesh& mesh = batch.mesh;
        const Vec3d origin = batch.setPositions();
        if (std::ranges::any_of(batch.corners, [&](const FaceCorner& corner) { return hasColor(corner.position); })) {
            mesh.colors = mapped(batch.corners, [&](const FaceCorner& corner) {
                const Vec3f rgb = hasColor(corner.position)
                                      ? colors_[corner.position] * (hasByteColors_ ? 1.0F / 255 : 1)
                                      : Vec3f{1, 1, 1};
                return Vec4f{rgb.x, rgb.y, rgb.z, 1};
            });
        }

        // Without normals, a picture or colours are a capture whose light is in them, and lines and points have none.
        const bool hasNormals = batch.anyCornerHas(&FaceCorner::normal);
        const bool showsPicture = entry.material.texture && !mesh.texCoords().empty();
        const bool turnsUnlit = !hasNormals && (showsPicture || !mesh.colors.empty() || mesh.triangles.empty());
        if (hasNormals || !(turnsUnlit || entry.material.isUnlit || entry.material.isLitWithoutNormals))
            batch.setNormals(normals_);

        const auto [node, isNew] = nodes_.try_emplace({batch.group, origin.x, origin.y, origin.z}, model_.nodes.size());
        if (isNew) model_.addNode(0, batch.group, Matrix::translation(origin));
        model_.nodes[node->second].parts.push_back(
            {model_.meshes.size(), materialFor(entry, turnsUnlit, !mesh.colors.empty(), hasNormals)});
        model_.meshes.push_back(std::move(mesh));
    }

    bool hasColor(std::uint32_t position) const {
        return position < colors_.size() && colors_[position] != Vec3f{1, 1, 1};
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

    std::vector<Vec3d> positions_;
    std::vector<Vec3f> colors_;  ///< Up to the last position that has one.
    bool hasByteColors_ = false;
    std::vector<Vec2f> texCoords_;
    std::vector<Vec3f> normals_;
    std::set<std::string, std::less<>> libraries_;
    bool lacksLibrary_ = false;
    std::map<std::string, LibraryMaterial> library_;

    std::string group_;
    std::string material_;
    std::uint32_t smoothing_ = 0;
    exchange::Indices face_;
    bool hasElements_ = false;
    std::vector<Batch> batches_;
    std::map<std::pair<std::string, std::string>, std::size_t> batchesByName_;
    std::optional<std::size_t> batch_;

    exchange::Model model_;
    std::map<std::tuple<std::string, double, double, double>, std::size_t> nodes_;
    std::map<std::tuple<const LibraryMaterial*, bool, bool, bool>, std::size_t> materials_;
    std::map<std::string, std::size_t> pictures_;
};

}  // namespace

exchange::Model readModel(ByteView file, const ReadOptions& options, Losses& losses) {
    return ObjReader(asText(file), options, losses).read();
}

}  // namespace osgserial::obj
