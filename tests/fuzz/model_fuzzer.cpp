// Reads any bytes as a model, and exports what was accepted. For OBJ, the bytes are also its material library.

#include <osgserial/core/files.h>
#include <osgserial/core/format.h>
#include <osgserial/osgserial.h>
#include <unistd.h>

#include <cstdlib>

namespace osgserial {
namespace {

/// A folder for the library, which goes away with the process.
struct ScratchFolder {
    ScratchFolder() { std::filesystem::create_directory(path); }
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }

    const std::filesystem::path path =
        std::filesystem::temp_directory_path() / ("osgserial-fuzz-" + std::to_string(::getpid()));
};

void tryAsModel(ByteView file) {
    constexpr std::string_view format = OSGSERIAL_FUZZED_FORMAT;
    static const ScratchFolder folder;
    if (format == "obj") writeFile(folder.path / "shed.mtl", file);
    Document document;
    try {
        document = static_cast<const FileFormat*>(standardRegistry().findFormat(format))
                       ->read(file, standardRegistry(),
                              {.limits = {.maxInflatedBytes = 1 << 20},
                               .folder = folder.path,
                               .onWarning = [](const Warning&) {}});
    } catch (const Error&) {
        return;  // A refusal is a right answer.
    }
    document.folder = folder.path.string();
    for (const char* target : {"glb", "obj"}) {
        if (!readObject(writeToMemory(document, {.format = target}))) std::abort();
    }
    for (const char* target : {"ply", "ply-text", "stl"}) {
        Bytes written;
        try {
            written = writeToMemory(document, {.format = target});
        } catch (const Error& error) {
            if (error.code() == ErrorCode::Unsupported) continue;  // There is nothing that the format can hold.
            throw;
        }
        if (!readObject(written)) std::abort();
    }
}

}  // namespace
}  // namespace osgserial

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    osgserial::tryAsModel({data, size});
    return 0;
}
