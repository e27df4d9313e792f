#pragma once

// Meshes that change shape: skinned to bones, or blended between morph targets.

#include <osgserial/scene/geometry.h>
#include <osgserial/scene/shader.h>
#include <osgserial/scene/transform.h>

#include <cstdint>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial::animation {

/// The root of a tree of bones, and of the meshes that they move.
struct Skeleton : MatrixTransform {};

struct Bone : MatrixTransform {
    Matrix inverseBindMatrix;      ///< From the skeleton's space to the bone's, in the pose that meshes were bound in.
    Matrix matrixInSkeletonSpace;  ///< From the bone's space to the skeleton's, in the current pose.
};

/// How skinning is computed.
struct RigTransform : Object {};
struct RigTransformSoftware : RigTransform {};

struct RigTransformHardware : RigTransform {
    Ref<Shader> shader;
    std::uint32_t firstVertexAttribute = 11;  ///< Bone indices and weights take the locations from this one on.
};

struct RigComputeBoundingBoxCallback : ComputeBoundingBoxCallback {};

/// A skinned mesh. Its own arrays, if it has any, hold the pose that it was saved in.
struct RigGeometry : Geometry {
    struct VertexWeight {
        std::uint32_t vertex = 0;
        float weight = 0;
        bool operator==(const VertexWeight&) const = default;
    };

    /// The vertices that one bone moves.
    struct Influence {
        std::string boneName;
        std::vector<VertexWeight> weights;
        bool operator==(const Influence&) const = default;
    };

    RigGeometry() {
        dataVariance = DataVariance::Dynamic;
        supportsDisplayList = false;
        useVertexBufferObjects = true;
    }

    std::vector<Influence> influences;
    Ref<Geometry> sourceGeometry;  ///< The mesh in its bind pose.
    Ref<RigTransform> rigTransform;
};

/// How morphing is computed.
struct MorphTransform : Object {};
struct MorphTransformSoftware : MorphTransform {};

struct MorphTransformHardware : MorphTransform {
    Ref<Shader> shader;
    std::uint32_t reservedTextureUnit = 7;  ///< The first of the units that carry the targets.
};

/// A mesh that is a weighted sum of others.
struct MorphGeometry : Geometry {
    enum class Method {
        Normalized = 0,  ///< Targets are whole shapes; the source gets the weight that they leave of 1.
        Relative = 1,    ///< Targets are offsets, added to the source.
    };

    struct Target {
        Ref<Geometry> geometry;
        float weight = 1;
        bool operator==(const Target&) const = default;
    };

    MorphGeometry() {
        useDisplayList = false;
        useVertexBufferObjects = true;
    }

    Method method = Method::Normalized;
    std::vector<Target> targets;
    bool morphNormals = true;
    Ref<Array> sourceVertices;  ///< A Vec3Array: the mesh before morphing. If null, that is vertexArray.
    Ref<Array> sourceNormals;   ///< Likewise for normalArray.
    Ref<MorphTransform> morphTransform;
};

}  // namespace osgserial::animation
#pragma GCC visibility pop
