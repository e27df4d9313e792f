#pragma once

#include <osgserial/core/compare.h>

#include <unordered_map>
#include <vector>

#include "alignment.h"
#include "fingerprints.h"
#include "report.h"

namespace osgserial::comparison {

/// Finds each object's counterpart in the other graph, and reports how the two differ. An object is compared once,
/// however often it is used.
class GraphComparison {
public:
    GraphComparison(const Registry& registry, ComparedFields& fields, const Both<ObjectUse>& roots, double tolerance,
                    Report& report);

    void run();

private:
    using Pair = Both<const Place*>;

    /// The first place of an object that has a counterpart.
    struct Pairing {
        const Place* place = nullptr;
        std::uintptr_t partner = 0;
        bool isSharingReported = false;
    };

    void compare(const Pair& pair);
    bool unwrap(const Pair& pair, std::size_t side);
    bool isUnwrapped(const Place& place) const;
    bool isNewPair(const Pair& pair);
    void compareField(const Pair& pair, const ComparedField& field);
    void followReferences(const Pair& pair, std::string_view field, const Alignment& alignment);
    void findMoves();

    std::vector<const Place*> childrenOf(const Place& parent, Outline& outline);
    /// Null if there is no such row, or if it refers to no object.
    const Place* placeIn(const Place& parent, std::string_view field, const Outline& outline, std::size_t row);

    void reportChange(const Pair& pair, std::string_view field, Difference change);
    void reportMove(const Pair& pair);
    void reportSingle(std::size_t side, const Place& place, const std::string& remark);

    const Fingerprint& printOf(std::size_t side, const ObjectUse& reference) { return prints_[side].of(reference); }
    std::optional<Hash> pairingOf(std::size_t side, const ObjectUse& reference) const;

    const Registry& registry_;
    ComparedFields& fields_;
    double tolerance_;
    Report& report_;
    Both<Fingerprints> prints_;
    Both<Outline> outlines_;
    Both<std::unordered_map<std::uintptr_t, Pairing>> pairings_;
    std::unordered_map<std::uintptr_t, std::vector<const Place*>> unwrapped_;  ///< With their children.
    std::vector<Pair> waiting_;
    Both<std::vector<const Place*>> singles_;  ///< Removed and added, unless they turn out to have moved.
};

}  // namespace osgserial::comparison
