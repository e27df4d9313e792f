#pragma once

#include <osgserial/wrappers/descriptions.h>

#include <filesystem>
#include <functional>
#include <vector>

namespace osgserial {

/// The module `describe`, which links OpenSceneGraph.
class Describer {
public:
    virtual ~Describer() = default;

    virtual void load(const std::filesystem::path& library) const = 0;
    virtual std::vector<ClassDescription> classesBeyond(const Registry& registry,
                                                        const std::function<void(const Warning&)>& onWarning) const = 0;
};

}  // namespace osgserial
