#pragma once

#include <osgserial/core/writing.h>

namespace osgserial {

/// What the library's own writers know about an output, beyond what their caller asked for.
struct WriteContext {
    /// Unless a compressor is named, compress the whole file as the document's file was.
    bool keepsWholeFileCompression = false;
    /// Others may be writing to the output's folder, so what is there says nothing about which names are free.
    bool sharesFolder = false;
    /// Is given a temporary name of the complete file just before that appears, and the paths of its side files.
    std::function<void(const std::filesystem::path&, const std::vector<std::filesystem::path>&)> beforeCommit = {};
};

void writeDocument(const Registry& registry, const Document& document, const std::filesystem::path& path,
                   const WriteOptions& options, const WriteContext& context);

}  // namespace osgserial
