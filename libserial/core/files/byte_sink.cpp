#include <osgserial/core/output_buffer.h>

#include <algorithm>
#include <future>
#include <string>
#include <utility>
#include <vector>

namespace osgserial {

void MemorySink::append(ByteView more) { bytes.insert(bytes.end(), more.begin(), more.end()); }

void MemorySink::overwrite(std::uint64_t offset, ByteView replacement) {
    std::ranges::copy(replacement, bytes.data() + offset);
}

/// A second buffer, which another thread takes to the sink while the first is being filled.
struct OutputBuffer::Background {
    using Patches = std::vector<std::pair<std::uint64_t, std::string>>;

    std::unique_ptr<char[]> storage = std::make_unique_for_overwrite<char[]>(capacity);
    Patches waitingPatches;  ///< For bytes that have been handed over.
    std::future<void> writing;

    void settle() {
        if (writing.valid()) writing.get();
    }
};

OutputBuffer::OutputBuffer(ByteSink& sink)
    : sink_(sink),
      start_(sink.size()),
      storage_(std::make_unique_for_overwrite<char[]>(capacity)),
      cursor_(storage_.get()) {}

OutputBuffer::~OutputBuffer() = default;

void OutputBuffer::overwrite(std::uint64_t offset, std::string_view bytes) {
    if (offset < flushed_) {
        const std::string_view gone = bytes.substr(0, flushed_ - offset);
        if (background_) {
            background_->waitingPatches.emplace_back(start_ + offset, gone);
        } else {
            sink_.overwrite(start_ + offset, asBytes(gone));
        }
        bytes.remove_prefix(gone.size());
        offset = flushed_;
    }
    std::ranges::copy(bytes, storage_.get() + (offset - flushed_));
}

void OutputBuffer::flush() {
    if (background_) {
        background_->settle();
        for (const auto& [offset, bytes] : std::exchange(background_->waitingPatches, {}))
            sink_.overwrite(offset, asBytes(bytes));
    }
    sink_.append(asBytes({storage_.get(), used()}));
    flushed_ += used();
    cursor_ = storage_.get();
}

void OutputBuffer::makeRoom() {
    if (!mayUseThread_) return flush();
    if (!background_) background_ = std::make_unique<Background>();
    background_->settle();
    const ByteView full = asBytes({storage_.get(), used()});
    flushed_ += used();
    std::swap(storage_, background_->storage);
    cursor_ = storage_.get();
    // If the system has no thread to give, this runs when it is waited for.
    background_->writing = std::async([&sink = sink_, full, patches = std::exchange(background_->waitingPatches, {})] {
        for (const auto& patch : patches) sink.overwrite(patch.first, asBytes(patch.second));
        sink.append(full);
    });
}

void OutputBuffer::appendLarge(std::string_view bytes) {
    if (bytes.size() < capacity) {
        makeRoom();
        return append(bytes);
    }
    flush();
    sink_.append(asBytes(bytes));
    flushed_ += bytes.size();
}

}  // namespace osgserial
