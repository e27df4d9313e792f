#pragma once

#include <osgserial/core/bytes.h>

#include <filesystem>

namespace osgserial {

/// A file's bytes: mapped if it is large, read if it is small or a pipe.
class InputFile {
public:
    explicit InputFile(const std::filesystem::path& path);
    InputFile(const InputFile&) = delete;
    InputFile& operator=(const InputFile&) = delete;
    ~InputFile();

    ByteView bytes() const { return mapping_.empty() ? ByteView(copy_) : mapping_; }

private:
    ByteView mapping_;
    Bytes copy_;
};

}  // namespace osgserial
