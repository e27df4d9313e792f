#include "graph_comparison.h"

#include <osgserial/core/error.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "equality.h"
#include "field_changes.h"
#include "pictures.h"
#include "row_alignment.h"
#include "values.h"

namespace osgserial::comparison {
namespace {

using Kind = Difference::Kind;
using Role = ComparedField::Role;

Both<ObjectUse> referencesOf(const Both<const Place*>& pair) {
    return {pair[leftSide]->reference, pair[rightSide]->reference};
}

bool hasName(const ObjectUse& reference) { return reference.object && !reference.object->name.empty(); }

}  // namespace

GraphComparison::GraphComparison(const Registry& registry, ComparedFields& fields, const Both<ObjectUse>& roots,
                                 double tolerance, Report& report)
    : registry_(registry),
      fields_(fields),
      tolerance_(tolerance),
      report_(report),
      prints_{Fingerprints(fields, roots[leftSide]), Fingerprints(fields, roots[rightSide])},
      waiting_{{&report.place(roots[leftSide], nullptr, {}), &report.place(roots[rightSide], nullptr, {})}} {
    for (Outline& outline : outlines_) outline.names = fields.names();
}

void GraphComparison::run() {
    while (!waiting_.empty()) {
        const Pair pair = waiting_.back();
        waiting_.pop_back();
        const auto firstChild = std::ssize(waiting_);
        compare(pair);
        std::reverse(waiting_.begin() + firstChild, waiting_.end());
        if (waiting_.empty()) findMoves();
    }
    for (const std::size_t side : bothSides) {
        for (const Place* place : singles_[side]) {
            const bool cameWithParent = place->parent != nullptr && isUnwrapped(*place->parent);
            if (!cameWithParent) reportSingle(side, *place, {});
        }
    }
}

void GraphComparison::compare(const Pair& pair) {
    const Both<ObjectUse> references = referencesOf(pair);
    if (!references[leftSide].object || !references[rightSide].object) {
        for (const std::size_t side : bothSides) {
            if (references[side].object) singles_[side].push_back(pair[side]);
        }
        return;
    }
    if (unwrap(pair, leftSide) || unwrap(pair, rightSide)) return;
    if (!fields_.haveSameClass(references)) {
        return report_.add([&] {
            Difference change = changeBetween(fields_.labelOf(references[leftSide].object.get()),
                                              fields_.labelOf(references[rightSide].object.get()));
            change.path = report_.slotOf(*pair[rightSide]);
            return change;
        });
    }
    if (!isNewPair(pair)) return;
    for (const ComparedField& field : fields_.of(references)) {
        if (const auto change =
                field.role == Role::Remnant ? differenceInOrigins(registry_, references) : std::nullopt) {
            reportChange(pair, field.serializer->name, *change);
        } else if (fields_.outline(field, references, outlines_)) {
            compareField(pair, field);
        }
    }
}

/// Recognises an object that only `side` has, between a parent and the child that the other side has in its place.
bool GraphComparison::unwrap(const Pair& pair, std::size_t side) {
    const Place& outer = *pair[side];
    const ObjectUse& other = pair[opposite(side)]->reference;
    const Fingerprint& wrapper = printOf(side, outer.reference);
    const Fingerprint& wanted = printOf(opposite(side), other);
    if (wrapper.deep == wanted.deep || pairingOf(side, outer.reference)) return false;
    if (wrapper.label == wanted.label && wanted.children.empty()) return false;  // It has only gained a child.

    const auto isWanted = [&](const Fingerprint* child) { return child->deep == wanted.deep; };
    if (std::ranges::none_of(wrapper.children, isWanted)) return false;
    const auto [known, isNew] = unwrapped_.try_emplace(outer.reference.identity());
    std::vector<const Place*>& children = known->second;
    if (isNew) children = childrenOf(outer, outlines_[side]);
    const auto child =
        std::ranges::find_if(children, [&](const Place* place) { return isWanted(&printOf(side, place->reference)); });
    if (child == children.end()) return false;

    waiting_.push_back(pair);
    waiting_.back()[side] = *child;
    if (isNew) {
        reportSingle(side, outer, " above " + fields_.labelOf(other.object.get()));
        std::ranges::remove_copy(children, std::back_inserter(singles_[side]), *child);
    }
    return true;
}

bool GraphComparison::isUnwrapped(const Place& place) const {
    const auto found = unwrapped_.find(place.reference.identity());
    return found != unwrapped_.end() && !found->second.empty() && found->second.front()->parent == &place;
}

std::vector<const Place*> GraphComparison::childrenOf(const Place& parent, Outline& outline) {
    std::vector<const Place*> children;
    for (const ComparedField& field : fields_.of(parent.reference)) {
        if (!field.appliesTo(*parent.reference.object)) continue;
        fields_.outline(field, *parent.reference.object, outline);
        for (std::size_t row = 0; row < outline.rows.size(); ++row) {
            if (const Place* child = placeIn(parent, field.serializer->name, outline, row)) children.push_back(child);
        }
    }
    return children;
}

const Place* GraphComparison::placeIn(const Place& parent, std::string_view field, const Outline& outline,
                                      std::size_t row) {
    const ObjectUse* reference = row != noIndex ? outline.referenceOf(outline.rows[row]) : nullptr;
    if (reference == nullptr) return nullptr;
    return &report_.place(*reference, &parent, std::string(field) + outline.positionOf(outline.rows[row]));
}

/// Pairs the two objects. If either is paired with another already, reports that sharing differs, once for each.
bool GraphComparison::isNewPair(const Pair& pair) {
    bool isNew = false;
    bool isReported = false;
    for (const std::size_t side : bothSides) {
        const std::uintptr_t partner = pair[opposite(side)]->reference.identity();
        const auto entry = pairings_[side].try_emplace(pair[side]->reference.identity(), Pairing{pair[side], partner});
        Pairing& pairing = entry.first->second;
        isNew = isNew || entry.second;
        if (pairing.partner == partner || std::exchange(pairing.isSharingReported, true)) continue;
        if (std::exchange(isReported, true)) continue;
        report_.add([&] {
            const std::string first = report_.slotOf(*pairing.place);
            const bool isLeft = side == leftSide;
            return Difference{.path = report_.pathOf(*pair[rightSide]),
                              .description = (isLeft ? "no longer shared with " : "now shared with ") + first,
                              .kind = Kind::Sharing,
                              .left = isLeft ? first : "",
                              .right = isLeft ? "" : first};
        });
    }
    return isNew;
}

void GraphComparison::compareField(const Pair& pair, const ComparedField& field) {
    if (outlines_[leftSide].references.empty() && haveEqualValues(outlines_, tolerance_)) return;

    const Alignment alignment = alignRows(outlines_, prints_, [this](std::size_t side, const ObjectUse& reference) {
        return pairingOf(side, reference);
    });
    for (Difference& change : valueChanges(outlines_, alignment, tolerance_)) {
        if (field.role == Role::Picture) {
            change = describePictures(registry_, static_cast<const Image&>(*pair[leftSide]->reference.object),
                                      static_cast<const Image&>(*pair[rightSide]->reference.object), change);
        }
        reportChange(pair, field.serializer->name, std::move(change));
    }
    followReferences(pair, field.serializer->name, alignment);
}

void GraphComparison::followReferences(const Pair& pair, std::string_view field, const Alignment& alignment) {
    const auto placeOf = [&](std::size_t side, std::size_t row) {
        return placeIn(*pair[side], field, outlines_[side], row);
    };
    const std::vector<bool> steady = alignment.steadyEntries();
    for (std::size_t left = 0; left < steady.size(); ++left) {
        const std::size_t right = alignment.partnerOf(leftSide, left);
        const Pair children{placeOf(leftSide, left), placeOf(rightSide, right)};
        if (children[leftSide] != nullptr && children[rightSide] != nullptr) {
            if (!steady[left]) reportMove(children);
            waiting_.push_back(children);
            continue;
        }
        for (const std::size_t side : bothSides) {
            if (children[side] != nullptr) singles_[side].push_back(children[side]);
        }
    }
    for (std::size_t right = 0; right < outlines_[rightSide].rows.size(); ++right) {
        if (alignment.partnerOf(rightSide, right) != noIndex) continue;
        if (const Place* added = placeOf(rightSide, right)) singles_[rightSide].push_back(added);
    }
}

/// Pairs what was removed in one place with what was added in another: by content, or else by class and name.
void GraphComparison::findMoves() {
    for (const bool byName : {false, true}) {
        const auto keyOf = [&](std::size_t side, const ObjectUse& reference) -> std::optional<Hash> {
            if (byName ? !hasName(reference) : !reference.object) return std::nullopt;
            const Fingerprint& print = printOf(side, reference);
            return pairingOf(side, reference).value_or(byName ? print.label : print.deep);
        };
        std::unordered_map<Hash, std::vector<const Place**>> removed;
        for (auto place = singles_[leftSide].rbegin(); place != singles_[leftSide].rend(); ++place) {
            if (const auto key = keyOf(leftSide, (*place)->reference)) removed[*key].push_back(&*place);
        }
        for (const Place*& added : singles_[rightSide]) {
            const auto key = keyOf(rightSide, added->reference);
            const auto found = key ? removed.find(*key) : removed.end();
            if (found == removed.end() || found->second.empty()) continue;
            waiting_.push_back({std::exchange(*found->second.back(), nullptr), std::exchange(added, nullptr)});
            found->second.pop_back();
            reportMove(waiting_.back());
        }
        for (auto& places : singles_) std::erase(places, nullptr);
    }
}

std::optional<Hash> GraphComparison::pairingOf(std::size_t side, const ObjectUse& reference) const {
    const auto found = pairings_[side].find(reference.identity());
    if (found == pairings_[side].end()) return std::nullopt;
    return combine(0, side == leftSide ? found->second.partner : found->first);
}

void GraphComparison::reportChange(const Pair& pair, std::string_view field, Difference change) {
    report_.add([&] {
        const Place& owner = *pair[change.kind == Kind::Removed ? leftSide : rightSide];
        change.path = report_.pathOf(owner) + '/' + std::string(field) + change.path;
        return std::move(change);
    });
}

void GraphComparison::reportMove(const Pair& pair) {
    report_.add([&] {
        const std::string from = report_.slotOf(*pair[leftSide]);
        const std::string to = report_.slotOf(*pair[rightSide]);
        return Difference{to, "moved " + fields_.labelOf(pair[rightSide]->reference.object.get()) + " from " + from,
                          Kind::Moved, from, to};
    });
}

void GraphComparison::reportSingle(std::size_t side, const Place& place, const std::string& remark) {
    report_.add([&] {
        const std::string label = fields_.labelOf(place.reference.object.get());
        const bool isAdded = side == rightSide;
        return Difference{report_.slotOf(place), (isAdded ? "added " : "removed ") + label + remark,
                          isAdded ? Kind::Added : Kind::Removed, isAdded ? "" : label, isAdded ? label : ""};
    });
}

}  // namespace osgserial::comparison
