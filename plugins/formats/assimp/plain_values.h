#pragma once

// The user values that FBX and COLLADA have a type for.

#include <exchange/model.h>
#include <osgserial/core/losses.h>

#include <variant>

namespace osgserial::assimp {

using PlainValue = std::variant<std::string, bool, std::int32_t, double, Vec3d>;

struct PlainValues {
    std::vector<std::pair<std::string, PlainValue>> named;
    std::vector<std::string> descriptions;
};

void addUserValue(exchange::ModelNode& node, std::string_view name, const PlainValue& value);
void addDescription(exchange::ModelNode& node, std::string description);

/// The others are losses.
PlainValues plainValuesOf(const exchange::ModelNode& node, const Registry& registry, Losses& losses);

}  // namespace osgserial::assimp
