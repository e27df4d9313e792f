#pragma once

// Numbers, vectors and rotations as the command line spells them. A mistake throws Error, naming `option`.

#include <osgserial/core/math.h>

#include <string>

namespace osgserial::cli {

/// `X,Y,Z`
Vec3d parseVector(const std::string& option, const std::string& text);
/// `FACTOR` or `X,Y,Z`, none of them 0.
Matrix parseScale(const std::string& option, const std::string& text);
/// `X,Y,Z` in degrees about each axis in turn, or `DEGREES,X,Y,Z` about one.
Matrix parseRotation(const std::string& option, const std::string& text);
/// osgconv's `DEGREES-X,Y,Z`, or `X,Y,Z-X,Y,Z` from one direction to another.
Matrix parseOrientation(const std::string& option, const std::string& text);
/// Above 0, and at most 1.
double parseRatio(const std::string& option, const std::string& text);

}  // namespace osgserial::cli
