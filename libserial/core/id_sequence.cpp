#include "id_sequence.h"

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
        if (lowest_ < suspect.id && suspect.id < last_) behind_.push_back(suspect);
        // A use straight after the deleted block, which only siblings can be: the IDs on both sides of it are gone.
        // At the end of the file, it could as well be an empty group that someone has added.
        if (suspect.id > last_ && (nextId ? suspect.isNode && suspect.id < nextId : suspect.isDrawable))
            inGaps_.push_back(suspect);
    }
    undecided_.clear();
}

std::vector<IdSequence::Suspect> IdSequence::orphans() {
    constexpr std::size_t ascentsPerDescent = 8;
    decide(std::nullopt);
    if (descents_ * ascentsPerDescent > steps_ + gaps_) return {};
    std::vector<Suspect> found = behind_;
    if (gaps_ <= steps_) found.insert(found.end(), inGaps_.begin(), inGaps_.end());
    return found;
}

}  // namespace osgserial
