#include "lighting.h"

#include <osgserial/spatial/vectors.h>

#include <utility>

#include <exchange/maps.h>

namespace osgserial::gltf {
namespace {

void windAsNormalsFace(exchange::ModelMesh& mesh) {
    for (std::size_t i = 0; !mesh.normals.empty() && i < mesh.triangles.size(); i += 3) {
        const auto at = [&](const std::vector<Vec3f>& values, std::size_t corner) {
            return inDoubles(values[mesh.triangles[i + corner]]);
        };
        const Vec3d front =
            cross(at(mesh.positions, 1) - at(mesh.positions, 0), at(mesh.positions, 2) - at(mesh.positions, 0));
        const Vec3d lit = at(mesh.normals, 0) + at(mesh.normals, 1) + at(mesh.normals, 2);
        // Normals that lie in the surface tell nothing.
        if (dot(front, lit) < -0.1 * lengthOf(front)) std::swap(mesh.triangles[i + 1], mesh.triangles[i + 2]);
    }
}

}  // namespace

void fitLightMaps(exchange::Model& model, const Registry& registry, const Limits& limits, Losses& losses) {
    using exchange::MapKind;
    using enum exchange::PictureContent;
    std::map<std::size_t, exchange::PictureContent> contents;
    const auto contentIn = [&](const exchange::ModelTexture& map) {
        const auto [known, isNew] = contents.try_emplace(map.picture);
        return isNew ? known->second = contentOf(model.pictures[map.picture], registry, limits) : known->second;
    };
    for (exchange::ModelMaterial& material : model.materials) {
        if (!material.hasLightMap) continue;
        exchange::ModelTexture& light = material.maps.at(MapKind::Occlusion);
        const exchange::ModelPicture& picture = model.pictures[light.picture];
        losses.add("light maps' alpha", picture.isTranslucent, picture.name);
        if (contentIn(light) == Grey) continue;
        if (contentIn(light) == Normals && material.maps.emplace(MapKind::Normal, light).second) {
            losses.add("tints by normal maps that a scene multiplies", 1, picture.name);
            material.maps.erase(MapKind::Occlusion);
            material.hasLightMap = false;
        } else if (material.texture && !material.emitsItsTexture() && !picture.isTranslucent &&
                   !model.pictures[material.texture->picture].isTranslucent && contentIn(*material.texture) == Grey) {
            std::swap(light, *material.texture);
        } else {
            losses.add("light maps' colours, of which viewers take only the red", 1, picture.name);
        }
    }
}

void windForTwoSidedLighting(exchange::Model& model) {
    std::vector<bool> keepsWinding(model.meshes.size());
    for (const exchange::ModelNode& node : model.nodes) {
        for (const exchange::Part& part : node.parts) {
            const exchange::ModelMaterial& material = model.materials[part.material];
            if (!material.isDoubleSided || material.lightsBothSides || (material.isUnlit && !material.hasLightMap))
                keepsWinding[part.mesh] = true;
        }
    }
    for (std::size_t i = 0; i < keepsWinding.size(); ++i) {
        if (!keepsWinding[i]) windAsNormalsFace(model.meshes[i]);
    }
}

}  // namespace osgserial::gltf
