// Reads any bytes as the encoding OSGSERIAL_FUZZED_FORMAT. Whatever is accepted must survive being written and read
// again.

#include <osgserial/core/dismantle.h>
#include <osgserial/core/format.h>
#include <osgserial/osgserial.h>

#include <cstdio>
#include <cstdlib>

namespace osgserial {
namespace {

void requireRoundTrip(const Document& document, const char* format, bool verify) {
    try {
        writeToMemory(document, {.format = format, .allowLoss = true, .verify = verify});
    } catch (const Error& error) {
        if (error.code() != ErrorCode::VerificationFailed) return;
        std::fprintf(stderr, "%s: %s\n", format, error.what());
        std::abort();
    }
}

void tryFile(ByteView file) {
    if (!standardRegistry().findFormat(OSGSERIAL_FUZZED_FORMAT)->recognises(file)) return;
    try {
        // A damaged object that is kept unparsed may make sense among other neighbours, which verification refuses.
        bool hasUnparsedObject = false;
        const auto onWarning = [&](const Warning& warning) {
            hasUnparsedObject = hasUnparsedObject || warning.message.find("kept unparsed") != std::string::npos ||
                                warning.message.ends_with("more warnings");
        };
        const Document document = readDocument(file, {.limits = {.maxInflatedBytes = 1 << 20}, .onWarning = onWarning});
        constexpr const char* formats[] = {"osgb", "osgt", "osgx"};
        requireRoundTrip(document, formats[file.size() % std::size(formats)], !hasUnparsedObject);
        dismantle(standardRegistry(), document.root);
    } catch (const Error&) {
        // A refusal is a right answer.
    }
}

}  // namespace
}  // namespace osgserial

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    osgserial::tryFile({data, size});
    return 0;
}
