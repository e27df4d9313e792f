#pragma once

#include <osgserial/core/bytes.h>
#include <osgserial/core/files.h>
#include <osgserial/platform/file_mapping.h>

namespace osgserial {

/// Empty for a pipe or a device.
std::optional<FileVersion> versionOf(const File& file);

/// Throws Error if a file that is being read no longer has the version that it had when it was opened.
void requireVersion(const File& file, const std::optional<FileVersion>& version);

/// A file's bytes: mapped if it is large, read if it is small or a pipe. If another program cuts a mapped file short,
/// the lost part reads as zeros, so call requireUnchanged() before you trust what you made of it.
class InputFile {
public:
    explicit InputFile(const std::filesystem::path& path);

    ByteView bytes() const { return mapping_.bytes().empty() ? copy_ : mapping_.bytes(); }
    /// Throws Error if the file has been written to since it was opened.
    void requireUnchanged() const;

    /// Returns `use(bytes())`. A change of the file takes precedence over its result and over its Error.
    auto parse(const auto& use) const {
        try {
            auto result = use(bytes());
            requireUnchanged();
            return result;
        } catch (const Error&) {
            requireUnchanged();
            throw;
        }
    }

private:
    File file_;
    std::optional<FileVersion> version_;
    FileMapping mapping_;
    Bytes copy_;
};

}  // namespace osgserial
