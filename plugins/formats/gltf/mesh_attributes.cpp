#include "mesh_attributes.h"

#include <osgserial/meaning/array_view.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <cfloat>
#include <functional>

#include <exchange/model.h>
#include "conventions.h"

namespace osgserial::gltf {
namespace {

using Attributes = std::vector<VertexAttribute>;
using exchange::mapped;

Vec4f linearColor(const Vec4f& shown) {
    const auto channel = [](float each) { return static_cast<float>(toLinear(each)); };
    return {channel(shown.x), channel(shown.y), channel(shown.z), shown.w};
}

/// glTF numbers them without gaps, so an empty one before the last has zeros.
void addTexCoords(const exchange::ModelMesh& mesh, Attributes& attributes) {
    std::size_t count = mesh.texCoordSets.size();
    while (count > 0 && mesh.texCoords(count - 1).empty()) --count;
    for (std::size_t set = 0; set < count; ++set) {
        std::vector<Vec2f> flipped = mapped(mesh.texCoords(set), [](const Vec2f& each) {
            return Vec2f{each.x, 1 - each.y};
        });
        flipped.resize(mesh.positions.size());
        attributes.push_back({"TEXCOORD_" + std::to_string(set), AccessorData::of(flipped)});
    }
}

/// In sets of four, the heaviest first, since many viewers read only one set.
void addInfluences(const exchange::ModelMesh& mesh, Attributes& attributes) {
    std::vector<std::vector<exchange::Influence>> influences = mesh.influences;
    std::size_t most = 0;
    for (std::vector<exchange::Influence>& ofVertex : influences) {
        std::ranges::stable_sort(ofVertex, std::greater(), &exchange::Influence::weight);
        most = std::max(most, ofVertex.size());
    }
    for (std::size_t set = 0; 4 * set < most; ++set) {
        std::vector<std::uint16_t> joints;
        std::vector<float> weights;
        for (const std::vector<exchange::Influence>& ofVertex : influences) {
            for (std::size_t i = 4 * set; i < 4 * set + 4; ++i) {
                const exchange::Influence influence = i < ofVertex.size() ? ofVertex[i] : exchange::Influence();
                joints.push_back(static_cast<std::uint16_t>(influence.joint));
                weights.push_back(influence.weight);
            }
        }
        const auto inByte = [](std::uint16_t joint) { return static_cast<std::uint8_t>(joint); };
        attributes.push_back({"JOINTS_" + std::to_string(set), std::ranges::max(joints) <= UINT8_MAX
                                                                   ? AccessorData::of(mapped(joints, inByte), 4)
                                                                   : AccessorData::of(joints, 4)});
        attributes.push_back({"WEIGHTS_" + std::to_string(set), AccessorData::of(weights, 4)});
    }
}

/// An attribute has integers of up to 16 bits, or finite floats.
AccessorData dataOf(const exchange::CustomAttribute& attribute, const ArrayView& values, Losses& losses) {
    const bool isNormalized = attribute.values->normalize;
    if (const ElementType type{values.type, values.width, isNormalized}; sizeOf(values.type) <= 2) {
        const auto* first = static_cast<const std::uint8_t*>(values.data);
        return {type, Bytes(first, first + values.size * type.size())};
    }
    const bool isScaled = isNormalized && values.type != NumberType::Float && values.type != NumberType::Double;
    std::vector<float> numbers(values.size * values.width);
    bool isExact = true;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const double number =
            values.number(i / values.width, i % values.width) / (isScaled ? values.largestNumber() : 1);
        numbers[i] = std::abs(number) <= FLT_MAX ? static_cast<float>(number) : 0;
        isExact &= numbers[i] == number;
    }
    losses.add("vertex attributes' numbers that are no finite floats", !isExact, attribute.name);
    return AccessorData::of(numbers, values.width);
}

bool holdsTangents(const AccessorView& values) {
    if (values.type.number != NumberType::Float || values.type.width != 4) return false;
    for (std::size_t i = 0; i < values.count; ++i) {
        const Vec3d direction{values.at(i, 0), values.at(i, 1), values.at(i, 2)};
        if (std::abs(lengthOf(direction) - 1) > 5e-4 || std::abs(values.at(i, 3)) != 1) return false;
    }
    return true;
}

bool holdsColors(const AccessorData& data) {
    const ElementType& type = data.type;
    if (type.width < 3) return false;
    if (type.number == NumberType::Float)
        return std::ranges::all_of(data.floats(), [](float each) { return each >= 0 && each <= 1; });
    return type.isNormalized && (type.number == NumberType::UInt8 || type.number == NumberType::UInt16);
}

/// Tangents and further colours have glTF's own names if they are what glTF means by those.
void addCustomAttributes(const exchange::ModelMesh& mesh, Attributes& attributes, Losses& losses) {
    std::set<std::string> taken;
    std::size_t colorSets = mesh.colors.empty() ? 0 : 1;
    for (const exchange::CustomAttribute& custom : mesh.customAttributes) {
        const std::optional<ArrayView> values = viewOf(custom.values.get());
        if (!values || values->width > 4 || values->size != mesh.positions.size()) {
            losses.add("vertex attributes", 1, custom.name);
            continue;
        }
        AccessorData data = dataOf(custom, *values, losses);
        const bool isColor = colorSets > 0 && custom.name == "COLOR_" + std::to_string(colorSets) && holdsColors(data);
        const bool isTangent = custom.name == tangentName && !taken.contains(tangentName) && !mesh.normals.empty() &&
                               holdsTangents(data.view());
        colorSets += isColor;
        const bool keepsName = isColor || isTangent || custom.name.starts_with('_');
        attributes.push_back(
            {exchange::takeFreeName(keepsName ? custom.name : '_' + custom.name, taken), std::move(data)});
    }
}

}  // namespace

std::string customNameInModel(const std::string& name) {
    const bool hasSmallLetters = std::ranges::any_of(name, [](char each) { return each >= 'a' && each <= 'z'; });
    return hasSmallLetters && name.starts_with('_') && !name.starts_with("__") ? name.substr(1) : name;
}

Attributes attributesOf(const exchange::ModelMesh& mesh, Losses& losses) {
    Attributes attributes;
    const auto add = [&](const char* name, const auto& values, std::optional<std::size_t> morphTarget = {}) {
        if (!values.empty()) attributes.push_back({name, AccessorData::of(values), 0, morphTarget});
    };
    add("POSITION", mesh.positions);
    add("NORMAL", mesh.normals);
    addTexCoords(mesh, attributes);
    add("COLOR_0", mapped(mesh.colors, linearColor));
    addInfluences(mesh, attributes);
    addCustomAttributes(mesh, attributes, losses);
    for (std::size_t i = 0; i < mesh.morphTargets.size(); ++i) {
        add("POSITION", mesh.morphTargets[i].positions, i);
        add("NORMAL", mesh.morphTargets[i].normals, i);
    }
    return attributes;
}

}  // namespace osgserial::gltf
