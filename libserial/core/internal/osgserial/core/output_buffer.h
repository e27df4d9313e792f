#pragma once

#include <osgserial/core/byte_sink.h>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string_view>

#pragma GCC visibility push(default)
namespace osgserial {

/// Gathers small writes for a sink, so that a file of any size takes little memory. Offsets count from where it
/// started.
class OutputBuffer {
public:
    static constexpr std::size_t capacity = std::size_t{1} << 20;

    explicit OutputBuffer(ByteSink& sink);
    ~OutputBuffer();

    /// With more than one, the sink may be called from another thread until flush(), one call at a time.
    void allowThreads(unsigned threads) { mayUseThread_ = threads > 1; }

    std::uint64_t size() const { return flushed_ + used(); }

    /// Room for `count` bytes, at most `capacity`. Fill some of it, then commit() the end.
    char* reserve(std::size_t count) {
        if (count > capacity - used()) makeRoom();
        return cursor_;
    }
    void commit(char* end) { cursor_ = end; }

    void append(char byte) {
        *reserve(1) = byte;
        ++cursor_;
    }

    void append(std::string_view bytes) {
        if (bytes.size() > capacity - used()) return appendLarge(bytes);
        if (!bytes.empty()) std::memcpy(cursor_, bytes.data(), bytes.size());
        cursor_ += bytes.size();
    }

    void appendSpaces(std::size_t count) {
        constexpr std::size_t step = 32;  // A fixed size is a store or two, not a call.
        for (; count > step; count -= step) commit(fillWithSpaces<step>() + step);
        commit(fillWithSpaces<step>() + count);
    }
    void overwrite(std::uint64_t offset, std::string_view bytes);
    /// Returns once the sink has everything.
    void flush();

private:
    struct Background;

    template <std::size_t count>
    char* fillWithSpaces() {
        return static_cast<char*>(std::memset(reserve(count), ' ', count));
    }
    std::size_t used() const { return static_cast<std::size_t>(cursor_ - storage_.get()); }
    void makeRoom();
    void appendLarge(std::string_view bytes);

    ByteSink& sink_;
    std::uint64_t start_;
    std::unique_ptr<char[]> storage_;
    char* cursor_;
    std::uint64_t flushed_ = 0;
    bool mayUseThread_ = false;
    std::unique_ptr<Background> background_;
};

}  // namespace osgserial
#pragma GCC visibility pop
