#include <exception>
#include <new>

#include "command_line.h"
#include "interrupts.h"
#include "terminal.h"

namespace {

using osgserial::ErrorCode;

/// The option that gets past an error of this kind, whatever the command.
std::string wayOutOf(ErrorCode code) {
    switch (code) {
        case ErrorCode::LimitExceeded: return "; --limit raises it";
        case ErrorCode::ChecksumMismatch: return "; --ignore-checksum opens it anyway";
        case ErrorCode::NotAllowed: return "; add --allow-outside if you trust the scene";
        default: return {};
    }
}

}  // namespace

int main(int argc, char** argv) {
    using namespace osgserial::cli;

    handleSignals();
    try {
        return runCommandLine(argc, argv);
    } catch (const osgserial::Error& error) {
        printError(error.what() + wayOutOf(error.code()));
    } catch (const std::bad_alloc&) {
        printError("out of memory");
    } catch (const std::exception& error) {
        printError(error.what());
    }
    return exitFailure;
}
