#pragma once

#include <osgserial/core/reading.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "command.h"

namespace osgserial::cli {

/// The name that stands for standard input or output.
constexpr std::string_view pipeName = "-";

/// How every command reads a scene.
struct SceneInput {
    std::string schemaFile;
    std::vector<std::string> domains;
    bool dropUnknown = false;

    /// --read-schema and --domain.
    std::vector<Option> options();
    Document read(const Registry& registry, const std::string& path,
                  std::function<void(const Warning&)> onWarning) const;
};

/// What messages call the input.
std::string inputName(const std::string& path);

/// From `NAME:VERSION`.
Domain parseDomain(const std::string& text);

}  // namespace osgserial::cli
