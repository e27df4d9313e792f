#pragma once

#include <osgserial/core/bytes.h>

#include <cstdint>

#pragma GCC visibility push(default)
namespace osgserial {

/// Where a file's bytes go. Sizes and marks that are known only later are filled in with overwrite().
class ByteSink {
public:
    virtual ~ByteSink() = default;
    virtual std::uint64_t size() const = 0;
    virtual void append(ByteView bytes) = 0;
    virtual void overwrite(std::uint64_t offset, ByteView bytes) = 0;
};

class MemorySink final : public ByteSink {
public:
    std::uint64_t size() const override { return bytes.size(); }
    void append(ByteView more) override;
    void overwrite(std::uint64_t offset, ByteView replacement) override;

    Bytes bytes;
};

}  // namespace osgserial
#pragma GCC visibility pop
