#pragma once

// What a material means to a scene beyond what a format can say. It travels where other programs ignore it, so that the
// way back gives the same picture. People edit the standard values and leave the hints, so those values come first.

#include <functional>
#include <map>

#include <exchange/model.h>
#include <osgserial/core/losses.h>

namespace osgserial::exchange {

using Hints = std::map<std::string, std::vector<double>>;

/// The word that marks them in a file.
constexpr const char* hintsKey = "osgserial";

/// Versions 1 and 2 lack it. They know no maps, and one side of a surface is lit.
constexpr const char* versionHint = "version";

/// These record what the other hints went with, and set nothing. Version 1 of the hints lacks them.
constexpr const char* diffuseHint = "diffuse";
constexpr const char* alphaHint = "alpha";
constexpr const char* scalingHint = "scaling";

/// For each material, how far its nodes are from a scale of 1, in sum. Without `normalizes`, that changes its
/// brightness.
std::vector<double> scalingsOf(const Model& model);

/// Other programs write numbers back through floats, or with six digits.
bool agree(double a, double b);

Hints hintsOf(const ModelMaterial& material);

/// Writes a material in a format and reads its standard values back.
using RoundTrip = std::function<ModelMaterial(const ModelMaterial&)>;

/// `given` has a file's standard values. A hint is added only if writing it would give those values again. Passes over
/// hints that it does not know, or that have the wrong shape.
ModelMaterial withHints(const ModelMaterial& given, const Hints& hints, const RoundTrip& roundTrip, Losses& losses);

}  // namespace osgserial::exchange
