#pragma once

#include <osgserial/core/byte_sink.h>
#include <osgserial/core/write_context.h>
#include <osgserial/platform/file.h>
#include <osgserial/platform/unfinished_file.h>

#include <filesystem>
#include <optional>

namespace osgserial {

/// A file that appears whole or not at all. Until commit() its bytes are in a temporary file beside it, which has no
/// name where the file system allows that, so even a killed process leaves nothing behind. A device or a pipe cannot be
/// replaced, so its bytes wait in memory.
class OutputFile final : public ByteSink {
public:
    /// It takes bytes as they are: to apply `options.encryption` is up to the caller.
    OutputFile(const std::filesystem::path& path, FileOptions options);

    bool isRegular() const { return !waiting_; }
    std::uint64_t size() const override { return waiting_ ? waiting_->size() : size_; }
    void append(ByteView bytes) override;
    void overwrite(std::uint64_t offset, ByteView bytes) override;
    /// What has been written so far.
    Bytes readBack() const;
    void commit(const BeforeCommit& beforeCommit);

private:
    Audience audience() const;
    void openTemporary(std::filesystem::perms permissions);
    void renameIntoPlace();

    std::filesystem::path path_;    ///< As messages show it.
    std::filesystem::path target_;  ///< With symbolic links followed.
    FileOptions options_;
    bool replaces_ = false;
    std::optional<UnfinishedFile> temporary_;
    File file_;
    std::uint64_t size_ = 0;
    std::optional<MemorySink> waiting_;
};

}  // namespace osgserial
