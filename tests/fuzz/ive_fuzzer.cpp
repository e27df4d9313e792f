// Reads any bytes as an .ive file. Whatever is accepted must give a binary file that can be read again.

#include <osgserial/core/format.h>
#include <osgserial/osgserial.h>

#include <cstdio>
#include <cstdlib>

namespace osgserial {
namespace {

void tryIveFile(ByteView file) {
    if (!standardRegistry().findFormat("ive")->recognises(file)) return;
    Document document;
    try {
        document = readDocument(file, {.limits = {.maxDepth = 100, .maxInflatedBytes = 1 << 20}});
    } catch (const Error&) {
        return;  // A refusal is a right answer.
    }
    try {
        readDocument(writeToMemory(document, {.format = "osgb", .allowLoss = true}));
    } catch (const Error& error) {
        std::fprintf(stderr, "%s\n", error.what());
        std::abort();
    }
}

}  // namespace
}  // namespace osgserial

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    osgserial::tryIveFile({data, size});
    return 0;
}
