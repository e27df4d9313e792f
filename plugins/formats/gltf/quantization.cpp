#include "quantization.h"

#include <meshoptimizer.h>
#include <osgserial/assets/image_metadata.h>

#include <algorithm>
#include <cmath>

#include "mesh_attributes.h"
#include "mesh_joining.h"
#include "position_grid.h"

namespace osgserial::gltf {
namespace {

/// For coordinates that no texture uses.
constexpr double assumedTexels = 2048;

void roundToStep(VertexAttribute& attribute, double step) {
    attribute.step = step;
    for (float& number : attribute.data.floats()) number = static_cast<float>(std::round(number / step) * step + 0.0);
}

/// Half a texel or less, so the error is a quarter. A small picture is often stretched over a large surface.
double texCoordStep(double texels) {
    constexpr double leastTexels = 256;
    return std::exp2(-std::ceil(std::log2(2 * std::max(texels > 0 ? texels : assumedTexels, leastTexels))));
}

void useOctahedralFilter(AccessorData& data) {
    const AccessorView values = data.view();
    std::vector<float> vectors(4 * values.count);
    for (std::size_t i = 0; i < values.count; ++i)
        std::memcpy(&vectors[4 * i], values.bytesOf(i).data(), values.stride);
    AccessorData filtered{{NumberType::Int8, 4, true}, Bytes(vectors.size())};
    meshopt_encodeFilterOct(filtered.bytes.data(), values.count, 4, 8, vectors.data());
    data = std::move(filtered);
}

/// Eight bits of a linear colour show bands where it is dark. Only there is the low byte used; zeros cost nothing.
std::uint16_t colorInShort(float linear) {
    const float step = linear < 0.125F ? 16 : 256;
    return static_cast<std::uint16_t>(std::clamp(std::round(linear * 65536 / step) * step, 0.0F, 65535.0F));
}

/// Those of a vertex must add up to one exactly, over all sets. The first is the heaviest, and takes the rest.
void quantizeWeights(std::vector<VertexAttribute>& attributes) {
    std::vector<AccessorData*> sets;
    for (VertexAttribute& attribute : attributes) {
        if (attribute.name.starts_with("WEIGHTS_")) sets.push_back(&attribute.data);
    }
    const auto inShort = [](float weight) {
        return static_cast<std::uint16_t>(std::lround(std::clamp(weight, 0.0F, 1.0F) * UINT16_MAX));
    };
    auto weights =
        exchange::mapped(sets, [&](const AccessorData* set) { return exchange::mapped(set->floats(), inShort); });
    for (std::size_t first = 0; !sets.empty() && first < weights[0].size(); first += 4) {
        int rest = UINT16_MAX;
        for (const std::vector<std::uint16_t>& set : weights)
            rest -= set[first] + set[first + 1] + set[first + 2] + set[first + 3];
        weights[0][first] = static_cast<std::uint16_t>(weights[0][first] + rest);
    }
    for (std::size_t i = 0; i < sets.size(); ++i) *sets[i] = AccessorData::of(weights[i], 4, true);
}

void quantizePositions(VertexAttribute& attribute, double step, bool isMeshopt) {
    attribute.step = step;
    const auto inShort = [](float each) { return static_cast<std::uint16_t>(each); };
    const auto isShort = [&](float each) { return each >= 0 && each <= UINT16_MAX && each == inShort(each); };
    if (isMeshopt && step == 1 && !attribute.morphTarget && std::ranges::all_of(attribute.data.floats(), isShort))
        attribute = {attribute.name, AccessorData::of(exchange::mapped(attribute.data.floats(), inShort), 3)};
}

}  // namespace

std::vector<MeshPlan> prepareForCompression(exchange::Model& model, const Registry& registry,
                                            const WriteOptions& options) {
    joinSmallMeshes(model);
    const bool prefersIntegers = options.meshCompression == MeshCompression::Meshopt;
    std::vector<MeshPlan> plans = exchange::mapped(snapToGrid(model, options.meshPrecision, prefersIntegers),
                                                   [](double step) { return MeshPlan{step}; });
    const std::vector<double> sides = exchange::mapped(model.pictures, [&](const exchange::ModelPicture& each) {
        const Vec3i size = sizeOfImageFile(registry, each.file).value_or(Vec3i());
        return static_cast<double>(std::max(size.x, size.y));
    });
    for (const exchange::ModelNode& node : model.nodes) {
        for (const exchange::Part& part : node.parts) {
            const exchange::ModelMaterial& material = model.materials[part.material];
            MeshPlan& plan = plans[part.mesh];
            plan.keepsOrder |= material.isBlended;
            plan.texels.resize(model.meshes[part.mesh].texCoordSets.size());
            const auto use = [&](const exchange::ModelTexture& texture) {
                if (texture.texCoordSet < plan.texels.size())
                    plan.texels[texture.texCoordSet] =
                        std::max(plan.texels[texture.texCoordSet], sides[texture.picture]);
            };
            if (material.texture) use(*material.texture);
            for (const auto& [kind, texture] : material.maps) use(texture);
        }
    }
    return plans;
}

bool isDirection(const VertexAttribute& attribute) {
    return !attribute.morphTarget && (attribute.name == "NORMAL" || attribute.name == tangentName);
}

void quantizeAttributes(std::vector<VertexAttribute>& attributes, const MeshPlan& plan, MeshCompression compression) {
    const bool isMeshopt = compression == MeshCompression::Meshopt;
    std::size_t texCoordSet = 0;
    for (VertexAttribute& attribute : attributes) {
        const std::string& name = attribute.name;
        if (name == "POSITION") {
            quantizePositions(attribute, plan.positionStep, isMeshopt);
        } else if (name.starts_with("TEXCOORD_")) {
            roundToStep(attribute, texCoordStep(plan.texels.at(texCoordSet++)));
        } else if (name == "COLOR_0" && isMeshopt) {
            attribute.data = AccessorData::of(exchange::mapped(attribute.data.floats(), colorInShort), 4, true);
        } else if (name == "COLOR_0") {
            roundToStep(attribute, 0x1p-11);
        } else if (isDirection(attribute) && isMeshopt) {
            useOctahedralFilter(attribute.data);
        } else if (name == tangentName || attribute.morphTarget) {
            roundToStep(attribute, 0x1p-10);
        }
    }
    quantizeWeights(attributes);
}

}  // namespace osgserial::gltf
