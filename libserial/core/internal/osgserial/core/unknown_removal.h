#pragma once

#include <osgserial/core/registry.h>

#include <string_view>

#pragma GCC visibility push(default)
namespace osgserial {

/// For ReadOptions::dropUnknown. The reader leaves a dropped object out of its list, but in some lists a position has
/// a meaning, which only the scene classes know: a Switch's values go by the positions of its children.
class UnknownRemoval : public Service {
public:
    /// Whether the reader must leave stand-ins in this field, for removeFrom().
    virtual bool handles(std::string_view className, std::string_view field) const = 0;
    virtual void removeFrom(Object& holder) const = 0;
};

}  // namespace osgserial
#pragma GCC visibility pop
