#include "imported_mesh.h"

#include <exchange/polygons.h>
#include <osgserial/core/error.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace osgserial::assimp {
namespace {

Vec3f directionOf(const Vec4f& value) { return exchange::unitNormal(vectorCast<Vec3d>(value)); }

/// As in glTF, w says which way the bitangent points.
Ref<Array> tangentsOf(const Corners& corners) {
    std::vector<Vec4f> tangents(corners.tangents.size());
    for (std::size_t i = 0; i < tangents.size(); ++i) {
        const Vec3f along = directionOf(corners.tangents[i]);
        const bool isMirrored = !corners.bitangents.empty() && dot(cross(directionOf(corners.normals[i]), along),
                                                                   directionOf(corners.bitangents[i])) < 0;
        tangents[i] = {along.x, along.y, along.z, isMirrored ? -1.0F : 1.0F};
    }
    return make<Vec4Array>(std::move(tangents));
}

void addFaces(const Corners& corners, exchange::ModelMesh& mesh, Losses& losses) {
    std::span<const std::uint32_t> rest = corners.faces;
    for (const std::uint32_t size : corners.faceSizes) {
        const auto face = std::exchange(rest, rest.subspan(size)).first(size);
        if (!std::ranges::all_of(face, [&](std::uint32_t corner) { return isFinite(mesh.positions[corner]); })) {
            losses.add("faces with a corner that is not finite");
        } else if (size > 3) {
            const auto points =
                exchange::mapped(face, [&](std::uint32_t corner) { return inDoubles(mesh.positions[corner]); });
            exchange::triangulate(face, points, mesh.triangles, losses);
        } else {
            std::ranges::copy(face, std::back_inserter(mesh.listFor(size)));
        }
    }
}

}  // namespace

void Corners::addFace(std::span<const std::uint32_t> corners) {
    faces.insert(faces.end(), corners.begin(), corners.end());
    faceSizes.push_back(static_cast<std::uint32_t>(corners.size()));
}

void Corners::addFace(std::size_t first, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) faces.push_back(static_cast<std::uint32_t>(first + i));
    faceSizes.push_back(static_cast<std::uint32_t>(count));
}

std::uint32_t pointNumberOf(double number, std::size_t pointCount) {
    if (!isIndex(number, pointCount)) throw Error(ErrorCode::Malformed, "a face has a vertex that does not exist");
    return static_cast<std::uint32_t>(number);
}

float floatOf(double number) { return std::abs(number) < 1e37 ? static_cast<float>(number) : 0; }

Vec4f attributeValueOf(const Vec4d& value) {
    return {floatOf(value.x), floatOf(value.y), floatOf(value.z), floatOf(value.w)};
}

exchange::ModelMesh meshOf(const Corners& corners, std::span<const Vec3f> positions, Losses& losses) {
    using exchange::mapped;
    exchange::ModelMesh mesh;
    mesh.positions = mapped(corners.points, [&](std::uint32_t point) { return positions[point]; });
    if (std::ranges::any_of(corners.normals, [](const Vec4f& each) { return vectorCast<Vec3f>(each) != Vec3f(); }))
        mesh.normals = mapped(corners.normals, directionOf);
    if (!mesh.normals.empty() && !corners.tangents.empty())
        mesh.customAttributes.push_back({"TANGENT", tangentsOf(corners)});
    for (const Corners::Attribute& set : corners.texCoordSets) {
        mesh.texCoordSets.push_back(mapped(set, [](const Vec4f& each) { return Vec2f{each.x, each.y}; }));
        losses.add("third texture coordinates",
                   std::ranges::any_of(set, [&](const Vec4f& each) { return each.z != set.front().z; }));
    }
    for (const Corners::Attribute& set : corners.colorSets) {
        // Programs write white where nothing was painted, and that must not hide the material's colour.
        if (std::ranges::all_of(set, [](const Vec4f& each) { return each == Vec4f{1, 1, 1, 1}; })) continue;
        losses.add("sets of vertex colours beyond the first", !mesh.colors.empty());
        if (mesh.colors.empty()) mesh.colors = set;
    }
    addFaces(corners, mesh, losses);
    return mesh;
}

void normalizeWeights(Weights& weights, std::uint32_t other) {
    for (std::vector<exchange::Influence>& influences : weights) {
        std::erase_if(influences, [](const exchange::Influence& each) { return each.weight <= 0; });
        if (influences.empty()) influences.push_back({other, 1});
        float sum = 0;
        for (const exchange::Influence& each : influences) sum += each.weight;
        for (exchange::Influence& each : influences) each.weight /= sum;
    }
}

void weldVertices(exchange::ModelMesh& mesh) {
    for (Vec3f& normal : mesh.normals) normal += Vec3f();  // -0 becomes 0.
    const auto bytesOf = [&](std::uint32_t vertex) {
        std::string bytes;
        const auto add = [&](const auto& value) { bytes.append(reinterpret_cast<const char*>(&value), sizeof value); };
        const auto addFrom = [&](const auto& values) {
            if (!values.empty()) add(values[vertex]);
        };
        addFrom(mesh.positions);
        addFrom(mesh.normals);
        addFrom(mesh.colors);
        std::ranges::for_each(mesh.texCoordSets, addFrom);
        for (const exchange::CustomAttribute& each : mesh.customAttributes)
            addFrom(as<Vec4Array>(each.values)->elements);
        for (const exchange::MorphTarget& target : mesh.morphTargets) {
            addFrom(target.positions);
            addFrom(target.normals);
        }
        if (!mesh.influences.empty()) std::ranges::for_each(mesh.influences[vertex], add);
        return bytes;
    };
    std::unordered_map<std::string, std::uint32_t> numbers;
    exchange::Indices sources;
    for (exchange::Indices* corners : {&mesh.triangles, &mesh.lines, &mesh.points}) {
        for (std::uint32_t& corner : *corners) {
            const auto [found, isNew] =
                numbers.try_emplace(bytesOf(corner), static_cast<std::uint32_t>(sources.size()));
            if (isNew) sources.push_back(corner);
            corner = found->second;
        }
    }
    selectVertices(mesh, sources);
}

}  // namespace osgserial::assimp
