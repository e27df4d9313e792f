#include "values.h"

#include <osgserial/core/single_line_output.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <functional>
#include <utility>

namespace osgserial::comparison {
namespace {

using Item = Outline::Item;

constexpr std::size_t longestText = 120;
constexpr std::size_t mostNumbersShown = 16;

template <class T>
T valueAt(std::string_view bytes, std::size_t offset = 0) {
    T value{};
    std::memcpy(&value, bytes.data() + offset, sizeof value);
    return value;
}

/// Spells items on one line, as the text encodings do.
class Speller final : private SingleLineOutput {
public:
    static std::string spell(std::span<const Item> items, const std::function<std::string_view(const Item&)>& bytesOf,
                             const NameEncoding& names = {}) {
        MemorySink sink;
        Speller speller(sink, names);
        for (const Item& item : items) speller.add(item, bytesOf(item));
        speller.finish();
        return std::string(asText(sink.bytes));
    }

private:
    Speller(ByteSink& sink, const NameEncoding& names) : SingleLineOutput(sink), names_(names) {}

    void add(const Item& item, std::string_view bytes) {
        switch (item.kind) {
            case Item::Kind::Word: return putName(bytes);
            case Item::Kind::Bool: return writeBool(valueAt<bool>(bytes));
            case Item::Kind::Hex: return writeHex(item.type, valueAt<std::uint32_t>(bytes));
            case Item::Kind::Enum: return writeEnum(valueAt<std::int32_t>(bytes), item.names);
            case Item::Kind::Flags: return writeFlags(valueAt<std::uint32_t>(bytes), item.names);
            case Item::Kind::String:
                if (const std::optional<std::string> text = names_.toUtf8(bytes)) return writeString(*text);
                return putName(inQuotes(names_.shown(bytes)));
            case Item::Kind::Object: return;
            case Item::Kind::Numbers:
            case Item::Kind::Blob: break;
        }
        withNumberType(item.type, [&]<class T>(T number) {
            for (std::size_t offset = 0; offset < bytes.size(); offset += sizeof number) {
                number = valueAt<T>(bytes, offset);
                writeNumbers(item.type, &number, 1, 0);
            }
        });
    }

    void writeLabel(std::string_view /*label*/) override {}
    void openBlock(BlockKind /*kind*/) override {}
    void closeBlock(BlockKind /*kind*/) override {}
    std::string_view rowSeparator() override { return {}; }
    void putName(std::string_view name) override { put(name); }

    const NameEncoding& names_;
};

/// The largest difference between two equally long runs of numbers, if any is beyond the tolerance.
std::optional<double> largestBeyond(double tolerance, NumberType type, std::string_view left, std::string_view right) {
    std::optional<double> largest;
    if (left == right) return largest;
    withNumberType(type, [&]<class T>(T) {
        const bool isTolerant = std::is_floating_point_v<T> && tolerance > 0;
        for (std::size_t offset = 0; offset < left.size(); offset += sizeof(T)) {
            if (left.substr(offset, sizeof(T)) == right.substr(offset, sizeof(T))) continue;
            const auto a = static_cast<double>(valueAt<T>(left, offset));
            const auto b = static_cast<double>(valueAt<T>(right, offset));
            const bool areBothNan = std::isnan(a) && std::isnan(b);
            const double apart = areBothNan ? 0 : std::isnan(a - b) ? HUGE_VAL : std::abs(a - b);
            if (!isTolerant || apart > tolerance) largest = std::max(largest.value_or(0), apart);
        }
    });
    return largest;
}

/// The one item of a row that is an array.
struct Elements {
    explicit Elements(const RowOf& of)
        : item(of.outline.itemsOf(of.row).front()),
          bytes(of.outline.bytesOf(item)),
          elementSize(of.row.elementSize),
          isMatrix(item.kind == Item::Kind::Numbers &&
                   (of.row.parent == noIndex || !of.outline.rows[of.row.parent].opensList)) {}

    std::size_t count() const { return bytes.size() / elementSize; }
    std::string_view operator[](std::size_t index) const { return bytes.substr(index * elementSize, elementSize); }
    std::string plural() const { return item.kind == Item::Kind::Blob ? "bytes" : isMatrix ? "rows" : "elements"; }
    std::string length() const { return std::to_string(count()) + ' ' + (count() == 1 ? "element" : plural()); }

    std::string spell(std::size_t index) const {
        return Speller::spell({&item, 1}, [&](const Item& /*item*/) { return (*this)[index]; });
    }

    const Item& item;
    std::string_view bytes;
    std::size_t elementSize;
    bool isMatrix;
};

Difference describeArrays(const Elements& left, const Elements& right, double tolerance) {
    const std::size_t common = std::min(left.count(), right.count());
    std::size_t differing = 0;
    std::size_t first = 0;
    std::size_t worst = 0;
    double largest = -1;
    for (std::size_t i = 0; i < common; ++i) {
        const std::optional<double> apart = largestBeyond(tolerance, left.item.type, left[i], right[i]);
        if (!apart) continue;
        if (differing++ == 0) first = i;
        if (*apart > largest) worst = i;
        largest = std::max(largest, *apart);
    }

    if (left.count() != right.count()) {
        Difference lengths = changeBetween(left.length(), right.length());
        lengths.description += differing == 0 ? "; the first " + std::to_string(common) + " are equal"
                                              : "; the first to differ is [" + std::to_string(first) + ']';
        return lengths;
    }
    Difference example = changeBetween(left.spell(worst), right.spell(worst));
    example.largestDifference = largest;
    return summarise(std::move(example), '[' + std::to_string(worst) + ']', differing, common, left.plural());
}

}  // namespace

Distance distanceBetween(const RowOf& left, const RowOf& right, double tolerance) {
    const std::span<const Item> leftItems = left.outline.itemsOf(left.row);
    const std::span<const Item> rightItems = right.outline.itemsOf(right.row);
    if (!std::ranges::equal(leftItems, rightItems, &Item::hasFormOf)) return {.differs = true};

    Distance distance;
    for (std::size_t i = 0; i < leftItems.size(); ++i) {
        const std::string_view a = left.outline.bytesOf(leftItems[i]);
        const std::string_view b = right.outline.bytesOf(rightItems[i]);
        if (i + 1 == leftItems.size() && (left.row.opensList || right.row.opensList)) {
            distance.isOnlyInLength = !distance.differs && a != b;
            distance.differs = distance.differs || a != b;
        } else if (leftItems[i].kind != Item::Kind::Numbers || a.size() != b.size()) {
            distance.differs = distance.differs || a != b;
        } else if (const std::optional<double> apart = largestBeyond(tolerance, leftItems[i].type, a, b)) {
            distance = {.differs = true, .largest = std::max(distance.largest, *apart)};
        }
    }
    return distance;
}

bool haveEqualValues(const Both<Outline>& outlines, double tolerance) {
    const Outline& left = outlines[leftSide];
    const Outline& right = outlines[rightSide];
    if (left.hasValuesOf(right)) return true;
    const auto areEqual = [&](const Outline::Row& a, const Outline::Row& b) {
        return !distanceBetween({left, a}, {right, b}, tolerance).differs;
    };
    return tolerance > 0 && left.isSet == right.isSet && std::ranges::equal(left.rows, right.rows, areEqual);
}

std::string spell(const RowOf& row) {
    if (row.row.elementSize > 0) {
        const Elements elements(row);
        const bool isShort = elements.bytes.size() <= mostNumbersShown * sizeOf(elements.item.type);
        if (!isShort || elements.item.kind == Item::Kind::Blob) return elements.length();
    }
    return Speller::spell(
        row.outline.itemsOf(row.row), [&](const Item& item) { return row.outline.bytesOf(item); }, row.outline.names);
}

std::string spellElement(const RowOf& row, std::size_t index) { return Elements(row).spell(index); }

Difference describeChange(const RowOf& left, const RowOf& right, double tolerance) {
    if (left.row.elementSize > 0 && left.row.elementSize == right.row.elementSize) {
        const Both<Elements> arrays{Elements(left), Elements(right)};
        if (arrays[leftSide].item.hasFormOf(arrays[rightSide].item))
            return describeArrays(arrays[leftSide], arrays[rightSide], tolerance);
    }
    Difference change = changeBetween(spell(left), spell(right));
    change.largestDifference = distanceBetween(left, right, tolerance).largest;
    return change;
}

Difference changeBetween(std::string_view left, std::string_view right) {
    constexpr std::size_t context = longestText / 4;
    const auto common = static_cast<std::size_t>(std::ranges::mismatch(left, right).in1 - left.begin());
    const bool isLong = std::max(left.size(), right.size()) > longestText;
    const std::size_t start = isLong && common > context ? common - context : 0;
    Difference change{.path = {}, .description = {}, .left = excerpt(left, start), .right = excerpt(right, start)};
    change.description = change.left + " -> " + change.right;
    return change;
}

Difference summarise(Difference example, std::string_view position, std::size_t differing, std::size_t all,
                     std::string_view plural) {
    std::string summary = std::to_string(differing) + " of " + std::to_string(all) + ' ' + std::string(plural) +
                          (differing == 1 ? " differs" : " differ");
    if (example.largestDifference > 0) {
        char digits[32];
        char* end =
            std::to_chars(digits, std::end(digits), example.largestDifference, std::chars_format::general, 6).ptr;
        summary += (differing == 1 ? ", by " : ", by up to ") + std::string(digits, end);
    } else if (differing > 1) {
        summary += ", first";
    }
    if (!position.empty()) summary += " at " + std::string(position);
    example.description = summary + ": " + example.description;
    example.differingElements = differing;
    return example;
}

std::string excerpt(std::string_view text, std::size_t start) {
    const auto wholeCharacterAt = [&](std::size_t at) {
        const std::size_t earliest = at - std::min<std::size_t>(at, 3);
        while (at > earliest && at < text.size() && (static_cast<unsigned char>(text[at]) & 0xC0) == 0x80) --at;
        return std::min(at, text.size());
    };
    const std::size_t first = wholeCharacterAt(start);
    const std::size_t end = wholeCharacterAt(start + longestText);
    return (first > 0 ? "..." : "") + std::string(text.substr(first, end - first)) + (end < text.size() ? "..." : "");
}

}  // namespace osgserial::comparison
