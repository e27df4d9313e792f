#include "alignment.h"

#include <algorithm>
#include <iterator>
#include <tuple>
#include <unordered_map>

#include "edit_script.h"

namespace osgserial::comparison {
namespace {

/// A trait that more entries than this share is too common to pair them by.
constexpr std::size_t mostEntriesWithRareTrait = 8;

/// From 0 for nothing in common to 1 for the same traits.
double similarity(const std::vector<Hash>& left, const std::vector<Hash>& right) {
    std::vector<Hash> common;
    std::ranges::set_intersection(left, right, std::back_inserter(common));
    return 2 * static_cast<double>(common.size()) / static_cast<double>(left.size() + right.size());
}

}  // namespace

Alignment::Alignment(const Both<std::size_t>& sizes) {
    for (const std::size_t side : bothSides) partners_[side].assign(sizes[side], noIndex);
}

void Alignment::pair(std::size_t left, std::size_t right) {
    partners_[leftSide][left] = right;
    partners_[rightSide][right] = left;
}

Alignment::Entries Alignment::singles() const {
    Entries singles;
    for (const std::size_t side : bothSides) {
        for (std::size_t i = 0; i < partners_[side].size(); ++i) {
            if (partners_[side][i] == noIndex) singles[side].push_back(i);
        }
    }
    return singles;
}

bool Alignment::isSettled() const {
    return std::ranges::any_of(partners_, [](const auto& side) { return std::ranges::count(side, noIndex) == 0; });
}

// The longest increasing subsequence of the partners.
std::vector<bool> Alignment::steadyEntries() const {
    const std::vector<std::size_t>& partners = partners_[leftSide];
    std::vector<std::size_t> lastOfLength;
    std::vector<std::size_t> before(partners.size(), noIndex);
    for (std::size_t i = 0; i < partners.size(); ++i) {
        if (partners[i] == noIndex) continue;
        const auto place =
            std::ranges::lower_bound(lastOfLength, partners[i], {}, [&](std::size_t last) { return partners[last]; });
        if (place != lastOfLength.begin()) before[i] = *std::prev(place);
        (place == lastOfLength.end() ? lastOfLength.emplace_back() : *place) = i;
    }
    std::vector<bool> steady(partners.size());
    for (std::size_t i = lastOfLength.empty() ? noIndex : lastOfLength.back(); i != noIndex; i = before[i])
        steady[i] = true;
    return steady;
}

std::vector<Alignment::Entries> Alignment::gaps() const {
    std::vector<Entries> gaps;
    Both<std::size_t> next{};
    const auto closeGap = [&](const Both<std::size_t>& end) {
        Entries gap;
        for (const std::size_t side : bothSides) {
            for (; next[side] < end[side]; ++next[side]) {
                if (partners_[side][next[side]] == noIndex) gap[side].push_back(next[side]);
            }
        }
        if (!gap[leftSide].empty() || !gap[rightSide].empty()) gaps.push_back(std::move(gap));
    };
    const std::vector<bool> steady = steadyEntries();
    for (std::size_t i = 0; i < steady.size(); ++i) {
        if (steady[i]) closeGap({i, partners_[leftSide][i]});
    }
    closeGap({partners_[leftSide].size(), partners_[rightSide].size()});
    return gaps;
}

void Alignment::pairInOrder(const Entries& entries, const KeyOf& keyOf) {
    Both<std::vector<Hash>> keys;
    for (const std::size_t side : bothSides) {
        // The lowest bits keep an entry without a key from matching anything on the other side.
        for (const std::size_t index : entries[side]) {
            const std::optional<Hash> key = keyOf(side, index);
            keys[side].push_back(key ? *key | 2 : side);
        }
    }
    for (const auto& [left, right] : unchangedKeys(keys[leftSide], keys[rightSide]))
        pair(entries[leftSide][left], entries[rightSide][right]);
}

void Alignment::pairInPlace(const KeyOf& keyOf) {
    if (isSettled()) return;
    for (const Entries& gap : gaps()) pairInOrder(gap, keyOf);
}

void Alignment::pairReplacements() {
    for (const auto& [left, right] : gaps()) {
        if (left.size() == 1 && right.size() == 1) pair(left[0], right[0]);
    }
}

// Entries with one key cannot be told apart, so they never pass each other. The edit script only says which are spare.
void Alignment::pairAnywhere(const KeyOf& keyOf) {
    const Entries candidates = singles();
    pairInOrder(candidates, keyOf);
    if (isSettled()) return;

    std::unordered_map<Hash, Entries> byKey;
    for (const std::size_t side : bothSides) {
        for (const std::size_t index : candidates[side]) {
            if (const std::optional<Hash> key = keyOf(side, index)) byKey[*key][side].push_back(index);
        }
    }
    for (auto& group : byKey) {
        Entries& entries = group.second;
        const std::size_t pairs = std::min(entries[leftSide].size(), entries[rightSide].size());
        for (const std::size_t side : bothSides) {
            std::stable_partition(entries[side].begin(), entries[side].end(),
                                  [&](std::size_t i) { return partners_[side][i] != noIndex; });
            entries[side].resize(pairs);
            std::ranges::sort(entries[side]);
        }
        for (std::size_t i = 0; i < pairs; ++i) pair(entries[leftSide][i], entries[rightSide][i]);
    }
}

void Alignment::pairSimilar(const TraitsOf& traitsOf) {
    if (isSettled()) return;
    struct Profile {
        std::size_t index;
        std::size_t gap;
        std::vector<Hash> traits;
    };
    Both<std::vector<Profile>> profiles;
    const std::vector<Entries> allGaps = gaps();
    for (const std::size_t side : bothSides) {
        for (std::size_t gap = 0; gap < allGaps.size(); ++gap) {
            for (const std::size_t index : allGaps[gap][side])
                profiles[side].push_back({index, gap, traitsOf(side, index)});
        }
    }
    std::unordered_map<Hash, std::vector<const Profile*>> rightsWithTrait;
    for (const Profile& right : profiles[rightSide]) {
        for (const Hash trait : right.traits) rightsWithTrait[trait].push_back(&right);
    }

    struct Candidate {
        double dissimilarity;
        bool hasMoved;
        std::size_t distance;
        Both<std::size_t> entries;

        auto rank() const { return std::tie(dissimilarity, hasMoved, distance, entries[leftSide], entries[rightSide]); }
    };
    std::vector<Candidate> candidates;
    for (const Profile& left : profiles[leftSide]) {
        std::vector<const Profile*> rights;
        for (const Hash trait : left.traits) {
            const auto found = rightsWithTrait.find(trait);
            if (found != rightsWithTrait.end() && found->second.size() <= mostEntriesWithRareTrait)
                rights.insert(rights.end(), found->second.begin(), found->second.end());
        }
        std::ranges::sort(rights);
        rights.erase(std::unique(rights.begin(), rights.end()), rights.end());
        for (const Profile* right : rights) {
            const double likeness = similarity(left.traits, right->traits);
            const bool hasMoved = left.gap != right->gap;
            const std::size_t distance = std::max(left.index, right->index) - std::min(left.index, right->index);
            if (!hasMoved || likeness >= 0.5)
                candidates.push_back({1 - likeness, hasMoved, distance, {left.index, right->index}});
        }
    }
    std::ranges::sort(candidates, {}, &Candidate::rank);
    for (const Candidate& candidate : candidates) {
        const auto [left, right] = candidate.entries;
        if (partners_[leftSide][left] == noIndex && partners_[rightSide][right] == noIndex) pair(left, right);
    }
}

}  // namespace osgserial::comparison
