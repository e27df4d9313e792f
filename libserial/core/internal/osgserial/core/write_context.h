#pragma once

#include <osgserial/core/files.h>
#include <osgserial/core/writing.h>

#pragma GCC visibility push(default)
namespace osgserial {

/// Is given a temporary name of a complete file, just before that appears.
using BeforeCommit = std::function<void(const std::filesystem::path&)>;

void writeFile(const std::filesystem::path& path, ByteView content, const FileOptions& options,
               const BeforeCommit& beforeCommit);
void copyFile(const std::filesystem::path& source, const std::filesystem::path& target, FileOptions options,
              const BeforeCommit& beforeCommit);

/// What the library's own writers know about an output, beyond what their caller asked for.
struct WriteContext {
    /// Unless a compressor is named, compress the whole file as the document's file was.
    bool keepsWholeFileCompression = false;
    /// Others may be writing to the output's folder, so what is there says nothing about which names are free.
    bool sharesFolder = false;
    /// A BeforeCommit that is also given the paths of the side files.
    std::function<void(const std::filesystem::path&, const std::vector<std::filesystem::path>&)> beforeCommit = {};
};

/// Throws Error if the options for meshes and textures cannot apply to this format.
void checkModelOptions(const Format& format, const WriteOptions& options);

void writeDocument(const Registry& registry, const Document& document, const std::filesystem::path& path,
                   const WriteOptions& options, const WriteContext& context);

}  // namespace osgserial
#pragma GCC visibility pop
