#pragma once

// The nodes by which OpenSceneGraph pages the coarser levels of an index.

#include <osgserial/scene/node.h>

#include <string>

namespace osgserial::overview {

/// The node below a transform, or itself if the matrix changes nothing.
Ref<Node> placedBy(const Matrix& matrix, Ref<Node> node);

/// For a child of sceneOf(), a node that loads the same root along with its own file. OpenSceneGraph thus takes a page
/// away only once all the roots that replace it are there. `folder` goes before the root's name.
Ref<Node> proxyFor(const Ref<Node>& placedLoader, const std::string& folder);

/// Shows `mesh`, which may be null, until its error would be seen, and then the file with `parts`.
Ref<Node> pagedLevel(const Ref<Node>& mesh, double error, const Ref<Node>& parts, const std::string& fileOfParts);

}  // namespace osgserial::overview
