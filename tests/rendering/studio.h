#pragma once

// Small scenes, and what colour they leave at a place. The camera is at z = 10 and looks down, with y up; at z = 0 the
// picture spans -2 to 2 each way.

#include <osgserial/scene/geometry.h>
#include <osgserial/scene/state_set.h>
#include <osgserial/scene/transform.h>

#include <ostream>

#include <osgserial/rendering/canvas.h>
#include "support/scenes.h"

namespace osgserial::test {

constexpr Vec4f red{1, 0, 0, 1}, green{0, 1, 0, 1}, blue{0, 0, 1, 1}, white{1, 1, 1, 1}, black{0, 0, 0, 1};
constexpr Vec4f backdrop{0.2F, 0.2F, 0.4F, 1};

/// Equal to a colour that is within a fiftieth in red, green and blue.
struct Seen {
    Vec4f color;
    bool operator==(const Vec4f& expected) const;
};
std::ostream& operator<<(std::ostream& out, const Seen& seen);

struct Shot {
    Picture picture;
    std::vector<std::string> warnings = {};

    Seen at(double x, double y) const;
    Seen pixel(int column, int row) const;
    /// The pixels that are not the backdrop.
    int covered() const;
};

/// Starting OpenGL takes longer than most tests.
Canvas& sharedCanvas();

struct Studio {
    Studio();

    /// Draws two frames, which must be the same.
    Shot shoot(const Ref<Object>& scene) const;

    View view;
    FrameSettings settings{.width = 64, .height = 64};
    std::filesystem::path folder;
};

inline Shot shoot(const Ref<Object>& scene) { return Studio().shoot(scene); }

Ref<Geometry> unlitMesh(PrimitiveSet::Mode mode, std::vector<Vec3f> points, const Vec4f& color = white);
/// Unlit, facing the camera, with sides of 1 and texture coordinates.
Ref<Geometry> square(const Vec4f& color, const Vec3f& center = {});

template <class Parent = Group>
Ref<Parent> holding(const std::vector<Ref<Node>>& children) {
    auto parent = make<Parent>();
    parent->children = children;
    return parent;
}

Ref<MatrixTransform> movedBy(const Matrix& matrix, Ref<Node> child);

StateSet& stateOf(Node& node);
void setMode(Node& node, GlEnum mode, std::uint32_t flags = StateFlags::on);

template <class Attribute>
Attribute& attach(Node& node, std::uint32_t flags = StateFlags::off) {
    const auto attribute = make<Attribute>();
    stateOf(node).attributes.push_back({attribute, flags});
    return *attribute;
}

/// With the modes switched on for that unit.
template <class Attribute>
Attribute& attachToUnit(Node& node, std::size_t unit, const std::vector<GlEnum>& modes = {}) {
    const auto attribute = make<Attribute>();
    StateSet& state = stateOf(node);
    state.textureAttributes.resize(std::max(state.textureAttributes.size(), unit + 1));
    state.textureModes.resize(state.textureAttributes.size());
    state.textureAttributes[unit].push_back({attribute});
    for (const GlEnum mode : modes) state.textureModes[unit].push_back({mode});
    return *attribute;
}

void putInBin(Node& node, int number, const std::string& name = "RenderBin");

/// One row of pixels.
Ref<Image> stripes(const std::vector<Vec4f>& colors);

}  // namespace osgserial::test
