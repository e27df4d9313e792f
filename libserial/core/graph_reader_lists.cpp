// Reading a long list of objects on several threads. See list_splitting.h.

#include <osgserial/platform/memory.h>
#include <osgserial/platform/worker_pool.h>

#include <algorithm>
#include <atomic>
#include <memory>

#include "graph_reader.h"

namespace osgserial {

/// The objects between two offsets, read by a reader of their own.
class GraphReader::Piece {
public:
    Piece(GraphReader& trunk, std::uint64_t start, std::uint64_t end)
        : trunk_(trunk),
          input_{trunk.document_.header, trunk.branching_->branch()},
          reader_(trunk.registry_, input_, trunk.options_, trunk.guesses_, findings_),
          end_(end) {
        reader_.trunk_ = &trunk;
        reader_.trail_ = trunk.trail_;
        reader_.layouts_.refuseCustomClasses();
        reader_.branching_->moveTo(start);
    }

    Piece(const Piece&) = delete;
    Piece& operator=(const Piece&) = delete;
    ~Piece() { reader_.dismantleAll(); }

    /// False if the calling thread must read it instead.
    bool read() {
        const std::size_t objectBytesPerFileByte = reader_.isBinary() ? 3 : 1;
        prepareHeap(objectBytesPerFileByte * ListSplitting::bytesPerPiece);
        try {
            while (reader_.branching_->offset() < end_) objects_.push_back(reader_.readObject());
            return reader_.branching_->offset() == end_ && findings_.warnings.isEmpty();
        } catch (const Error&) {
            return false;
        }
    }

    /// Hands everything to the trunk, as if that had read it. Does nothing if that would have read something else.
    bool join(ListSplitting::Progress& list, const ObjectTaker& take) {
        if (objects_.size() > list.left() || !trunk_.objects_.canAppend(reader_.objects_)) return false;

        for (const Ref<Object>& object : reader_.unannounced_) trunk_.announce(object);
        trunk_.sequence_.append(reader_.sequence_);
        trunk_.objects_.append(reader_.objects_);
        trunk_.document_.highestId = std::max(trunk_.document_.highestId, reader_.document_.highestId);
        for (const std::string_view variant : findings_.consultedVariants) trunk_.noteConsulted(variant);
        trunk_.document_.layoutVariants.merge(reader_.document_.layoutVariants);
        trunk_.branching_->moveTo(end_);
        list.done += objects_.size();
        for (Ref<Object>& object : objects_) take(std::move(object));
        return true;
    }

private:
    GraphReader& trunk_;
    OpenedInput input_;
    Findings findings_;
    GraphReader reader_;
    std::uint64_t end_;
    std::vector<Ref<Object>> objects_;
};

void GraphReader::readObjects(std::size_t count, const ObjectTaker& take) {
    if (count < 3 || branching_ == nullptr || trunk_ != nullptr || threads_ == 1)
        return InputStream::readObjects(count, take);

    for (ListSplitting::Progress list{branching_->offset(), count}; list.done < count;) {
        if (splitting_.isWorthATry(list, branching_->offset())) {
            if (!readRoundOfPieces(list, take)) splitting_.pauseAt(branching_->offset());
        } else {
            readNextObject(count, take);
            ++list.done;
        }
    }
}

// Nothing of this reader changes while the threads run, so they can look up the objects that it has read.
bool GraphReader::readRoundOfPieces(ListSplitting::Progress& list, const ObjectTaker& take) {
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
        auto piece = std::make_unique<Piece>(*this, starts[index], starts[index + 1]);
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
