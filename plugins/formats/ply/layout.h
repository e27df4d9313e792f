#pragma once

// Which properties a model needs in a file, where all meshes share one list of vertices.

#include <exchange/flattening.h>
#include <osgserial/meaning/array_view.h>

namespace osgserial::ply {

struct Layout {
    /// A custom attribute, with a property for each of its components.
    struct Custom {
        std::string name;
        NumberType type = NumberType::Float;
        std::size_t width = 1;
    };

    Layout(const exchange::Model& model, const exchange::Flattening& flat);

    /// The lines of the header for the vertices' properties.
    std::string vertexProperties() const;

    /// For each of `customs`. What the mesh lacks has a width of 0.
    std::vector<ArrayView> customValuesOf(const exchange::ModelMesh& mesh) const;

    bool hasDoubles = false;
    bool hasNormals = false;
    bool hasColors = false;
    bool hasAlpha = false;
    std::size_t texCoordSets = 0;
    std::vector<Custom> customs;
    std::map<std::string, std::size_t> customsByName;
};

/// The mesh's own colour there, times the material's. Alpha counts only if the material uses it.
Vec4f colorAt(const exchange::ModelMesh& mesh, std::size_t vertex, const exchange::ModelMaterial& material);

}  // namespace osgserial::ply
