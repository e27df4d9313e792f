#include "studio.h"

#include <cmath>
#include <numbers>

namespace osgserial::test {

bool Seen::operator==(const Vec4f& expected) const {
    const auto isNear = [&](float Vec4f::*part) { return std::abs(color.*part - expected.*part) < 0.02F; };
    return isNear(&Vec4f::x) && isNear(&Vec4f::y) && isNear(&Vec4f::z);
}

std::ostream& operator<<(std::ostream& out, const Seen& seen) {
    return out << seen.color.x << ' ' << seen.color.y << ' ' << seen.color.z << ' ' << seen.color.w;
}

Seen Shot::pixel(int column, int row) const {
    const int position = row * picture.image->width + column;
    const auto part = [&](std::size_t i) {
        return static_cast<float>(picture.image->data.at(static_cast<std::size_t>(position) * 4 + i)) / 255;
    };
    return {{part(0), part(1), part(2), part(3)}};
}

Seen Shot::at(double x, double y) const {
    return pixel(static_cast<int>((x + 2) / 4 * picture.image->width),
                 static_cast<int>((y + 2) / 4 * picture.image->height));
}

int Shot::covered() const {
    int count = 0;
    for (int row = 0; row < picture.image->height; ++row) {
        for (int column = 0; column < picture.image->width; ++column) count += pixel(column, row) == backdrop ? 0 : 1;
    }
    return count;
}

Studio::Studio()
    : view{.eye = {0, 0, 10}, .center = {}, .up = {0, 1, 0}, .fieldOfView = std::atan(0.2) * 360 / std::numbers::pi} {}

Canvas& sharedCanvas() {
    static auto* const canvas = new Canvas;
    return *canvas;
}

Shot Studio::shoot(const Ref<Object>& scene) const {
    Canvas& canvas = sharedCanvas();
    Warnings warnings;
    canvas.show({.root = scene, .registry = &standardRegistry(), .folder = folder, .onWarning = warnings.collector()});
    const Picture picture = canvas.draw(view, settings, 1);
    const bool secondFrameIsTheSame = canvas.draw(view, settings, 1).image->data == picture.image->data;
    CHECK(secondFrameIsTheSame);
    return {picture, warnings.lines};
}

Ref<Geometry> unlitMesh(PrimitiveSet::Mode mode, std::vector<Vec3f> points, const Vec4f& color) {
    const auto all = make<DrawArrays>();
    all->mode = mode;
    all->count = static_cast<std::int32_t>(points.size());
    auto mesh = make<Geometry>();
    mesh->vertexArray = make<Vec3Array>(std::move(points));
    mesh->colorArray = make<Vec4Array>(std::vector{color}, Array::Binding::Overall);
    mesh->primitiveSets = {all};
    setMode(*mesh, GlEnum::Lighting, StateFlags::off);
    return mesh;
}

Ref<Geometry> square(const Vec4f& color, const Vec3f& center) {
    const std::vector<Vec2f> corners{{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    std::vector<Vec3f> points;
    points.reserve(corners.size());
    for (const Vec2f& at : corners) points.push_back({center.x + at.x - 0.5F, center.y + at.y - 0.5F, center.z});
    Ref<Geometry> mesh = unlitMesh(PrimitiveSet::Mode::TriangleFan, points, color);
    mesh->texCoordArrays.assign(2, make<Vec2Array>(corners));
    return mesh;
}

Ref<MatrixTransform> movedBy(const Matrix& matrix, Ref<Node> child) {
    auto transform = holding<MatrixTransform>({std::move(child)});
    transform->matrix = matrix;
    return transform;
}

StateSet& stateOf(Node& node) {
    if (!node.stateSet) node.stateSet = make<StateSet>();
    return *node.stateSet;
}

void setMode(Node& node, GlEnum mode, std::uint32_t flags) {
    std::erase_if(stateOf(node).modes, [&](const StateSet::ModeEntry& entry) { return entry.mode == mode; });
    stateOf(node).modes.push_back({mode, flags});
}

void putInBin(Node& node, int number, const std::string& name) {
    stateOf(node).renderBinMode = StateSet::RenderBinMode::Use;
    stateOf(node).binNumber = number;
    stateOf(node).binName = name;
}

Ref<Image> stripes(const std::vector<Vec4f>& colors) {
    auto image = make<Image>();
    image->width = static_cast<std::int32_t>(colors.size());
    image->height = image->depth = 1;
    image->pixelFormat = image->internalTextureFormat = GlEnum::Rgba;
    image->dataType = GlEnum::UnsignedByte;
    for (const Vec4f& color : colors) {
        for (const float part : {color.x, color.y, color.z, color.w})
            image->data.push_back(static_cast<std::uint8_t>(part * 255));
    }
    return image;
}

}  // namespace osgserial::test
