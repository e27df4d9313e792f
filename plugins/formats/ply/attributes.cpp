#include "attributes.h"

#include <exchange/vertex_lists.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>

namespace osgserial::ply {
namespace {

template <std::size_t Count>
using Names = std::array<std::string_view, Count>;

template <std::size_t Count>
std::vector<Column> takeFirstOf(Element& element, std::initializer_list<Names<Count>> spellings) {
    for (const Names<Count>& names : spellings) {
        if (std::vector<Column> columns = takeColumns(element, names); !columns.empty()) return columns;
    }
    return {};
}

Vec3d vectorAt(const std::vector<Column>& columns, std::size_t row) {
    return {columns[0].view.number(row), columns[1].view.number(row), columns[2].view.number(row)};
}

bool holdsWholeNumbers(const Column& column) { return column.declaredType < NumberType::Float; }

/// A colour that is called char means the same byte as a uchar.
float channelAt(const Column& column, std::size_t row) {
    const auto value = static_cast<float>(column.view.number(row));
    return column.declaredType == NumberType::Int8 && value < 0 ? value + 256 : value;
}

bool isAllZero(const Property* property) {
    if (property == nullptr) return false;
    const ArrayView view = *viewOf(property->values.array.get());
    std::size_t row = 0;
    while (row < view.size && view.number(row) == 0) ++row;
    return row == view.size;
}

}  // namespace

std::vector<Column> takeColumns(Element& element, std::span<const std::string_view> names) {
    if (!std::ranges::all_of(names, [&](std::string_view name) { return element.find(name) != nullptr; })) return {};
    return exchange::mapped(names, [&](std::string_view name) {
        Property& property = *element.find(name);
        property.use = Property::Use::Skipped;
        const Ref<Array> array = std::exchange(property.values, {}).array;
        return Column{array, *viewOf(array.get()), property.type};
    });
}

Vec3d takePositions(Element& vertices, bool isText, exchange::ModelMesh& mesh, Losses& losses) {
    std::vector<Column> columns = takeColumns(vertices, Names<3>{"x", "y", "z"});
    const bool areFloats =
        std::ranges::all_of(columns, [](const Column& each) { return each.declaredType == NumberType::Float; });
    const Vec3f unusable{NAN, NAN, NAN};
    if (areFloats && !isText) {
        mesh.positions.reserve(vertices.count);
        for (std::size_t i = 0; i < vertices.count; ++i) {
            const Vec3d position = vectorAt(columns, i);
            mesh.positions.push_back(exchange::isUsablePosition(position) ? inFloats(position) : unusable);
        }
        return {};
    }

    std::vector<Vec3d> usable;
    usable.reserve(vertices.count);
    for (std::size_t i = 0; i < vertices.count; ++i) {
        if (const Vec3d position = vectorAt(columns, i); exchange::isUsablePosition(position))
            usable.push_back(position);
    }
    const Vec3d origin = exchange::setFilePositions(mesh, usable, areFloats, losses);
    std::size_t left = usable.size();
    mesh.positions.resize(vertices.count);
    for (std::size_t i = vertices.count; i > left; --i)
        mesh.positions[i - 1] =
            exchange::isUsablePosition(vectorAt(columns, i - 1)) ? mesh.positions[--left] : unusable;
    return origin;
}

void takeNormals(Element& element, bool isCloud, exchange::ModelMesh& mesh) {
    constexpr Names<3> usual{"nx", "ny", "nz"};
    // Gaussian splats have zeros here, and their viewers expect them back. So they stay as custom attributes.
    if (std::ranges::all_of(usual, [&](std::string_view name) { return isAllZero(element.find(name)); })) {
        if (!isCloud) takeColumns(element, usual);
        return;
    }
    const std::vector<Column> columns =
        takeFirstOf<3>(element, {usual, {"normal_x", "normal_y", "normal_z"}, {"normalx", "normaly", "normalz"}});
    if (columns.empty()) return;
    mesh.normals.reserve(element.count);
    for (std::size_t i = 0; i < element.count; ++i) mesh.normals.push_back(exchange::unitNormal(vectorAt(columns, i)));
}

void takeColors(Element& element, exchange::ModelMesh& mesh) {
    const std::vector<Column> rgb = takeFirstOf<3>(
        element, {{"red", "green", "blue"}, {"diffuse_red", "diffuse_green", "diffuse_blue"}, {"r", "g", "b"}});
    if (rgb.empty()) return;
    const std::vector<Column> alpha = takeFirstOf<1>(element, {{"alpha"}, {"diffuse_alpha"}, {"a"}});
    mesh.colors.reserve(element.count);
    for (std::size_t i = 0; i < element.count; ++i) {
        mesh.colors.push_back({channelAt(rgb[0], i), channelAt(rgb[1], i), channelAt(rgb[2], i),
                               alpha.empty() ? 0 : channelAt(alpha[0], i)});
    }
    exchange::normalizeColors(mesh.colors, holdsWholeNumbers(rgb[0]), !alpha.empty() && holdsWholeNumbers(alpha[0]));
}

void takeTexCoords(Element& element, exchange::ModelMesh& mesh) {
    std::vector<Column> columns =
        takeFirstOf<2>(element, {{"s", "t"}, {"texture_u", "texture_v"}, {"texture_s", "texture_t"}, {"u", "v"}});
    while (!columns.empty()) {
        std::vector<Vec2f>& set = mesh.texCoordSets.emplace_back(element.count);
        for (std::size_t i = 0; i < element.count; ++i)
            set[i] = vectorCast<Vec2f>(Vec2d{columns[0].view.number(i), columns[1].view.number(i)});
        const std::string number = std::to_string(mesh.texCoordSets.size());
        columns = takeColumns(element, Names<2>{"s" + number, "t" + number});
    }
}

void takeCustomAttributes(Element& element, const std::string& prefix, exchange::ModelMesh& mesh) {
    std::set<std::string> taken;
    for (Property& property : element.properties) {
        if (property.use != Property::Use::Value) continue;
        property.use = Property::Use::Skipped;
        mesh.customAttributes.push_back(
            {exchange::takeFreeName(prefix + property.name, taken), std::exchange(property.values, {}).array});
    }
}

}  // namespace osgserial::ply
