#pragma once

// A long list of objects is read or written in pieces, by several threads. Each piece assumes that it needs nothing
// from the pieces before it. The assumptions are checked in order, and from the first piece that fails the calling
// thread goes on alone for a while. So only that thread ever handles damage, a warning or a custom class.

#include <osgserial/core/error.h>

#include <cstddef>
#include <cstdint>

namespace osgserial {

/// Decides when splitting is worth a try, for all lists of one file.
class ListSplitting {
public:
    static constexpr std::uint64_t bytesPerPiece = 1 << 20;
    static constexpr std::size_t piecesPerRound = 64;

    /// How far a list has got.
    struct Progress {
        std::uint64_t start = 0;  ///< The offset of its first object.
        std::size_t count = 0;
        std::size_t done = 0;

        std::uint64_t bytesPerObject(std::uint64_t offset) const { return (offset - start) / done; }
        std::size_t left() const { return count - done; }
    };

    /// Judges by the size of the objects so far.
    bool isWorthATry(const Progress& list, std::uint64_t offset) const {
        constexpr std::uint64_t leastSample = bytesPerPiece / 16;
        constexpr std::uint64_t fewPieces = 4 * bytesPerPiece;
        if (offset < pausedUntil_ || offset - list.start < leastSample) return false;
        const std::uint64_t each = list.bytesPerObject(offset);
        return each < fewPieces && each * list.left() > fewPieces;
    }

    /// Each pause is twice as long as the last, so a file that does not suit wastes little.
    void pauseAt(std::uint64_t offset) {
        pausedUntil_ = offset + pause_;
        pause_ *= 2;
    }

private:
    std::uint64_t pausedUntil_ = 0;
    std::uint64_t pause_ = bytesPerPiece;
};

/// Gives up a piece, which the calling thread then does again.
[[noreturn]] inline void leaveToCallingThread() {
    throw Error(ErrorCode::Unsupported, "this piece of a list cannot be done by itself");
}

}  // namespace osgserial
