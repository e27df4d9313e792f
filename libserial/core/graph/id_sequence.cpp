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
    // Suspects from which the count goes on are definitions, as in an inserted or moved block.
    for (auto id = nextId; !undecided_.empty() && undecided_.back().id + 1 == id; undecided_.pop_back())
        id = undecided_.back().id;

    for (const Suspect& suspect : undecided_) {
        if (lowest_ < suspect.id && suspect.id < last_) behind_.push_back(suspect);
        // A reference to a deleted sibling lies in the gap that the deletion left in the numbering. At the end of the
        // file there is no gap, and only a drawable counts: an empty group could have been added on purpose.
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
