// Writing a long list of objects on several threads. See list_splitting.h.

#include <osgserial/platform/worker_pool.h>

#include <algorithm>

#include "graph_writer.h"

namespace osgserial {

/// Some consecutive objects, written to memory by a writer of their own. It is used again for later pieces.
class GraphWriter::Piece final : private ByteSink {
public:
    /// Leaves it empty if the calling thread must write them instead.
    void write(const GraphWriter& whole, const ObjectSource& objectAt, std::size_t first, std::size_t last) {
        bytes_.bytes.clear();
        count_ = 0;
        try {
            const auto iterator = whole.branching_->branch(*this);
            WarningLog warnings;
            GraphWriter writer(whole.registry_, *iterator, whole.document_, whole.options_, warnings, nullptr,
                               whole.expanded_);
            writer.isPiece_ = true;
            writer.trail_ = whole.trail_;
            writer.layouts_.refuseCustomClasses();
            for (std::size_t i = first; i < last; ++i) writer.writeObject(objectAt(i));
            writer.reportOutcome();
            if (!iterator->finish().empty() || !warnings.isEmpty() || !writer.annex_.empty()) return;
            ids_ = std::move(writer.pieceIds_);
            lastDefinedId_ = writer.lastDefinedId_;
            count_ = last - first;
        } catch (const Error&) {
            return;
        }
    }

    /// Hands everything to the list's own writer, as if that had written it. Returns false and does nothing if that
    /// would have written something else.
    bool join(GraphWriter& whole, ListSplitting::Progress& list) {
        if (count_ == 0 || !ids_.moveInto(whole.objectIds_)) return false;
        whole.branching_->splice(bytes_.bytes);
        if (lastDefinedId_) whole.lastDefinedId_ = lastDefinedId_;
        list.done += count_;
        return true;
    }

private:
    std::uint64_t size() const override { return bytes_.size(); }
    void overwrite(std::uint64_t offset, ByteView bytes) override { bytes_.overwrite(offset, bytes); }
    void append(ByteView bytes) override {
        if (size() + bytes.size() > 16 * ListSplitting::bytesPerPiece) leaveToCallingThread();
        bytes_.append(bytes);
    }

    MemorySink bytes_;
    PieceIds ids_;
    std::optional<std::uint32_t> lastDefinedId_;
    std::size_t count_ = 0;
};

void GraphWriter::writeObjects(std::size_t count, const ObjectSource& objectAt) {
    if (count < 3 || branching_ == nullptr || isPiece_ || threads_ == 1 || isForTargetVersion())
        return OutputStream::writeObjects(count, objectAt);

    for (ListSplitting::Progress list{branching_->offset(), count}; list.done < count;) {
        if (splitting_.isWorthATry(list, branching_->offset())) {
            writePieces(list, objectAt);
            if (list.done < count) splitting_.pauseAt(branching_->offset());
        } else {
            writeObject(objectAt(list.done++));
        }
    }
}

void GraphWriter::writePieces(ListSplitting::Progress& list, const ObjectSource& objectAt) {
    const std::size_t first = list.done;
    const std::size_t count = list.count;
    const std::size_t perPiece = ListSplitting::bytesPerPiece / list.bytesPerObject(branching_->offset()) + 1;
    const auto write = [&](std::size_t index, Piece& piece) {
        const std::size_t start = first + index * perPiece;
        piece.write(*this, objectAt, start, std::min(start + perPiece, count));
    };
    fillInParallelUseInOrder<Piece>((list.left() - 1) / perPiece + 1, threads_, write,
                                    [&](Piece& piece) { return piece.join(*this, list); });
}

}  // namespace osgserial
