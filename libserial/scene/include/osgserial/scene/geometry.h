#pragma once

#include <osgserial/scene/array.h>
#include <osgserial/scene/drawable.h>
#include <osgserial/scene/primitive_set.h>

#include <cstdint>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// A mesh: arrays of vertex attributes, and the primitives that index them.
struct Geometry : Drawable {
    enum class Attribute { Vertex, Normal, Color, SecondaryColor, FogCoord, TexCoord, VertexAttrib };

    /// Before file version 112 the binding belongs to each use of an array, and a use can have indices of its own.
    struct OldStyleUse {
        Attribute attribute = Attribute::Vertex;
        std::uint32_t unit = 0;  ///< The position in texCoordArrays or vertexAttribArrays.
        Ref<Array> indices;
        Array::Binding binding = Array::Binding::Off;
        std::int32_t normalize = 0;
    };

    std::vector<Ref<PrimitiveSet>> primitiveSets;
    Ref<Array> vertexArray;
    Ref<Array> normalArray;
    Ref<Array> colorArray;
    Ref<Array> secondaryColorArray;
    Ref<Array> fogCoordArray;
    std::vector<Ref<Array>> texCoordArrays;      ///< By texture unit; null for a gap.
    std::vector<Ref<Array>> vertexAttribArrays;  ///< By attribute location; null for a gap.

    /// Only the uses that their array does not describe by itself. They take precedence over it.
    std::vector<OldStyleUse> oldStyleUses;
    bool fastPathHint = false;  ///< Before file version 112; no longer has an effect.
};

}  // namespace osgserial
#pragma GCC visibility pop
