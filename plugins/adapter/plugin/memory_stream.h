#pragma once

#include <osgserial/core/bytes.h>

#include <istream>
#include <streambuf>

namespace osgserial::adapter {

/// Reads bytes where they lie, as std::ispanstream does from C++23 on.
class MemoryStream : private std::streambuf, public std::istream {
public:
    explicit MemoryStream(ByteView bytes) : std::istream(this) {
        char* const start = const_cast<char*>(asText(bytes).data());
        setg(start, start, start + bytes.size());
    }

private:
    std::streampos seekoff(std::streamoff offset, seekdir from, openmode /*which*/) override {
        const std::streamoff size = egptr() - eback();
        const std::streamoff target = offset + (from == beg ? 0 : from == cur ? gptr() - eback() : size);
        if (target < 0 || target > size) return -1;
        setg(eback(), eback() + target, egptr());
        return target;
    }

    std::streampos seekpos(std::streampos position, openmode which) override { return seekoff(position, beg, which); }
};

}  // namespace osgserial::adapter
