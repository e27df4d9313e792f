// Reads any bytes as the encoding OSGSERIAL_FUZZED_FORMAT. Whatever is accepted must survive being written and read
// again.

#include <osgserial/core/dismantle.h>
#include <osgserial/core/format.h>
#include <osgserial/osgserial.h>

#include <cstdio>
#include <cstdlib>

namespace osgserial {
namespace {

void requireRoundTrip(const Document& document, const char* format) {
    try {
        writeToMemory(document, {.format = format, .allowLoss = true, .verify = true});
    } catch (const Error& error) {
        if (error.code() != ErrorCode::VerificationFailed) return;
        std::fprintf(stderr, "%s: %s\n", format, error.what());
        std::abort();
    }
}

void tryFile(ByteView file) {
    if (!standardRegistry().findFormat(OSGSERIAL_FUZZED_FORMAT)->recognises(file)) return;
    try {
        const Document document = readDocument(file, {.limits = {.maxInflatedBytes = 1 << 20}});
        constexpr const char* formats[] = {"osgb", "osgt", "osgx"};
        requireRoundTrip(document, formats[file.size() % std::size(formats)]);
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
