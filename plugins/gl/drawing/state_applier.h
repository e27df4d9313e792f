#pragma once

#include "collecting/draw_list.h"
#include "drawing/resources.h"

namespace osgserial::gl {

/// Takes OpenGL from one State to the next, by their differences.
class StateApplier {
public:
    explicit StateApplier(Resources& resources) : resources_(resources) {}

    /// Lights, clip planes and TexGens take their place from the current model-view matrix.
    void apply(const State& state);
    /// Goes back to no state at all.
    void reset() { apply(nothing_); }

    /// These then hold wherever no StateSet has one with the same key. Of two with one key, the later counts.
    void place(const std::vector<PlacedAttribute>& attributes);

    /// Makes a texture unit the active one.
    void activate(std::uint32_t unit);

private:
    void applyPlaced(const PlacedAttribute& placed, const State& state);

    Resources& resources_;
    const State nothing_{};
    const State* current_ = &nothing_;
    std::uint32_t activeUnit_ = 0;
    std::map<StateKey, PlacedAttribute> placed_;
};

}  // namespace osgserial::gl
