#pragma once

// The grouping nodes of simulation databases.

#include <osgserial/core/gl_enum.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/transform.h>

#include <cstdint>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial::sim {

/// A joint with limited degrees of freedom. Rotations are heading, pitch and roll, in radians.
struct DofTransform : Transform {
    /// The order in which heading, pitch and roll are multiplied.
    enum class RotationOrder { Prh = 0, Phr = 1, Hpr = 2, Hrp = 3, Rph = 4, Rhp = 5 };

    Vec3f minimumRotation;
    Vec3f maximumRotation;
    Vec3f rotation;
    Vec3f rotationIncrement;
    Vec3f minimumTranslation;
    Vec3f maximumTranslation;
    Vec3f translation;
    Vec3f translationIncrement;
    Vec3f minimumScale;
    Vec3f maximumScale;
    Vec3f scale;  ///< Starts at zero, as in OpenSceneGraph.
    Vec3f scaleIncrement;
    Matrix putMatrix;                   ///< From the node's coordinates to those in which the joint moves.
    std::uint32_t limitationFlags = 0;  ///< Which limits apply; the flags of an OpenFlight degree-of-freedom record.
    bool animationOn = false;           ///< Whether the increments are applied as time passes.
    RotationOrder rotationOrder = RotationOrder::Prh;
};

/// A level of detail that may be replaced by a picture of itself.
struct Impostor : LOD {
    float threshold = -1;  ///< The distance beyond which the picture is used.
};

/// A switch with several settings, of which one is in force.
struct MultiSwitch : Group {
    bool newChildDefaultValue = true;
    std::uint32_t activeSwitchSet = 0;          ///< An index into `switchSets`.
    std::vector<std::vector<bool>> switchSets;  ///< Each says, child by child, whether it is shown.
    std::vector<std::string> switchSetNames;    ///< Files of OpenSceneGraph 3.6 and older have no place for these.
};

/// Drapes a picture of another subgraph over its children.
struct OverlayNode : Group {
    enum class Technique {
        ObjectDependentOrthographic = 0,
        ViewDependentOrthographic = 1,
        ViewDependentPerspective = 2,
    };

    Technique technique = Technique::ObjectDependentOrthographic;
    Ref<Node> overlay;
    GlEnum textureEnvironmentMode = GlEnum{0x2101};  ///< GL_DECAL
    std::uint32_t textureUnit = 1;
    std::uint32_t textureSizeHint = 1024;
    Vec4f clearColor;
    bool continuousUpdate = false;  ///< Whether the picture is drawn again in every frame.
    double baseHeight = -100;
};

/// Shows its children only while the eye is inside a volume.
struct VisibilityGroup : Group {
    Ref<Node> visibilityVolume;
    std::uint32_t volumeIntersectionMask = 0xFFFFFFFF;  ///< The node mask with which the volume is tested.
    float segmentLength = 0;                            ///< Of the test ray; 0 takes it from the volume's size.
};

}  // namespace osgserial::sim
#pragma GCC visibility pop
