#pragma once

#include "fbx/objects.h"
#include "imported_mesh.h"
#include "model_assembler.h"

namespace osgserial::assimp::fbx {

struct Geometry {
    ControlPoints points;
    std::vector<std::string_view> texCoordSets = {};  ///< Their names.
    std::map<std::size_t, Corners> byMaterial = {};   ///< By its position among those of a node.
};

/// A mesh or a line. One without faces is a cloud of points. Throws Error.
Geometry readGeometry(const Record& geometry, ModelAssembler& assembler, Losses& losses);

}  // namespace osgserial::assimp::fbx
