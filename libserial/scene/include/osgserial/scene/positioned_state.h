#pragma once

// Nodes that give a place in the scene to state that has coordinates.

#include <osgserial/scene/node.h>
#include <osgserial/scene/reference_frame.h>

#include <cstdint>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

struct ClipPlane;
struct Light;
struct TexGen;

/// Places a light. It shines wherever its mode is on, not only on the children.
struct LightSource : Group {
    LightSource() { cullingActive = false; }

    Ref<Light> light;
    ReferenceFrame referenceFrame = ReferenceFrame::Relative;
};

/// Places clip planes.
struct ClipNode : Group {
    std::vector<Ref<ClipPlane>> clipPlanes;
    ReferenceFrame referenceFrame = ReferenceFrame::Relative;
};

/// Places the planes that generate the texture coordinates of one unit.
struct TexGenNode : Group {
    TexGenNode() { cullingActive = false; }

    std::uint32_t textureUnit = 0;
    Ref<TexGen> texGen;
    ReferenceFrame referenceFrame = ReferenceFrame::Relative;
};

}  // namespace osgserial
#pragma GCC visibility pop
