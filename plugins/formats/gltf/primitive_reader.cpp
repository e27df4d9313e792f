#include "primitive_reader.h"

#include <osgserial/spatial/vectors.h>

#include <exchange/hints.h>
#include "conventions.h"
#include "json_values.h"

namespace osgserial::gltf {
namespace {

using Attributes = std::map<std::string, int>;

Vec3d vectorIn(const Elements& elements, std::size_t i) {
    return {elements.at(i, 0), elements.at(i, 1), elements.at(i, 2)};
}
Vec3f floatsIn(const Elements& elements, std::size_t i) { return inFloats(vectorIn(elements, i)); }

/// Bits that rounding to `v` cannot have lost belong to a coordinate from before an edit.
double withLostBits(double v, double lost) { return std::abs(lost) <= std::abs(v) * 0x1p-24 ? v - lost : v; }

class PrimitiveReader {
public:
    PrimitiveReader(const tinygltf::Primitive& primitive, int position, BufferReader& buffers)
        : primitive_(primitive), position_(position), buffers_(buffers) {}

    exchange::ModelMesh read() {
        const Attributes& attributes = primitive_.attributes;
        if (!attributes.contains("POSITION")) return {};
        vertexCount_ = buffers_.elements(attributes.at("POSITION"), 3).count;
        readIndices();
        used_ = renumberUsedVertices(mesh_, vertexCount_);

        mesh_.positions = gather(attributes, "POSITION", 3, floatsIn);
        mesh_.normals = gather(attributes, "NORMAL", 3, [](const Elements& all, std::size_t i) {
            return exchange::unitNormal(vectorIn(all, i));
        });
        mesh_.colors = gather(attributes, "COLOR_0", 3, [](const Elements& all, std::size_t i) {
            return Vec4f{toShown(all.at(i, 0)), toShown(all.at(i, 1)), toShown(all.at(i, 2)),
                         all.width > 3 ? static_cast<float>(all.at(i, 3)) : 1};
        });
        for (int set = 0; attributes.contains("TEXCOORD_" + std::to_string(set)); ++set) readTexCoords(set);
        readInfluences();
        for (const Attributes& target : primitive_.targets) {
            mesh_.morphTargets.push_back({{}, gather(target, "POSITION", 3, floatsIn)});
            if (!mesh_.normals.empty()) mesh_.morphTargets.back().normals = gather(target, "NORMAL", 3, floatsIn);
        }
        return std::move(mesh_);
    }

private:
    void readIndices() {
        if (primitive_.mode < TINYGLTF_MODE_POINTS || primitive_.mode > TINYGLTF_MODE_TRIANGLE_FAN)
            failOn("meshes", position_, "glTF has no primitive mode " + std::to_string(primitive_.mode));
        PrimitiveRun run{.mode = static_cast<PrimitiveSet::Mode>(primitive_.mode), .count = vertexCount_};
        if (primitive_.indices >= 0) {
            const std::vector<double>& indices = buffers_.elements(primitive_.indices, 1).numbers;
            for (const double index : indices) {
                if (index < 0 || index >= static_cast<double>(vertexCount_))
                    failOn("accessors", primitive_.indices,
                           "an index lies outside the " + std::to_string(vertexCount_) + " vertices");
            }
            run.indices.emplace(std::span(indices));
            run.count = indices.size();
        }
        buffers_.allow(run.count, sizeof(std::uint32_t), "meshes", position_);
        exchange::forEachPrimitive(run, [&](std::span<const std::int64_t> vertices, std::uint64_t /*number*/) {
            for (const std::int64_t vertex : vertices)
                mesh_.listFor(vertices.size()).push_back(static_cast<std::uint32_t>(vertex));
        });
    }

    /// The values of the vertices in use; none if there is no such attribute.
    template <class ValueIn, class Value = std::invoke_result_t<ValueIn, const Elements&, std::size_t>>
    std::vector<Value> gather(const Attributes& attributes, const std::string& name, std::size_t width,
                              const ValueIn& valueIn) {
        const auto found = attributes.find(name);
        if (found == attributes.end()) return {};
        const Elements& all = buffers_.elements(found->second, width);
        if (all.count < vertexCount_)
            failOn("accessors", found->second, "it has fewer elements than its mesh has vertices");
        buffers_.allow(used_.size(), sizeof(Value), "meshes", position_);
        return exchange::mapped(used_, [&](std::uint32_t vertex) { return valueIn(all, vertex); });
    }

    void readTexCoords(int set) {
        const tinygltf::Value& hint = memberOf(primitive_.extras, exchange::hintsKey);
        const ByteView lostBits = hint.IsInt() && set == 0 ? buffers_.viewOfSize(hint.Get<int>(), vertexCount_) : ByteView();
        mesh_.texCoordSets.push_back(
            gather(primitive_.attributes, "TEXCOORD_" + std::to_string(set), 2, [&](const Elements& all, std::size_t i) {
                const double lost = lostBits.empty() ? 0 : static_cast<std::int8_t>(lostBits[i]) * lostBitsUnit;
                return Vec2f{static_cast<float>(all.at(i, 0)), static_cast<float>(1 - withLostBits(all.at(i, 1), lost))};
            }));
    }

    void readInfluences() {
        const auto fourIn = [](const Elements& all, std::size_t i) {
            return std::array{all.at(i, 0), all.at(i, 1), all.at(i, 2), all.at(i, 3)};
        };
        for (int set = 0;; ++set) {
            const auto joints = gather(primitive_.attributes, "JOINTS_" + std::to_string(set), 4, fourIn);
            const auto weights = gather(primitive_.attributes, "WEIGHTS_" + std::to_string(set), 4, fourIn);
            if (joints.empty() || weights.empty()) return;
            mesh_.influences.resize(used_.size());
            for (std::size_t i = 0; i < 4 * used_.size(); ++i) {
                const auto joint = static_cast<std::uint32_t>(std::clamp<double>(joints[i / 4][i % 4], 0, UINT32_MAX));
                if (const double weight = weights[i / 4][i % 4]; weight > 0)
                    mesh_.influences[i / 4].push_back({joint, static_cast<float>(weight)});
            }
        }
    }

    const tinygltf::Primitive& primitive_;
    int position_;
    BufferReader& buffers_;
    std::size_t vertexCount_ = 0;
    exchange::Indices used_;
    exchange::ModelMesh mesh_;
};

}  // namespace

exchange::ModelMesh readPrimitive(const tinygltf::Primitive& primitive, int position, 
                                  BufferReader& buffers) {
    return PrimitiveReader(primitive, position, buffers).read();
}

}  // namespace osgserial::gltf
