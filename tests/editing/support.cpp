#include "support.h"

#include <osgserial/meaning/primitives.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>
#include <osgserial/spatial/visitor.h>

namespace osgserial::test {
namespace {

class InstanceLister final : public NodeVisitor {
public:
    explicit InstanceLister(const Ref<Node>& root) {
        sharing = Sharing::EveryPath;
        traverse(root);
    }

    std::vector<Vec3d> corners;
    std::string names;

private:
    bool enter(Node& node) override {
        const auto* mesh = dynamic_cast<const Geometry*>(&node);
        if (mesh == nullptr) return true;
        names += (names.empty() ? "" : " ") + mesh->name;
        Matrix matrix;
        for (const Ref<Node>& above : path()) matrix = localMatrixOf(*above) * matrix;
        const VertexPositions positions(*mesh);
        for (const PrimitiveRun& run : runsOf(*mesh)) {
            for (std::uint64_t triangle = 0; triangle < run.triangleCount(); ++triangle) {
                for (const std::int64_t vertex : run.triangle(triangle))
                    corners.push_back(transformPoint(positions.find(vertex).value(), matrix));
            }
        }
        return true;
    }
};

}  // namespace

Edited converted(const TemporaryFolder& folder, const std::string& arguments) {
    const std::string warnings = warningsOf(folder, "osgserial convert --verify " + arguments + " out.osgb");
    return {readNode(folder / "out.osgb"), warnings};
}

Edited edited(const Ref<Node>& scene, const std::string& options) {
    const TemporaryFolder folder;
    store(folder, "in.osgb", scene);
    return converted(folder, options + " in.osgb");
}

void store(const TemporaryFolder& folder, const std::string& name, const Ref<Object>& root) {
    std::filesystem::create_directories((folder / name).parent_path());
    write(root, folder / name);
}

std::vector<Vec3d> worldCorners(const Ref<Node>& root) { return InstanceLister(root).corners; }
std::string meshNames(const Ref<Node>& root) { return InstanceLister(root).names; }

bool areClose(const std::vector<Vec3d>& left, const std::vector<Vec3d>& right, double tolerance) {
    return std::ranges::equal(left, right,
                              [&](const Vec3d& a, const Vec3d& b) { return lengthOf(a - b) <= tolerance; });
}

Ref<Geometry> meshCalled(const std::string& name) {
    auto mesh = triangleMesh();
    mesh->name = name;
    return mesh;
}

Ref<Geometry> hillMesh(int size) {
    std::vector<Vec3f> points;
    std::vector<std::uint32_t> corners;
    const auto side = static_cast<std::uint32_t>(size + 1);
    for (std::uint32_t vertex = 0; vertex < side * side; ++vertex) {
        const std::uint32_t row = vertex / side;
        const auto x = static_cast<float>(vertex % side);
        const auto y = static_cast<float>(row);
        points.push_back({x, y, std::sin(x / 8) * std::sin(y / 8)});
        if (vertex % side > 0 && row > 0)
            corners.insert(corners.end(), {vertex - side - 1, vertex - side, vertex, vertex - 1});
    }
    auto mesh = make<Geometry>();
    mesh->vertexArray = make<Vec3Array>(points);
    mesh->primitiveSets = {make<DrawElementsUInt>(PrimitiveSet::Mode::Quads, corners)};
    return mesh;
}

Ref<PagedLOD> pagedLevels(const std::vector<std::string>& coarseToFine) {
    auto paged = make<PagedLOD>();
    paged->rangeMode = LOD::RangeMode::PixelSizeOnScreen;
    for (const std::string& name : coarseToFine) {
        const float start = 100 * static_cast<float>(paged->ranges.size());
        paged->ranges.push_back({start, &name == &coarseToFine.back() ? 1e30F : start + 100});
        paged->priorities.emplace_back();
        paged->fileNames.push_back(name.ends_with(".osgb") ? name : "");
        if (paged->fileNames.back().empty()) paged->children.push_back(meshCalled(name));
    }
    return paged;
}

Ref<Image> gradientImage(int width, int height, int channels, std::uint8_t alpha) {
    auto image = pixelsCalled("gradient.png");
    image->width = width;
    image->height = height;
    image->packing = 1;
    image->internalTextureFormat = image->pixelFormat = channels == 3 ? GlEnum::Rgb : GlEnum::Rgba;
    image->data.clear();
    for (int pixel = 0; pixel < width * height; ++pixel) {
        const Bytes colour{static_cast<std::uint8_t>(pixel % width * 255 / width),
                           static_cast<std::uint8_t>(pixel / width * 255 / height), 0, alpha};
        image->data.insert(image->data.end(), colour.begin(), colour.begin() + channels);
    }
    return image;
}

}  // namespace osgserial::test
