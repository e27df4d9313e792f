#include <exchange/arrays.h>
#include <exchange/mesh.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <numeric>

namespace osgserial::exchange {

Vec3f unitNormal(const Vec3d& direction) {
    const double length = lengthOf(direction);
    if (std::abs(length - 1) < 4e-4) return inFloats(direction);  // Close enough for any reader, so it keeps its bits.
    return std::isnormal(length) ? inFloats(normalized(direction)) : Vec3f{0, 0, 1};
}

Indices renumberUsedVertices(ModelMesh& mesh, std::size_t vertexCount) {
    const std::array lists{&mesh.points, &mesh.lines, &mesh.triangles};
    Indices used;
    // Thousands of small meshes may share one large array, and must not each pay for a table of it.
    if (16 * (mesh.points.size() + mesh.lines.size() + mesh.triangles.size()) < vertexCount) {
        for (const Indices* list : lists) used.insert(used.end(), list->begin(), list->end());
        std::ranges::sort(used);
        used.erase(std::unique(used.begin(), used.end()), used.end());
        for (Indices* list : lists) {
            for (std::uint32_t& vertex : *list)
                vertex = static_cast<std::uint32_t>(std::ranges::lower_bound(used, vertex) - used.begin());
        }
        return used;
    }
    Indices numbers(vertexCount);
    for (const Indices* list : lists) {
        for (const std::uint32_t vertex : *list) numbers[vertex] = 1;
    }
    for (std::uint32_t vertex = 0; vertex < vertexCount; ++vertex) {
        if (numbers[vertex] == 0) continue;
        numbers[vertex] = static_cast<std::uint32_t>(used.size());
        used.push_back(vertex);
    }
    for (Indices* list : lists) {
        for (std::uint32_t& vertex : *list) vertex = numbers[vertex];
    }
    return used;
}

ModelMesh verticesOf(const ModelMesh& mesh, std::span<const std::uint32_t> sources) {
    const auto select = [&]<class T>(const std::vector<T>& values) {
        if (values.empty()) return values;
        return mapped(sources, [&](std::uint32_t vertex) { return values[vertex]; });
    };
    ModelMesh result;
    result.name = mesh.name;
    result.removedOrigin = mesh.removedOrigin;
    result.positions = select(mesh.positions);
    result.normals = select(mesh.normals);
    result.texCoordSets = mapped(mesh.texCoordSets, select);
    result.colors = select(mesh.colors);
    result.influences = select(mesh.influences);
    for (const MorphTarget& target : mesh.morphTargets)
        result.morphTargets.push_back({target.name, select(target.positions), select(target.normals)});
    for (const CustomAttribute& attribute : mesh.customAttributes)
        result.customAttributes.push_back({attribute.name, selectElements(*attribute.values, sources)});
    return result;
}

void selectVertices(ModelMesh& mesh, std::span<const std::uint32_t> sources) {
    ModelMesh result = verticesOf(mesh, sources);
    result.points = std::move(mesh.points);
    result.lines = std::move(mesh.lines);
    result.triangles = std::move(mesh.triangles);
    mesh = std::move(result);
}

void addFlatNormals(ModelMesh& mesh) {
    Indices sources;
    for (Indices* list : {&mesh.triangles, &mesh.lines, &mesh.points}) {
        const auto first = static_cast<std::uint32_t>(sources.size());
        sources.insert(sources.end(), list->begin(), list->end());
        std::iota(list->begin(), list->end(), first);
    }
    mesh.normals.clear();
    selectVertices(mesh, sources);

    mesh.normals.assign(sources.size(), {0, 0, 1});
    for (std::size_t first = 0; first < mesh.triangles.size(); first += 3) {
        const auto edgeTo = [&](std::size_t i) { return inDoubles(mesh.positions[first + i] - mesh.positions[first]); };
        std::fill_n(&mesh.normals[first], 3, unitNormal(cross(edgeTo(1), edgeTo(2))));
    }
}

void reverseTriangles(ModelMesh& mesh) {
    for (std::size_t i = 0; i < mesh.triangles.size(); i += 3) std::swap(mesh.triangles[i + 1], mesh.triangles[i + 2]);
}

bool areFloats(std::span<const Vec3d> points) {
    return std::ranges::all_of(points, [](const Vec3d& each) { return inDoubles(inFloats(each)) == each; });
}

Vec3d originFor(std::span<const Vec3d> points) {
    if (points.empty()) return {};
    // Points that are floats already lose nothing, but a viewer's arithmetic on them does.
    const double near = areFloats(points) ? 16384 : 256;
    Vec3d origin;
    for (const auto axis : {&Vec3d::x, &Vec3d::y, &Vec3d::z}) {
        const auto [low, high] = std::ranges::minmax(points, {}, axis);
        const double middle = std::round(low.*axis / 2 + high.*axis / 2);
        if (std::abs(middle) > std::max(near, high.*axis - low.*axis)) origin.*axis = middle;
    }
    return origin;
}

Vec3d setPositions(ModelMesh& mesh, std::span<const Vec3d> positions) {
    const Vec3d origin = originFor(positions);
    mesh.positions = mapped(positions, [&](const Vec3d& position) { return inFloats(position - origin); });
    if (origin != Vec3d() && areFloats(positions)) mesh.removedOrigin = origin;
    return origin;
}

std::array<std::int64_t, 3> triangleOf(const PrimitiveRun& run, std::uint64_t number) {
    const std::array<std::int64_t, 3> corners = run.triangle(number);
    if (run.mode == PrimitiveSet::Mode::Polygon) return {corners[1], corners[2], corners[0]};
    if (run.mode == PrimitiveSet::Mode::Quads && run.indices) {
        const std::uint64_t first = number / 2 * 4;
        return {run.vertex(first + number % 2), run.vertex(first + number % 2 + 1), run.vertex(first + 3)};
    }
    if (run.mode != PrimitiveSet::Mode::QuadStrip) return corners;
    const auto at = [&](std::uint64_t corner) { return run.vertex(number / 2 * 2 + corner); };
    return number % 2 == 0 ? std::array{at(0), at(1), at(3)} : std::array{at(2), at(0), at(3)};
}

std::array<std::int64_t, 2> lineOf(const PrimitiveRun& run, std::uint64_t number) {
    using Mode = PrimitiveSet::Mode;
    const std::uint64_t first = run.mode == Mode::Lines                ? 2 * number
                                : run.mode == Mode::LinesAdjacency     ? 4 * number + 1
                                : run.mode == Mode::LineStripAdjacency ? number + 1
                                                                       : number;
    return {run.vertex(first), run.vertex((first + 1) % run.count)};
}

}  // namespace osgserial::exchange
