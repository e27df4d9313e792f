#pragma once

// The classes of each source in this folder, and the parts that several of them share.

#include <osgserial/scene/geometry.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/state_set.h>
#include <osgserial/scene/transform.h>

#include "class_table.h"

namespace osgserial::legacy {

using Family = std::span<const LegacyClass>;

Family nodeClasses();
Family transformClasses();
Family selectorClasses();
Family drawableClasses();
Family stateSetClasses();
Family attributeClasses();
Family textureClasses();
Family shaderClasses();
Family textClasses();
Family particleSystemClasses();
Family particlePartClasses();
Family animationClasses();
Family simClasses();
Family effectClasses();
Family textureControlClasses();
Family terrainClasses();

// Each of these includes the fields of its bases, but never a group's children.
void objectFields(Fields& io, Object& object);
void nodeFields(Fields& io, Node& node);
void callbackFields(Fields& io, Callback& callback);
void transformFields(Fields& io, Transform& transform);
void lodFields(Fields& io, LOD& lod);
void drawableFields(Fields& io, Drawable& drawable);
void attributeFields(Fields& io, StateAttribute& attribute);

void childFields(Fields& io, Group& group);
void geodeFields(Fields& io, Geode& geode);
/// Without the fields of a node.
void coordinateSystemOf(Fields& io, CoordinateSystemNode& node);
/// Only the primitive sets and the arrays.
void meshFields(Fields& io, Geometry& geometry);

/// A group of a class with these `fields`.
template <auto fields>
constexpr auto withChildren = [](Fields& io, auto& group) {
    fields(io, group);
    childFields(io, group);
};

inline constexpr auto relativeOrAbsolute =
    sequence(ReferenceFrame::Relative, "RELATIVE", "ABSOLUTE") +
    sequence(ReferenceFrame::Relative, "RELATIVE_TO_PARENTS", "RELATIVE_TO_ABSOLUTE");

inline constexpr auto filterModes = sequence(GlEnum::Nearest, "NEAREST", "LINEAR") +
                                    sequence(GlEnum::Linear, "ANISOTROPIC") +
                                    sequence(GlEnum::NearestMipmapNearest, "NEAREST_MIPMAP_NEAREST",
                                             "LINEAR_MIPMAP_NEAREST", "NEAREST_MIPMAP_LINEAR", "LINEAR_MIPMAP_LINEAR");

// OpenSceneGraph once misspelled the strip with adjacency.
inline constexpr auto primitiveModes =
    sequence(PrimitiveSet::Mode::Points, "POINTS", "LINES", "LINE_LOOP", "LINE_STRIP", "TRIANGLES", "TRIANGLE_STRIP",
             "TRIANGLE_FAN", "QUADS", "QUAD_STRIP", "POLYGON", "LINES_ADJACENCY", "LINE_STRIP_ADJACENCY",
             "TRIANGLES_ADJACENCY", "TRIANGLE_STRIP_ADJACENCY", "PATCHES") +
    sequence(PrimitiveSet::Mode::TriangleStripAdjacency, "TRIANGLE_STRIP_ADJECENCY");

}  // namespace osgserial::legacy
