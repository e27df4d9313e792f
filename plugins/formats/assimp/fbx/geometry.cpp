#include "fbx/geometry.h"

#include <algorithm>

namespace osgserial::assimp::fbx {
namespace {

/// The last corner of a face or of a line has the complement of its control point's number.
Corners cornersOf(const Record& geometry, std::size_t pointCount) {
    const bool isLine = subclassOf(geometry) == "Line";
    const std::vector<double> numbers = geometry.child(isLine ? "PointsIndex" : "PolygonVertexIndex").numbers();
    Corners corners;
    for (std::size_t i = 0, first = 0; i < numbers.size(); ++i) {
        corners.points.push_back(pointNumberOf(numbers[i] < 0 ? -1 - numbers[i] : numbers[i], pointCount));
        if (isLine && i > first) corners.addFace(i - 1, 2);
        if (numbers[i] >= 0 && i + 1 < numbers.size()) continue;
        if (!isLine) corners.addFace(first, i + 1 - first);
        first = i + 1;
    }
    for (std::size_t i = 0; i < pointCount && numbers.empty(); ++i) {
        corners.points.push_back(static_cast<std::uint32_t>(i));
        corners.addFace(i, 1);
    }
    return corners;
}

/// A layer has values for each corner, control point or face, or one for all. It is empty if it does not fit.
Corners::Attribute attributeOf(const Record& layer, const std::string& array, std::size_t width, const Corners& corners,
                               Losses& losses) {
    const std::string name = layer.name.substr(std::string_view("LayerElement").size());
    const auto numbersOf = [&](const std::string& ending) {
        // Programs differ in whether the name is a plural.
        const Record& found = layer.child(array + ending);
        return (found.values.empty() ? layer.child(name + ending) : found).numbers();
    };
    const std::vector<double> numbers = numbersOf("");
    const std::string_view mapping = layer.child("MappingInformationType").text();
    if (numbers.empty() || mapping == "NoMappingInformation") return {};
    const bool isDirect = layer.child("ReferenceInformationType").text() == "Direct";
    const std::vector<double> indices = isDirect ? std::vector<double>() : numbersOf("Index");
    const bool isByPoint = mapping.starts_with("ByVert") || mapping == "ByControlPoint";
    const bool isByCorner = mapping == "ByPolygonVertex";
    const bool isByFace = mapping == "ByPolygon";

    // -1 is for a corner that has no value.
    Corners::Attribute values(corners.points.size(), width == 4 ? Vec4f{1, 1, 1, 1} : Vec4f());
    for (std::size_t face = 0, i = 0; face < corners.faceSizes.size(); ++face) {
        for (const std::size_t end = i + corners.faceSizes[face]; i < end; ++i) {
            const std::size_t corner = corners.faces[i];
            const std::size_t place = isByCorner ? corner : isByPoint ? corners.points[corner] : isByFace ? face : 0;
            const double index = place < indices.size() ? indices[place] : static_cast<double>(place);
            if (index < 0) continue;
            if (!isIndex(index, numbers.size() / width) || (!indices.empty() && place >= indices.size()) ||
                mapping == "ByEdge") {
                losses.add("vertex attributes that do not fit their mesh", 1, name);
                return {};
            }
            const double* n = &numbers[static_cast<std::size_t>(index) * width];
            values[corner] = attributeValueOf({n[0], n[1], width > 2 ? n[2] : 0, width > 3 ? n[3] : 0});
        }
    }
    return values;
}

Corners selectFaces(const Corners& all, const std::vector<std::pair<std::size_t, std::size_t>>& faces) {
    Corners result;
    exchange::Indices sources;
    for (const auto& [first, size] : faces) {
        result.addFace(sources.size(), size);
        for (std::size_t i = 0; i < size; ++i) sources.push_back(all.faces[first + i]);
    }
    const auto select = [&]<class T>(const std::vector<T>& values) {
        return values.empty() ? values
                              : exchange::mapped(sources, [&](std::uint32_t corner) { return values[corner]; });
    };
    result.points = select(all.points);
    for (const auto attribute : {&Corners::normals, &Corners::tangents, &Corners::bitangents})
        result.*attribute = select(all.*attribute);
    result.texCoordSets = exchange::mapped(all.texCoordSets, select);
    result.colorSets = exchange::mapped(all.colorSets, select);
    return result;
}

/// Without a layer of materials, all faces have the node's first.
std::map<std::size_t, Corners> splitByMaterial(Corners all, const Record& layer) {
    const std::vector<double> numbers = layer.child("Materials").numbers();
    const auto materialOf = [&](std::size_t face) -> std::size_t {
        const double number = numbers.empty() ? 0 : numbers[face < numbers.size() ? face : 0];
        return isIndex(number, UINT32_MAX) ? static_cast<std::size_t>(number) : UINT32_MAX;
    };
    std::map<std::size_t, Corners> parts;
    if (layer.child("MappingInformationType").text() == "AllSame" ||
        std::ranges::adjacent_find(numbers, std::not_equal_to()) == numbers.end()) {
        parts.emplace(materialOf(0), std::move(all));
        return parts;
    }
    std::map<std::size_t, std::vector<std::pair<std::size_t, std::size_t>>> faces;
    for (std::size_t face = 0, first = 0; face < all.faceSizes.size(); first += all.faceSizes[face++])
        faces[materialOf(face)].emplace_back(first, all.faceSizes[face]);
    for (const auto& [material, own] : faces) parts.emplace(material, selectFaces(all, own));
    return parts;
}

}  // namespace

Geometry readGeometry(const Record& geometry, ModelAssembler& assembler, Losses& losses) {
    const std::vector<double> n = geometry.child(subclassOf(geometry) == "Line" ? "Points" : "Vertices").numbers();
    std::vector<Vec3d> places(n.size() / 3);
    for (std::size_t i = 0; i < places.size(); ++i) places[i] = {n[3 * i], n[3 * i + 1], n[3 * i + 2]};
    Corners corners = cornersOf(geometry, places.size());
    Geometry result{assembler.controlPointsOf(std::move(places))};
    for (const Record& layer : geometry.children) {
        const auto read = [&](const char* kind, const char* array, std::size_t width) {
            if (layer.name != std::string("LayerElement") + kind) return Corners::Attribute();
            assembler.requireRoomForMesh(corners.points.size(), 1);
            return attributeOf(layer, array, width, corners, losses);
        };
        if (corners.normals.empty()) corners.normals = read("Normal", "Normals", 3);
        if (corners.tangents.empty()) corners.tangents = read("Tangent", "Tangents", 3);
        if (corners.bitangents.empty()) corners.bitangents = read("Binormal", "Binormals", 3);
        if (auto set = read("Color", "Colors", 4); !set.empty()) corners.colorSets.push_back(std::move(set));
        if (auto set = read("UV", "UV", 2); !set.empty()) {
            corners.texCoordSets.push_back(std::move(set));
            result.texCoordSets.push_back(layer.child("Name").text());
        }
    }
    result.byMaterial = splitByMaterial(std::move(corners), geometry.child("LayerElementMaterial"));
    return result;
}

}  // namespace osgserial::assimp::fbx
