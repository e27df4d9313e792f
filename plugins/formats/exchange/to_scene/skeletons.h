#pragma once

#include <map>

#include <exchange/model.h>

namespace osgserial::exchange {

/// A bone has one inverse bind matrix. A mesh whose matrices all differ from those by one factor gets that worked into
/// its vertices, and any other difference gets a child node as its joint. Returns the matrices by node.
std::map<std::size_t, Matrix> bindEachNodeOnce(Model& model);

/// For each node, whether it must be a bone: OpenSceneGraph needs every node between a skeleton and a joint to be one.
/// A node that is none, and has one as a child, is a skeleton. It is the same for all joints of a mesh.
std::vector<bool> findBones(const Model& model);

}  // namespace osgserial::exchange
