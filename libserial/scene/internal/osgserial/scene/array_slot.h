#pragma once

#include <osgserial/scene/geometry.h>

#pragma GCC visibility push(default)
namespace osgserial {

/// The member that holds an attribute. A list of units that is too short grows.
inline Ref<Array>& arraySlot(Geometry& geometry, Geometry::Attribute attribute, std::uint32_t unit) {
    using Attribute = Geometry::Attribute;
    switch (attribute) {
        case Attribute::Vertex: return geometry.vertexArray;
        case Attribute::Normal: return geometry.normalArray;
        case Attribute::Color: return geometry.colorArray;
        case Attribute::SecondaryColor: return geometry.secondaryColorArray;
        case Attribute::FogCoord: return geometry.fogCoordArray;
        default: break;
    }
    auto& arrays = attribute == Attribute::TexCoord ? geometry.texCoordArrays : geometry.vertexAttribArrays;
    if (arrays.size() <= unit) arrays.resize(unit + std::size_t{1});
    return arrays[unit];
}

}  // namespace osgserial
#pragma GCC visibility pop
