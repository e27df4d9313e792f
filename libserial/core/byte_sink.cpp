#include <osgserial/core/byte_sink.h>

#include <algorithm>

namespace osgserial {

void MemorySink::append(ByteView more) { bytes.insert(bytes.end(), more.begin(), more.end()); }

void MemorySink::overwrite(std::uint64_t offset, ByteView replacement) {
    std::ranges::copy(replacement, bytes.data() + offset);
}

OutputBuffer::OutputBuffer(ByteSink& sink)
    : sink_(sink),
      start_(sink.size()),
      storage_(std::make_unique_for_overwrite<char[]>(capacity)),
      cursor_(storage_.get()) {}

void OutputBuffer::appendSpaces(std::size_t count) {
    count = std::min(count, capacity);
    commit(std::fill_n(reserve(count), count, ' '));
}

void OutputBuffer::overwrite(std::uint64_t offset, std::string_view bytes) {
    if (offset >= flushed_) {
        std::ranges::copy(bytes, storage_.get() + (offset - flushed_));
        return;
    }
    if (offset + bytes.size() > flushed_) flush();
    sink_.overwrite(start_ + offset, asBytes(bytes));
}

void OutputBuffer::flush() {
    sink_.append(asBytes({storage_.get(), used()}));
    flushed_ += used();
    cursor_ = storage_.get();
}

void OutputBuffer::appendLarge(std::string_view bytes) {
    flush();
    if (bytes.size() < capacity / 2) return append(bytes);
    sink_.append(asBytes(bytes));
    flushed_ += bytes.size();
}

}  // namespace osgserial
