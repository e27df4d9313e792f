#pragma once

#include "tree_plan.h"

namespace osgserial {

/// Points the references of one scene of a tree at the converted files, and notices those that will lead elsewhere.
/// `outputs` are for looking into OUT. Returns the names of the images and fonts in the tree that the scene still
/// needs.
std::vector<std::string> relink(const TreePlan& plan, const std::string& name, const Conversion& scene,
                                const std::shared_ptr<Sources>& outputs, const WarningSink& onWarning);

}  // namespace osgserial
