#include "ive_format.h"

#include <osgserial/core/module_format.h>
#include <osgserial/core/registry.h>

namespace osgserial {
namespace {

bool hasIveMagic(ByteView file) { return asText(file).starts_with("\4\3\2\1") || asText(file).starts_with("\1\2\3\4"); }

}  // namespace

void addIveFormat(Registry& registry) {
    static constexpr std::string_view extensions[] = {"ive",
                                                      "ivez"};  // Reading takes care of the gzip around the second.
    registry.add(std::make_shared<ModuleFormat>(ModuleFormat::Facts{.name = "ive",
                                                                    .description = "OpenSceneGraph's legacy binary",
                                                                    .module = "ive",
                                                                    .recognises = hasIveMagic,
                                                                    .isBinary = true,
                                                                    .traits = {.canWrite = false},
                                                                    .extensions = extensions}));
}

}  // namespace osgserial
