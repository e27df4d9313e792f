#pragma once

namespace osgserial::cli {

constexpr int exitSuccess = 0;
constexpr int exitFailure = 2;

/// Parses the arguments and runs the command. Returns the exit status; a failure is thrown.
int runCommandLine(int argc, const char* const* argv);

}  // namespace osgserial::cli
