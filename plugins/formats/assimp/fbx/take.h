#pragma once

#include "curves.h"
#include "fbx/node_transform.h"

namespace osgserial::assimp::fbx {

/// The curves of one AnimationStack.
class Take {
public:
    Take(const Objects& objects, const Record& stack, Losses& losses);

    /// For x, y and z, or for the one number; null for those that keep their value.
    using Components = std::array<const Curve*, 3>;
    Components curvesOf(Id object, std::string_view property) const;

private:
    std::map<std::pair<Id, std::string_view>, std::array<Curve, 3>> curves_;
};

/// `rest`, but for the components that have a curve.
Vec3d valueAt(const Take::Components& curves, const Vec3d& rest, double time);

}  // namespace osgserial::assimp::fbx
