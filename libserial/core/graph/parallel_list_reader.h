#pragma once

#include <osgserial/core/branching.h>
#include <osgserial/core/object.h>

#include <functional>

#include "list_splitting.h"

namespace osgserial {

class GraphReader;

/// Reads a long list of objects in pieces, on several threads. See list_splitting.h.
class ParallelListReader {
public:
    using ObjectTaker = std::function<void(Ref<Object>)>;

    ParallelListReader(GraphReader& in, unsigned threads);

    unsigned threads() const { return threads_; }
    bool maySplit(std::size_t count) const { return count >= 3 && threads_ > 1 && branching_ != nullptr; }
    void read(std::size_t count, const ObjectTaker& take);

private:
    class Piece;

    /// False unless all the pieces that were planned could be used.
    bool readRoundOfPieces(ListSplitting::Progress& list, const ObjectTaker& take);

    GraphReader& in_;
    unsigned threads_;
    BranchingInput* branching_;  ///< The reader's iterator, if it can branch.
    ListSplitting splitting_;
};

}  // namespace osgserial
