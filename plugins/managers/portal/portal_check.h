#pragma once

#include <osgserial/inspect/check.h>

namespace osgserial::portal {

/// Finds portals whose zones or twins are not there, and figures that enclose nothing.
class PortalCheck final : public SceneCheck {
public:
    void check(CheckContext& context) const override;
};

}  // namespace osgserial::portal
