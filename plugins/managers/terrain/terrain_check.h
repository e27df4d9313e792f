#pragma once

#include <osgserial/inspect/check.h>

namespace osgserial::land {

/// Finds the worlds and tiles that could not be drawn.
class TerrainCheck final : public SceneCheck {
public:
    void check(CheckContext& context) const override;
};

}  // namespace osgserial::land
