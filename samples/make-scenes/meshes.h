#pragma once

#include <osgserial/scene/geometry.h>

#include "parts.h"

namespace samples {

/// Three or more corners of a convex face, anticlockwise from outside.
using Face = std::vector<Vec3d>;

/// A mesh of flat faces.
Ref<Geometry> faceted(const std::string& name, const std::vector<Face>& faces);

struct ProfilePoint {
    double radius = 0;
    double z = 0;
};

/// A smooth mesh: the profile, from the bottom up, swept round the z axis. Each point makes a ring of `sides` vertices.
Ref<Geometry> lathed(const std::string& name, const std::vector<ProfilePoint>& profile, int sides);

}  // namespace samples
