// Reads any bytes as a legacy .osg file. Whatever is accepted must fit the binary format, and give an .osg file that
// can be read again.

#include <osgserial/core/format.h>
#include <osgserial/osgserial.h>

#include <cstdio>
#include <cstdlib>

namespace osgserial {
namespace {

void tryLegacyFile(ByteView file) {
    if (!standardRegistry().findFormat("osg")->recognises(file)) return;
    Document document;
    try {
        document = readDocument(file, {.limits = {.maxDepth = 100, .maxInflatedBytes = 1 << 20}});
    } catch (const Error&) {
        return;  // A refusal is a right answer.
    }
    try {
        writeToMemory(document, {.format = "osgb", .allowLoss = true});
        if (!as<Image>(document.root)) readDocument(writeToMemory(document, {.format = "osg"}));
    } catch (const Error& error) {
        std::fprintf(stderr, "%s\n", error.what());
        std::abort();
    }
}

}  // namespace
}  // namespace osgserial

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    osgserial::tryLegacyFile({data, size});
    return 0;
}
