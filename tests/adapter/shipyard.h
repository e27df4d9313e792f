#pragma once

#include <string>

#include "support/catch.h"
#include "support/system.h"

namespace osgserial::test {

/// A folder with the keys a.key and b.key, whose commands find the adapter and ferry_app.
class Shipyard : public TemporaryFolder {
public:
    Shipyard() { outputOf("osgserial keygen a.key && osgserial keygen b.key"); }

    Outcome attempt(const std::string& command) const {
        return run(*this, "export OSG_LIBRARY_PATH=" + shellWord(OSGSERIAL_LIBRARY_FOLDER) +
                              " FERRY=" + shellWord(OSGSERIAL_FERRY_FOLDER) +
                              " ASAN_OPTIONS=detect_leaks=0; PATH=$FERRY:$PATH; " + command);
    }

    /// Of a command that must succeed.
    std::string outputOf(const std::string& command) const {
        const Outcome outcome = attempt(command);
        INFO(command + "\n" + outcome.err);
        REQUIRE(outcome.status == 0);
        return outcome.out;
    }

    /// What ferry_app says about the read or write that must fail.
    std::string refusalOf(const std::string& command) const {
        const Outcome outcome = attempt(command);
        INFO(command + "\n" + outcome.err);
        CHECK(outcome.status == 1);
        return outcome.err;
    }
};

#define CHECK_HAS(text, part)                         \
    do {                                              \
        const std::string whole = (text);             \
        INFO(whole);                                  \
        CHECK(whole.find(part) != std::string::npos); \
    } while (false)

}  // namespace osgserial::test
