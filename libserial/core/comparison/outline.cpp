#include <osgserial/core/field_outline.h>

#include <algorithm>

namespace osgserial::comparison {

void Outline::clear() {
    isSet = false;
    isIncomplete = false;
    bytes.clear();
    items.clear();
    rows.clear();
    references.clear();
}

bool Outline::hasValuesOf(const Outline& other) const {
    const auto isAlike = [](const Item& a, const Item& b) { return a.hasFormOf(b) && a.size == b.size; };
    return isSet == other.isSet && bytes == other.bytes && std::ranges::equal(items, other.items, isAlike);
}

std::string Outline::positionOf(const Row& row) const {
    const std::string outer = row.parent == noIndex ? std::string() : positionOf(rows[row.parent]);
    return row.index == noIndex ? outer : outer + '[' + std::to_string(row.index) + ']';
}

Hash Outline::contentHashOf(const Row& row) const {
    Hash hash = formHashOf(row);
    for (const Item& item : itemsOf(row).first(row.itemCount - (row.opensList ? 1 : 0))) {
        hash = combine(hash, hashOf(bytesOf(item)));
    }
    return hash;
}

Hash Outline::formHashOf(const Row& row) const {
    Hash hash = 0;
    for (const Item& item : itemsOf(row)) {
        hash = combine(combine(hash, static_cast<Hash>(item.kind)), static_cast<Hash>(item.type));
    }
    return hash;
}

}  // namespace osgserial::comparison
