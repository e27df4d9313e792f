#include "parallel_list_reader.h"

#include <osgserial/platform/memory.h>
#include <osgserial/platform/worker_pool.h>

#include <algorithm>
#include <atomic>
#include <memory>

#include "graph_reader.h"

namespace osgserial {

/// The objects between two offsets, read by a reader of their own.
class ParallelListReader::Piece {
public:
    Piece(GraphReader& whole, std::uint64_t start, std::uint64_t end)
        : whole_(whole),
          input_{whole.document_.header, cursorOf(whole).branch()},
          reader_(whole.registry_, input_, whole.options_, whole.guesses_, log_, &whole),
          end_(end) {
        reader_.layouts_.refuseCustomClasses();
        cursorOf(reader_).moveTo(start);
    }

    Piece(const Piece&) = delete;
    Piece& operator=(const Piece&) = delete;
    ~Piece() { reader_.dismantleAll(); }

    /// False if the calling thread must read it instead.
    bool read() {
        const std::size_t objectBytesPerFileByte = reader_.isBinary() ? 3 : 1;
        prepareHeap(objectBytesPerFileByte * ListSplitting::bytesPerPiece);
        try {
            while (cursorOf(reader_).offset() < end_) objects_.push_back(reader_.readObject());
            return cursorOf(reader_).offset() == end_ && log_.warnings.isEmpty();
        } catch (const Error&) {
            return false;
        }
    }

    /// Hands everything to the list's own reader, as if that had read it. Returns false and does nothing if that would
    /// have read something else.
    bool join(ListSplitting::Progress& list, const ObjectTaker& take) {
        if (objects_.size() > list.left() || !whole_.objects_.append(reader_.objects_)) return false;
        whole_.handEdits_.sequence().append(reader_.handEdits_.sequence());
        for (const std::string_view variant : log_.consultedVariants) whole_.noteConsulted(variant);
        whole_.document_.layoutVariants.merge(reader_.document_.layoutVariants);
        cursorOf(whole_).moveTo(end_);
        list.done += objects_.size();
        for (Ref<Object>& object : objects_) take(std::move(object));
        return true;
    }

private:
    static BranchingInput& cursorOf(GraphReader& reader) { return *reader.longLists_.branching_; }

    GraphReader& whole_;
    OpenedInput input_;
    AttemptLog log_;
    GraphReader reader_;
    std::uint64_t end_;
    std::vector<Ref<Object>> objects_;
};

ParallelListReader::ParallelListReader(GraphReader& in, unsigned threads)
    : in_(in), threads_(threads), branching_(dynamic_cast<BranchingInput*>(&in.iterator())) {}

void ParallelListReader::read(std::size_t count, const ObjectTaker& take) {
    for (ListSplitting::Progress list{branching_->offset(), count}; list.done < count;) {
        if (splitting_.isWorthATry(list, branching_->offset())) {
            if (!readRoundOfPieces(list, take)) splitting_.pauseAt(branching_->offset());
        } else {
            in_.readNextObject(count, take);
            ++list.done;
        }
    }
}

// Nothing of the list's own reader changes while the threads run, so they can look up the objects that it has read.
bool ParallelListReader::readRoundOfPieces(ListSplitting::Progress& list, const ObjectTaker& take) {
    std::vector<std::uint64_t> starts{branching_->offset()};
    const std::uint64_t likelyEnd = starts[0] + list.bytesPerObject(starts[0]) * list.left();
    while (starts.size() <= ListSplitting::piecesPerRound && starts.back() + ListSplitting::bytesPerPiece < likelyEnd) {
        const auto next = branching_->guessLaterObject(starts.back(), ListSplitting::bytesPerPiece);
        if (!next) break;
        starts.push_back(*next);
    }

    std::vector<std::unique_ptr<Piece>> pieces(starts.size() - 1);
    std::atomic<bool> hasFailed = false;
    parallelFor(pieces.size(), threads_, [&](std::size_t index) {
        if (hasFailed) return;
        auto piece = std::make_unique<Piece>(in_, starts[index], starts[index + 1]);
        if (piece->read()) {
            pieces[index] = std::move(piece);
        } else {
            hasFailed = true;
        }
    });

    for (std::unique_ptr<Piece>& piece : pieces) {
        if (!piece || !std::exchange(piece, nullptr)->join(list, take)) return false;
    }
    return !pieces.empty();
}

}  // namespace osgserial
