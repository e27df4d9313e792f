#pragma once

// What a frame draws, and in which order. A collector fills it, and the painter knows nothing else of the scene.

#include <osgserial/scene/camera.h>

#include <deque>
#include <map>

#include "collecting/frustum.h"
#include "collecting/state_tree.h"

namespace osgserial {
struct Geometry;
}

namespace osgserial::gl {

struct DrawItem {
    Matrix modelView;
    const Geometry* geometry = nullptr;
    const State* state = nullptr;
    const Frustum* frustum = nullptr;
    double depth = 0;  ///< Of its middle.
};

/// The shadows that one light casts. Places and lengths are in the eye's coordinates.
struct Shadows {
    static constexpr std::size_t mostMaps = 6;
    static constexpr double usableShare = 0.95;  ///< Of a map's width. The rest is for blurring.

    std::uint32_t receiverMask = UINT32_MAX;
    Ref<Texture> depths = {};  ///< An array with a layer for each map.
    int mapSize = 0;
    std::vector<Matrix> maps = {};  ///< Their projections. The first that holds a point counts.
    Vec4d light = {};
    Vec3d spotAxis = {};
    double spotCosine = -1;
    double brightness = 0.5;  ///< The share of its colour that a surface keeps in shadow.
    double blur = 0;          ///< A radius.
};

/// An item that is drawn once more, to darken it where it lies in shadow.
struct Shade {
    std::uint32_t item = 0;
    const State* state = nullptr;  ///< From StateTree::shading().
    const Shadows* shadows = nullptr;
};

/// Items that are sorted together. Inner bins with negative numbers are drawn before them, and the others after.
struct Bin {
    using Order = RenderBin::Order;

    Order order = Order::ByState;
    std::vector<std::uint32_t> items = {};  ///< Positions in DrawList::items.
    std::vector<Shade> shades = {};         ///< These follow the items.
    std::map<std::int32_t, Bin*> inner = {};
    int nesting = 0;
};

/// A light, clip plane or TexGen that a node has placed for a whole stage.
struct PlacedAttribute {
    const StateAttribute* attribute = nullptr;
    std::uint32_t unit = 0;
    Matrix modelView;
};

/// A clearing of the framebuffer, and what is then drawn.
struct Stage {
    enum class Purpose { View, ShadowMap, Impostor };

    Purpose purpose = Purpose::View;
    const Stage* outer = nullptr;
    Bin* bin = nullptr;
    std::vector<Camera::Attachment> attachments = {};  ///< Without any, it draws into the caller's framebuffer.
    WindowArea<double> viewport;
    std::uint32_t clearMask = ClearBits::color | ClearBits::depth | ClearBits::stencil;
    Vec4f clearColor = {};
    double clearDepth = 1;
    std::int32_t clearStencil = 0;
    std::vector<PlacedAttribute> placed = {};
    Matrix fromOuterEye = {};  ///< Brings what the stage around it has placed into its own view.
    std::multimap<std::int32_t, Stage*> before = {};
    std::multimap<std::int32_t, Stage*> after = {};
};

struct DrawList {
    std::vector<DrawItem> items;
    std::deque<Stage> stages;  ///< The first is the main one, as is the first frustum.
    std::deque<Frustum> frustums;
    std::deque<Bin> bins;
    std::deque<Shadows> shadows;
    std::uint64_t impostors = 0;
    std::uint64_t impostorRedraws = 0;
    std::uint64_t tooSmall = 0;
    std::uint64_t outOfRange = 0;

    /// The one with that number inside `outer`.
    Bin& binFor(const RenderBin& named, Bin& outer);
    /// Puts the items of every bin in its order.
    void sort();
};

}  // namespace osgserial::gl
