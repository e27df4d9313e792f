#include "layout.h"

#include <exchange/vertex_lists.h>
#include <exchange/words.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>

#include "elements.h"

namespace osgserial::ply {
namespace {

/// Near zero, the digits beyond those of a float are only the noise of a transform.
bool needsDouble(double number) { return std::abs(number) >= 256 && static_cast<float>(number) != number; }

}  // namespace

Vec4f colorAt(const exchange::ModelMesh& mesh, std::size_t vertex, const exchange::ModelMaterial& material) {
    Vec4f color = material.color;
    if (!mesh.colors.empty()) color = componentwise<Vec4f>(std::multiplies(), color, mesh.colors[vertex]);
    if (!material.isBlended && !material.alphaCutoff) color.w = 1;
    return color;
}

Layout::Layout(const exchange::Model& model, const exchange::Flattening& flat) {
    flat.forEach([&](const exchange::PlacedMesh& placed) {
        for (std::size_t i = 0; !hasDoubles && i < placed.mesh.positions.size(); ++i) {
            const Vec3d position = placed.position(i);
            hasDoubles = needsDouble(position.x) || needsDouble(position.y) || needsDouble(position.z);
        }
    });
    for (const exchange::Part& part : flat.parts) {
        const exchange::ModelMesh& mesh = model.meshes[part.mesh];
        const exchange::ModelMaterial& material = model.materials[part.material];
        hasNormals |= !mesh.normals.empty();
        // A file without colours is read as having these.
        const Vec4f plain = material.texture ? Vec4f{1, 1, 1, 1} : exchange::plainGrey;
        hasColors |= !mesh.colors.empty() || colorAt(mesh, 0, material) != plain;
        for (std::size_t i = 0; !hasAlpha && i < std::max<std::size_t>(mesh.colors.size(), 1); ++i)
            hasAlpha = colorAt(mesh, i, material).w < 1;
        texCoordSets = std::max(texCoordSets, mesh.texCoordSets.size());
        for (const exchange::CustomAttribute& attribute : mesh.customAttributes) {
            const ArrayView view = *viewOf(attribute.values.get());
            const auto [entry, isNew] = customsByName.try_emplace(attribute.name, customs.size());
            if (isNew) customs.push_back({attribute.name, view.type});
            Custom& custom = customs[entry->second];
            custom.width = std::max(custom.width, view.width);
            if (custom.type != view.type) custom.type = NumberType::Double;
        }
    }
}

std::string Layout::vertexProperties() const {
    std::string lines;
    std::set<std::string> taken;
    const auto add = [&](NumberType type, std::initializer_list<std::string> names) {
        for (const std::string& name : names)
            lines += "property " + std::string(nameOf(type)) + " " + exchange::takeFreeName(name, taken) + "\n";
    };
    add(hasDoubles ? NumberType::Double : NumberType::Float, {"x", "y", "z"});
    if (hasNormals) add(NumberType::Float, {"nx", "ny", "nz"});
    for (std::size_t set = 0; set < texCoordSets; ++set) {
        const std::string number = set == 0 ? "" : std::to_string(set);
        add(NumberType::Float, {"s" + number, "t" + number});
    }
    if (hasColors) add(NumberType::UInt8, {"red", "green", "blue"});
    if (hasAlpha) add(NumberType::UInt8, {"alpha"});
    for (const Custom& custom : customs) {
        std::string name = custom.name.empty() ? "attribute" : custom.name;
        std::ranges::replace_if(name, exchange::isBlank, '_');
        for (std::size_t i = 0; i < custom.width; ++i)
            add(custom.type, {custom.width == 1 ? name : name + "_" + std::to_string(i)});
    }
    return lines;
}

std::vector<ArrayView> Layout::customValuesOf(const exchange::ModelMesh& mesh) const {
    ArrayView lacking;
    lacking.width = 0;
    std::vector<ArrayView> values(customs.size(), lacking);
    for (const exchange::CustomAttribute& attribute : mesh.customAttributes)
        values[customsByName.at(attribute.name)] = *viewOf(attribute.values.get());
    return values;
}

}  // namespace osgserial::ply
