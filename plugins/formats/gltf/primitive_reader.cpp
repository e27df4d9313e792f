#include "primitive_reader.h"

#include <osgserial/core/text.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <charconv>
#include <set>

#include <exchange/arrays.h>
#include <exchange/hints.h>
#include "conventions.h"
#include "draco_codec.h"
#include "mesh_attributes.h"

namespace osgserial::gltf {
namespace {

/// Bits that rounding to `v` cannot have lost belong to a coordinate from before an edit.
double withLostBits(double v, double lost) { return std::abs(lost) <= std::abs(v) * 0x1p-24 ? v - lost : v; }

/// The 2 of TEXCOORD_2.
std::optional<std::size_t> texCoordSetOf(std::string_view name) {
    constexpr std::string_view prefix = "TEXCOORD_";
    constexpr std::size_t mostSets = 32;
    std::size_t set = mostSets;
    if (!name.starts_with(prefix)) return std::nullopt;
    std::from_chars(name.data() + prefix.size(), name.data() + name.size(), set);
    return set < mostSets && name.substr(prefix.size()) == std::to_string(set) ? std::optional(set) : std::nullopt;
}

class PrimitiveReader {
public:
    PrimitiveReader(const Entry& primitive, BufferReader& buffers, Losses& losses)
        : primitive_(primitive), attributes_(primitive["attributes"]), buffers_(buffers), losses_(losses) {}

    exchange::ModelMesh read() {
        if (!attributes_["POSITION"].exists()) {
            losses_.add("primitives without positions");
            return {};
        }
        if (const Entry draco = primitive_["extensions"][dracoExtension]; draco.exists()) decodeDraco(draco);
        vertexCount_ = attribute("POSITION", 3)->count;
        readIndices();
        used_ = renumberUsedVertices(mesh_, vertexCount_);

        mesh_.positions = vectorsIn(attribute("POSITION", 3));
        mesh_.normals = vectorsIn(attribute("NORMAL", 3));
        for (Vec3f& normal : mesh_.normals) normal = exchange::unitNormal(inDoubles(normal));
        readColors();
        readInfluences();
        for (const auto& [name, accessor] : attributes_.json().items()) {
            if (const std::optional<std::size_t> set = texCoordSetOf(name)) readTexCoords(name, *set);
            if (!read_.contains(name)) readCustomAttribute(name);
        }
        for (const Entry& target : primitive_.items("targets")) readMorphTarget(target);
        const Entry extras = primitive_["extras"];
        losses_.add("extras of primitives", extras.json().size() > (extras[exchange::hintsKey].exists() ? 1U : 0U));
        return std::move(mesh_);
    }

private:
    void allow(std::uint64_t count, std::uint64_t bytesEach) {
        buffers_.allow(count, bytesEach, primitive_.list(), primitive_.position());
    }

    void decodeDraco(const Entry& extension) {
        const ByteView data = buffers_.view(extension.reference("bufferView"));
        draco_ = dracoCodec().decode(data, [&](std::uint64_t count, std::uint64_t each) { allow(count, each); });
        if (!draco_) primitive_.fail("its Draco data is damaged, or not of version 2.2");
    }

    AccessorView withEveryVertex(const AccessorView& values, int accessor) const {
        if (values.count < vertexCount_)
            failOn("accessors", accessor, "it has fewer elements than its mesh has vertices");
        return values;
    }

    /// Empty if the primitive has no such attribute.
    std::optional<AccessorView> attribute(const std::string& name, std::size_t leastWidth) {
        if (!attributes_[name].exists()) return std::nullopt;
        read_.insert(name);
        const int accessor = attributes_.reference(name);
        const Entry dracoIds = primitive_["extensions"][dracoExtension]["attributes"];
        if (!dracoIds[name].exists()) return withEveryVertex(buffers_.accessor(accessor, leastWidth), accessor);
        const auto found = draco_->attributes.find(dracoIds.number(name));
        if (found == draco_->attributes.end() || found->second.type.width < leastWidth)
            primitive_.fail("its Draco data lacks the attribute " + inQuotes(name));
        AccessorView values = found->second.view();
        values.type.isNormalized = buffers_.typeOf(accessor).isNormalized;
        return withEveryVertex(values, accessor);
    }

    /// For colours and weights, whose integers are fractions whether or not the file says so.
    std::optional<AccessorView> fractions(const std::string& name, std::size_t leastWidth) {
        std::optional<AccessorView> values = attribute(name, leastWidth);
        if (values) values->type.isNormalized = true;
        return values;
    }

    void readIndices() {
        const std::size_t mode = primitive_.number("mode", TINYGLTF_MODE_TRIANGLES);
        if (mode > TINYGLTF_MODE_TRIANGLE_FAN) primitive_.fail("glTF has no primitive mode " + std::to_string(mode));
        PrimitiveRun run{.mode = static_cast<PrimitiveSet::Mode>(mode), .count = vertexCount_};
        const int accessor = primitive_.reference("indices");
        std::optional<AccessorView> given;
        if (draco_ && draco_->triangles && mode >= TINYGLTF_MODE_TRIANGLES) {
            given = draco_->triangles->view();
            run.mode = PrimitiveSet::Mode::Triangles;
        } else if (accessor >= 0 && !(draco_ && mode == TINYGLTF_MODE_POINTS)) {
            given = buffers_.accessor(accessor, 1);
            given->type.isNormalized = false;
        }
        if (given) run.count = given->count;
        allow(run.count, sizeof(std::uint32_t));
        exchange::Indices indices(given ? given->count : 0);
        for (std::size_t i = 0; i < indices.size(); ++i) {
            const double index = given->at(i);
            if (!(index >= 0 && index < static_cast<double>(vertexCount_)))
                failOn("accessors", accessor,
                       "an index lies outside the " + std::to_string(vertexCount_) + " vertices");
            indices[i] = static_cast<std::uint32_t>(index);
        }
        if (given) run.indices.emplace(std::span<const std::uint32_t>(indices));
        exchange::forEachPrimitive(run, [&](std::span<const std::int64_t> vertices, std::uint64_t /*number*/) {
            for (const std::int64_t vertex : vertices)
                mesh_.listFor(vertices.size()).push_back(static_cast<std::uint32_t>(vertex));
        });
    }

    /// `valueOf(numbers, vertex)` for each vertex in use. Numbers that an element lacks are 1.
    template <class ValueOf, class Value = std::invoke_result_t<ValueOf, const Vec4d&, std::size_t>>
    std::vector<Value> gather(const std::optional<AccessorView>& values, const ValueOf& valueOf) {
        if (!values) return {};
        allow(used_.size(), sizeof(Value));
        return exchange::mapped(used_, [&](std::uint32_t vertex) {
            const auto at = [&](std::size_t i) {
                return i < values->type.width ? buffers_.finite(values->at(vertex, i)) : 1;
            };
            return valueOf(Vec4d{at(0), at(1), at(2), at(3)}, vertex);
        });
    }

    std::vector<Vec3f> vectorsIn(const std::optional<AccessorView>& values) {
        return gather(values, [](const Vec4d& each, std::size_t /*vertex*/) { return vectorCast<Vec3f>(each); });
    }

    void readColors() {
        bool isClamped = false;
        mesh_.colors = gather(fractions("COLOR_0", 3), [&](const Vec4d& each, std::size_t /*vertex*/) {
            const auto [least, most] = std::minmax({each.x, each.y, each.z});
            isClamped |= least < -1e-3 || most > 1 + 1e-3;
            return Vec4f{toShown(each.x), toShown(each.y), toShown(each.z), static_cast<float>(each.w)};
        });
        losses_.add("meshes' vertex colours beyond 0 to 1", isClamped);
    }

    void readTexCoords(const std::string& name, std::size_t set) {
        const nlohmann::json& hint = primitive_["extras"][exchange::hintsKey].json();
        const ByteView lostBits =
            set == 0 && hint.is_number_integer() ? buffers_.viewOfSize(hint.get<int>(), vertexCount_) : ByteView();
        mesh_.texCoordSets.resize(std::max(mesh_.texCoordSets.size(), set + 1));
        mesh_.texCoordSets[set] = gather(attribute(name, 2), [&](const Vec4d& each, std::size_t vertex) {
            const double lost = lostBits.empty() ? 0 : static_cast<std::int8_t>(lostBits[vertex]) * lostBitsUnit;
            return Vec2f{static_cast<float>(each.x), static_cast<float>(1 - withLostBits(each.y, lost))};
        });
    }

    void readInfluences() {
        const auto four = [](const Vec4d& each, std::size_t /*vertex*/) {
            return std::array{each.x, each.y, each.z, each.w};
        };
        for (int set = 0;; ++set) {
            const std::string jointsName = "JOINTS_" + std::to_string(set);
            const std::string weightsName = "WEIGHTS_" + std::to_string(set);
            if (!attributes_[jointsName].exists() || !attributes_[weightsName].exists()) return;
            const auto joints = gather(attribute(jointsName, 4), four);
            const auto weights = gather(fractions(weightsName, 4), four);
            mesh_.influences.resize(used_.size());
            for (std::size_t i = 0; i < 4 * used_.size(); ++i) {
                const auto joint = static_cast<std::uint32_t>(std::clamp<double>(joints[i / 4][i % 4], 0, UINT32_MAX));
                if (const double weight = weights[i / 4][i % 4]; weight > 0)
                    mesh_.influences[i / 4].push_back({joint, static_cast<float>(weight)});
            }
        }
    }

    void readCustomAttribute(const std::string& name) {
        if (name == tangentName) return readTangents();
        if (buffers_.isMatrix(attributes_.reference(name)))
            return losses_.add("vertex attributes of matrices", 1, name);
        const AccessorView values = *(name.starts_with("COLOR_") ? fractions(name, 1) : attribute(name, 1));
        if (values.type.width > 4) primitive_.fail("its attribute " + inQuotes(name) + " has more than four numbers");
        const std::size_t size = values.type.size();
        allow(used_.size(), size);
        const auto [array, bytes] = exchange::makeArray(values.type.number, values.type.width, used_.size());
        for (std::size_t i = 0; i < used_.size(); ++i) std::ranges::copy(values.bytesOf(used_[i]), &bytes[i * size]);
        array->normalize = values.type.isNormalized && values.type.number != NumberType::Float;
        mesh_.customAttributes.push_back({customNameInModel(name), array});
    }

    void readTangents() {
        const auto tangentOf = [](const Vec4d& each, std::size_t /*vertex*/) {
            const Vec3f direction = exchange::unitNormal(vectorCast<Vec3d>(each));
            return Vec4f{direction.x, direction.y, direction.z, each.w < 0 ? -1.0F : 1.0F};
        };
        mesh_.customAttributes.push_back({tangentName, make<Vec4Array>(gather(attribute(tangentName, 3), tangentOf))});
    }

    void readMorphTarget(const Entry& target) {
        allow(used_.size(), sizeof(Vec3f));
        exchange::MorphTarget& read = mesh_.morphTargets.emplace_back();
        read.positions.resize(used_.size());
        for (const auto& [name, member] : target.json().items()) {
            if (name != "POSITION" && name != "NORMAL") {
                losses_.add("attributes of morph targets", 1, name);
            } else if (name == "POSITION" || !mesh_.normals.empty()) {
                const int accessor = target.reference(name);
                (name == "POSITION" ? read.positions : read.normals) =
                    vectorsIn(withEveryVertex(buffers_.accessor(accessor, 3), accessor));
            }
        }
    }

    const Entry& primitive_;
    Entry attributes_;
    BufferReader& buffers_;
    Losses& losses_;
    std::optional<DecodedDraco> draco_;
    std::set<std::string> read_;  ///< The names of attributes.
    std::size_t vertexCount_ = 0;
    exchange::Indices used_;
    exchange::ModelMesh mesh_;
};

}  // namespace

exchange::ModelMesh readPrimitive(const Entry& primitive, BufferReader& buffers, Losses& losses) {
    return PrimitiveReader(primitive, buffers, losses).read();
}

}  // namespace osgserial::gltf
