#include "row_alignment.h"

namespace osgserial::comparison {

// The passes go from the strongest evidence to the weakest. Only objects can move; values are paired where they stand.
Alignment alignRows(const Both<Outline>& outlines, Both<Fingerprints>& prints, const PairingOf& pairingOf) {
    using Key = std::optional<Hash>;
    const auto printOf = [&](std::size_t side, std::size_t row) -> const Fingerprint* {
        const ObjectUse* reference = outlines[side].referenceOf(outlines[side].rows[row]);
        return reference != nullptr ? &prints[side].of(*reference) : nullptr;
    };
    const auto ofObjects = [&](auto keyOf) {
        return [&printOf, keyOf](std::size_t side, std::size_t row) {
            const Fingerprint* print = printOf(side, row);
            return print != nullptr ? Key(keyOf(side, *print)) : std::nullopt;
        };
    };
    const auto ofValues = [&](Hash (Outline::*hashOfRow)(const Outline::Row&) const) {
        return [&outlines, hashOfRow](std::size_t side, std::size_t index) {
            const Outline::Row& row = outlines[side].rows[index];
            return row.reference == noIndex ? Key((outlines[side].*hashOfRow)(row)) : std::nullopt;
        };
    };

    Alignment alignment({outlines[leftSide].rows.size(), outlines[rightSide].rows.size()});
    if (outlines[leftSide].rows.size() <= 1 && outlines[rightSide].rows.size() <= 1) {
        alignment.pairReplacements();
        return alignment;
    }
    alignment.pairAnywhere(ofObjects([&](std::size_t side, const Fingerprint& print) {
        return pairingOf(side, print.reference).value_or(combine(print.deep, print.users));
    }));
    alignment.pairAnywhere(ofObjects([](std::size_t /*side*/, const Fingerprint& print) { return print.deep; }));
    // A node that has moved makes its new parent resemble both itself and its old parent. So objects of one name or
    // class come first, and without those that the other document has unchanged.
    for (const auto kind : {&Fingerprint::label, &Fingerprint::className}) {
        alignment.pairSimilar([&](std::size_t side, std::size_t row) {
            const Fingerprint* print = printOf(side, row);
            const bool takesPart = print != nullptr && !prints[opposite(side)].hasTwinOf(*print);
            return takesPart ? traitsOf(*print, print->*kind) : std::vector<Hash>();
        });
    }
    alignment.pairSimilar([&](std::size_t side, std::size_t row) {
        const Fingerprint* print = printOf(side, row);
        return print != nullptr ? traitsOf(*print) : std::vector<Hash>();
    });
    alignment.pairInPlace(ofObjects([](std::size_t /*side*/, const Fingerprint& print) { return print.shallow; }));
    alignment.pairInPlace(ofObjects([](std::size_t /*side*/, const Fingerprint& print) { return print.className; }));
    alignment.pairInPlace(ofValues(&Outline::contentHashOf));
    alignment.pairInPlace(ofValues(&Outline::formHashOf));
    alignment.pairReplacements();
    return alignment;
}

}  // namespace osgserial::comparison
