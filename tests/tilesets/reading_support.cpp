#include "reading_support.h"

#include <osgserial/assets/survey.h>
#include <osgserial/core/text.h>
#include <osgserial/math/matrices.h>
#include <osgserial/meaning/primitives.h>
#include <osgserial/scene/lod.h>
#include <osgserial/spatial/pager.h>
#include <osgserial/spatial/shown.h>
#include <osgserial/spatial/transforms.h>

#include <algorithm>
#include <cmath>

namespace osgserial::test {
namespace {

struct PagedWalk {
    void visit(const Ref<Node>& node, const Page* page, const Matrix& toWorld) {
        if (const auto levels = as<PagedLOD>(node)) {
            for (const Pager::Level& level : pager.levelsOf({levels.get(), page}, pixels))
                level.page != nullptr ? visit(level.page->content, level.page, toWorld)
                                      : visit(levels->children[level.child], page, toWorld);
        } else if (const auto group = as<Group>(node)) {
            for (const Ref<Node>& child : group->children) visit(child, page, localMatrixOf(*group) * toWorld);
        } else {
            for (const Vec3d& corner : firstCornersOf(node)) corners.push_back(transformPoint(corner, toWorld));
        }
    }

    Pager& pager;
    double pixels;
    std::vector<Vec3d> corners = {};
};

}  // namespace

std::string triangleGlb(const Vec3d& corner) {
    const auto vertex = [&](double x, double y) {
        return "v " + std::to_string(corner.x + x) + " " + std::to_string(corner.y + y) + " " +
               std::to_string(corner.z) + "\n";
    };
    const Document model = parse(vertex(0, 0) + vertex(4, 0) + vertex(0, 4) + "f 1 2 3\n", {.keepsAxes = true});
    WriteOptions options;
    options.keepsAxes = true;
    return save(model, "glb", options);
}

std::string littleEndian(std::size_t number, std::size_t bytes) {
    std::string text;
    for (; text.size() < bytes; number >>= 8) text += static_cast<char>(number & 255);
    return text;
}

std::string b3dmOf(const std::string& glb, const std::string& features, const std::string& binary,
                   const std::string& batches) {
    const std::string body = features + binary + batches + glb;
    return "b3dm" + littleEndian(1) + littleEndian(28 + body.size()) + littleEndian(features.size()) +
           littleEndian(binary.size()) + littleEndian(batches.size()) + littleEndian(0) + body;
}

std::string tileJson(const std::string& uri, const std::vector<std::string>& children, const std::string& members) {
    // With an error of 10, such a tile is refined from 320 pixels on.
    return "{" + members +
           (contains(members, "boundingVolume") ? "" : R"("boundingVolume": {"sphere": [0, 0, 0, 100]},)") +
           (contains(members, "geometricError") ? "" : R"("geometricError": 10,)") +
           (uri.empty() ? "" : R"("content": {"uri": ")" + uri + R"("},)") + R"("children": [)" + join(children, ",") +
           "]}";
}

void writeNumberedModels(const TemporaryFolder& folder, int count) {
    for (int i = 0; i < count; ++i) folder.write(std::to_string(i) + ".glb", triangleGlb({1.0 * i, 0, 0}));
}

std::filesystem::path writeTileset(const TemporaryFolder& folder, const std::string& root, const std::string& name,
                                   const std::string& asset) {
    return folder.write(name,
                        R"({"asset": {)" + asset + R"("version": "1.1"}, "geometricError": 99, "root": )" + root + "}");
}

std::vector<Vec3d> firstCornersOf(const Ref<Object>& root) {
    std::vector<Vec3d> corners;
    forEachShown(root, {}, [&](const Shown& item) {
        corners.push_back(transformPoint(VertexPositions(item.geometry).find(0).value(), item.toWorld));
    });
    return corners;
}

Document finestLevelOf(const std::filesystem::path& input, ConvertOptions options) {
    options.write.format = "osgb";
    options.level = options.level.value_or(edit::finestLevel);
    Bytes file;
    return convertFile(standardRegistry(), input, file, options);
}

std::vector<int> modelsShownAt(const std::filesystem::path& input, double pixels, Warnings* warnings) {
    const ReadOptions options{.onWarning = warnings != nullptr ? warnings->collector() : nullptr};
    const Document scene = openScene(standardRegistry(), input, options);
    Pager pager(standardRegistry(), pagerOptionsFor(standardRegistry(), scene, options));
    while (true) {
        PagedWalk walk{pager, pixels};
        walk.visit(as<Node>(scene.root), nullptr, {});
        if (!pager.wait()) return numbersOf(walk.corners);
    }
}

std::vector<int> numbersOf(const std::vector<Vec3d>& corners) {
    std::vector<int> numbers;
    numbers.reserve(corners.size());
    for (const Vec3d& corner : corners) numbers.push_back(static_cast<int>(std::lround(corner.x)));
    std::ranges::sort(numbers);
    return numbers;
}

}  // namespace osgserial::test
