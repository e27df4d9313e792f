#include "core/id_sequence.h"

namespace osgserial {

void IdSequence::append(const IdSequence& later) {
    if (later.isEmpty()) return;
    addDefinition(later.lowest_);
    last_ = later.last_;
    steps_ += later.steps_;
    gaps_ += later.gaps_;
}

void IdSequence::decide(std::optional<std::uint32_t> nextId) {
    // The count goes on from these, as it does after an inserted or moved block.
    for (auto id = nextId; !undecided_.empty() && undecided_.back().id + 1 == id; undecided_.pop_back())
        id = undecided_.back().id;

    for (const Suspect& suspect : undecided_) {
        if (!firstBehind_ && lowest_ < suspect.id && suspect.id < last_) firstBehind_ = suspect;
        // A use straight after the deleted block, which only siblings can be: the IDs on both sides of it are gone.
        if (!firstInGap_ && suspect.isNode && suspect.id > last_ && suspect.id < nextId) firstInGap_ = suspect;
    }
    undecided_.clear();
}

std::optional<IdSequence::Suspect> IdSequence::firstOrphan() {
    constexpr std::size_t ascentsPerDescent = 8;
    decide(std::nullopt);
    if (descents_ * ascentsPerDescent > steps_ + gaps_) return std::nullopt;
    return firstBehind_ || gaps_ > steps_ ? firstBehind_ : firstInGap_;
}

}  // namespace osgserial
