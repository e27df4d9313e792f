#pragma once

#include <vector>

#include "command.h"

namespace osgserial::cli {

constexpr const char* programSummary =
    "Reads and writes OpenSceneGraph scenes (.osgb, .osgt, .osgx), and loses nothing.";

/// The options that every command takes, before or after its name.
std::vector<Option> commonOptions(Extensions& extensions);

/// Parses the arguments and runs the command. Returns the exit status; a failure is thrown.
int runCommandLine(int argc, const char* const* argv, const std::vector<Command>& commands);

}  // namespace osgserial::cli
