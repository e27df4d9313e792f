#pragma once

#include <algorithm>

#include "support/scenes.h"
#include "support/system.h"

namespace osgserial::test {

/// A small scene with a name, an exact coordinate and a field that only newer versions have.
inline std::string harbor() {
    return textFile(R"(osg::MatrixTransform {
  UniqueID 1
  Name "harbor"
  StateSet TRUE { osg::StateSet { UniqueID 2 DefineList 1 { "FOG" "1" Value ON } } }
  Matrix { 1 0 0 0  0 1 0 0  0 0 1 0  512345.25 4412345.678 0 1 }
})");
}

/// Runs a command that must succeed, and returns its warnings.
inline std::string warningsOf(const TemporaryFolder& folder, const std::string& command) {
    const Outcome outcome = run(folder, command);
    INFO(command + "\n" + outcome.err);
    REQUIRE(outcome.status == 0);
    return outcome.err;
}

/// Runs a command that must fail as every failure does, and returns its one line.
inline std::string failureOf(const TemporaryFolder& folder, const std::string& command) {
    const Outcome outcome = run(folder, command);
    INFO(command + "\n" + outcome.err);
    CHECK(outcome.status == 2);
    CHECK(outcome.out.empty());
    CHECK(outcome.err.starts_with("osgserial: "));
    CHECK(std::ranges::count(outcome.err, '\n') == 1);
    return outcome.err;
}

}  // namespace osgserial::test
