#pragma once

// What an iterator offers so that a long list of objects can be split among threads. Each thread gets a branch: an
// iterator in the same state, for a later part of the list.

#include <osgserial/core/byte_sink.h>
#include <osgserial/core/iterator.h>

#include <cstdint>
#include <memory>
#include <optional>

namespace osgserial {

class BranchingInput {
public:
    /// Where the next item starts.
    virtual std::uint64_t offset() = 0;
    virtual void moveTo(std::uint64_t offset) = 0;
    /// Guesses the offset of the first object of the list that starts at least `distance` after the one at `start`. A
    /// wrong guess costs only time.
    virtual std::optional<std::uint64_t> guessLaterObject(std::uint64_t start, std::uint64_t distance) const = 0;
    /// The branch is a BranchingInput too. It throws where this would warn, and its errors have no true position.
    virtual std::unique_ptr<InputIterator> branch() const = 0;

protected:
    ~BranchingInput() = default;
};

class BranchingOutput {
public:
    /// The bytes written so far.
    virtual std::uint64_t offset() const = 0;
    /// May be called while another thread is in splice().
    virtual std::unique_ptr<OutputIterator> branch(ByteSink& sink) const = 0;
    /// Adds the whole objects that a branch wrote.
    virtual void splice(ByteView objects) = 0;

protected:
    ~BranchingOutput() = default;
};

}  // namespace osgserial
