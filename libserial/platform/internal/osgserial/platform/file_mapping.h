#pragma once

#include <osgserial/platform/file.h>

namespace osgserial {

struct GuardedRange;

/// A file in memory. Touching a page that the file no longer has would end the program with SIGBUS, so the first
/// mapping installs a handler, which puts zeros there. It hands any other SIGBUS on to the handler before it.
class FileMapping {
public:
    FileMapping() = default;
    FileMapping(const FileMapping&) = delete;
    FileMapping& operator=(const FileMapping&) = delete;
    ~FileMapping();

    /// False if the file cannot be mapped, or too many are.
    bool map(const File& file, std::size_t size);
    ByteView bytes() const { return bytes_; }
    /// Whether zeros have taken the place of any page.
    bool hasFailed() const;

private:
    ByteView bytes_;
    GuardedRange* range_ = nullptr;
};

}  // namespace osgserial
