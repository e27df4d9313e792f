#pragma once

// What a frame draws, and in which order. A collector fills it, and the painter knows nothing else of the scene.

#include <osgserial/scene/camera.h>

#include <deque>
#include <map>

#include "gl/collecting/lens.h"
#include "gl/collecting/state_tree.h"

namespace osgserial {
struct Geometry;
}

namespace osgserial::gl {

struct DrawItem {
    Matrix modelView;
    const Geometry* geometry = nullptr;
    const State* state = nullptr;
    const Lens* lens = nullptr;
    double depth = 0;  ///< Of its middle.
};

/// Items that are sorted together. Inner bins with negative numbers are drawn before them, and the others after.
struct Bin {
    enum class Order { ByState, BackToFront, FrontToBack, AsCollected };

    Order order = Order::ByState;
    std::vector<std::uint32_t> items = {};  ///< Positions in DrawList::items.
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
    Bin* bin = nullptr;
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
    std::deque<Stage> stages;  ///< The first is the main one, as is the first lens.
    std::deque<Lens> lenses;
    std::deque<Bin> bins;
    std::uint64_t tooSmall = 0;
    std::uint64_t outOfRange = 0;

    /// The bin that a StateSet names, inside `outer`.
    Bin& binFor(const StateSet& set, Bin& outer);
    /// Puts the items of every bin in its order.
    void sort();
};

}  // namespace osgserial::gl
