#pragma once

#include <osgserial/core/sides.h>

#include <functional>
#include <optional>
#include <vector>

namespace osgserial::comparison {

/// Pairs the entries of two lists. Each call pairs some of those that are still unpaired, the "singles".
class Alignment {
public:
    /// Entries with equal keys may be paired. One without a key stays single.
    using KeyOf = std::function<std::optional<Hash>(std::size_t side, std::size_t index)>;
    /// Sorted; empty for an entry that stays single.
    using TraitsOf = std::function<std::vector<Hash>(std::size_t side, std::size_t index)>;

    explicit Alignment(const Both<std::size_t>& sizes);

    /// Pairs equal keys, even of entries that have moved.
    void pairAnywhere(const KeyOf& keyOf);
    /// Pairs entries that share a rare trait, the most similar first. Entries out of order must share half their
    /// traits.
    void pairSimilar(const TraitsOf& traitsOf);
    /// Pairs equal keys in their order, among entries that lie between the same pairs on both sides.
    void pairInPlace(const KeyOf& keyOf);
    /// Pairs two entries of any kind if they are all that lies between the same pairs.
    void pairReplacements();

    /// `noIndex` for a single entry.
    std::size_t partnerOf(std::size_t side, std::size_t index) const { return partners_[side][index]; }
    /// For each entry on the left, whether it is "steady": in the longest run of pairs with the same order on both
    /// sides.
    std::vector<bool> steadyEntries() const;

private:
    using Entries = Both<std::vector<std::size_t>>;

    void pair(std::size_t left, std::size_t right);
    void pairInOrder(const Entries& entries, const KeyOf& keyOf);
    Entries singles() const;
    /// Whether one side has no singles left.
    bool isSettled() const;
    /// The singles between each two steady pairs, where there are any.
    std::vector<Entries> gaps() const;

    Entries partners_;
};

}  // namespace osgserial::comparison
