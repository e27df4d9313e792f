#include <exchange/words.h>
#include <osgserial/platform/memory.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "elements.h"

namespace osgserial::ply {
namespace {

using Use = Property::Use;

/// Reads the rows. Whatever it allocates is backed by bytes of the file.
class BodyReader {
public:
    BodyReader(ByteView file, Tables& tables, Losses& losses)
        : file_(file),
          tables_(tables),
          losses_(losses),
          isText_(tables.encoding == Tables::Encoding::Text),
          vertexCount_(static_cast<double>(tables.elements[tables.vertices].count)),
          words_(asText(file), tables.bodyStart),
          offset_(tables.bodyStart) {}

    void read() {
        for (Element& element : tables_.elements) {
            element_ = &element;
            if (!element.properties.empty()) readRows();
        }
        const std::size_t left = exchange::trimmed(asText(file_.subspan(offset()))).size();
        if (left > 0 && !isText_ && asText(file_.first(tables_.bodyStart)).ends_with("\r\n") && hasOnlyCrLf()) {
            fail(
                "the binary data is longer than the header says, and each line feed in it follows a carriage return: "
                "the file was saved or sent as text");
        }
        losses_.add("bytes after the last element", left);
    }

private:
    std::size_t offset() const { return isText_ ? words_.offset() : offset_; }

    bool hasOnlyCrLf() const {
        const std::string_view body = asText(file_.subspan(tables_.bodyStart - 1));
        const auto isBareLineFeed = [](char before, char each) { return each == '\n' && before != '\r'; };
        return body.find('\n', 1) != std::string_view::npos &&
               std::ranges::adjacent_find(body, isBareLineFeed) == body.end();
    }

    [[noreturn]] void fail(const std::string& message, ErrorCode code = ErrorCode::Malformed) const {
        if (isText_) words_.fail(message, code);
        exchange::failAtByte(offset_, message, code);
    }

    std::string rowName() const {
        return inQuotes(element_->name) + " " + std::to_string(row_ + 1) + " of " + std::to_string(element_->count);
    }

    [[noreturn]] void failAtEnd() {
        offset_ = file_.size();
        fail("the file ends before " + rowName() + " is complete", ErrorCode::Truncated);
    }

    /// Text may have more digits than the type that it states, as map coordinates called float do.
    NumberType storedTypeOf(const Property& property) const {
        const bool isCoordinate = element_->kind == Element::Kind::Vertices && property.name.size() == 1 &&
                                  std::string_view("xyzXYZ").find(property.name[0]) != std::string_view::npos;
        return sizeOf(property.type) == 8 || (isText_ && isCoordinate) ? NumberType::Double : property.type;
    }

    void readRows() {
        std::size_t smallestRow = 0;
        for (const Property& each : element_->properties)
            smallestRow += !isText_ ? sizeOf(each.countType.value_or(each.type)) : each.countType ? 0 : 1;
        // The row after these meets the end of the file.
        const std::size_t rows =
            std::min(element_->count, (file_.size() - offset()) / std::max<std::size_t>(smallestRow, 1) + 1);
        std::vector<NumberType> storedTypes;
        for (Property& each : element_->properties) {
            storedTypes.push_back(storedTypeOf(each));
            if (each.use == Use::Value) each.values = exchange::makeArray(storedTypes.back(), 1, rows);
        }
        const bool hasCorners = element_->kind != Element::Kind::Vertices && element_->kind != Element::Kind::Unknown;
        for (row_ = 0; row_ < element_->count; ++row_) {
            wordsInRow_ = 0;
            wraps_ = false;
            for (std::size_t i = 0; i < storedTypes.size(); ++i) {
                Property& property = element_->properties[i];
                property.use == Use::Value ? readValue(property, storedTypes[i]) : readItems(property);
            }
            if (isText_) endLine();
            if (hasCorners) endCorners();
            if (constexpr std::size_t step = 4 << 20; offset() - released_ > step) {
                releaseMappedPages(&file_[released_], step);
                released_ += step;
            }
        }
    }

    void readValue(Property& property, NumberType storedType) {
        withNumberType(storedType, [&]<class T>(T value) {
            if (!isText_ && storedType == property.type) {
                value = binary<T>();
            } else {
                const double given = number(property.type);
                using Range = std::numeric_limits<T>;
                if (Range::is_integer && !(given >= static_cast<double>(Range::lowest()) &&
                                           given <= static_cast<double>(Range::max()) && given == std::floor(given)))
                    fail(inQuotes(word_) + " is no " + std::string(nameOf(property.type)) + ", as the header calls " +
                         inQuotes(property.name));
                if (std::abs(given) > 0x1p53 && property.type < NumberType::Float)
                    losses_.add("the last digits of 64-bit integers", 1, property.name);
                value = static_cast<T>(given);
            }
            std::memcpy(&property.values.bytes[row_ * sizeof value], &value, sizeof value);
        });
    }

    void readItems(const Property& property) {
        // Some programs declare a list that they never write.
        if (isText_ && property.use == Use::Skipped && property.countType && wordsInRow_ > 0 && words_.isAtLineEnd())
            return;
        const double count = property.countType ? number(*property.countType) : 1;
        if (!(count >= 0 && count <= UINT32_MAX && count == std::floor(count)))
            fail("the length of " + inQuotes(property.name) + " in " + rowName() + " is no count");
        for (auto left = static_cast<std::uint32_t>(count); left > 0; --left) {
            const double item = number(property.type);
            if (property.use == Use::Corners) element_->corners.push_back(vertexNumbered(item));
            if (property.use == Use::CornerTexCoords) texCoords_.push_back(static_cast<float>(item));
        }
    }

    std::uint32_t vertexNumbered(double item) const {
        if (item >= 0 && item < vertexCount_ && item == std::floor(item)) return static_cast<std::uint32_t>(item);
        if (element_->kind == Element::Kind::Strips && (item == -1 || item == stripEnd)) return stripEnd;
        const bool isPrintable = std::abs(item) < 1e18;
        fail(rowName() + " has vertex " +
             (isText_ || !isPrintable ? inQuotes(word_) : std::to_string(static_cast<std::int64_t>(item))) +
             ", but there are " + std::to_string(tables_.elements[tables_.vertices].count) + ", numbered from 0");
    }

    void endCorners() {
        const std::size_t first = element_->rowEnds.empty() ? 0 : element_->rowEnds.back();
        const std::size_t end = element_->rowEnds.emplace_back(element_->corners.size());
        if (texCoords_.empty() && element_->texCoords.empty()) return;
        if (!texCoords_.empty() && texCoords_.size() != 2 * (end - first))
            fail(rowName() + " does not have two texture coordinates for each corner");
        element_->texCoords.resize(end);
        for (std::size_t i = 0; i < texCoords_.size(); i += 2)
            element_->texCoords[first + i / 2] = {texCoords_[i], texCoords_[i + 1]};
        texCoords_.clear();
    }

    /// A row may go on over several lines, but one that ends within another's line was too short.
    void endLine() {
        if (words_.isAtLineEnd()) return;
        if (wraps_) fail(rowName() + " has fewer values on its line than the header declares");
        const std::string_view rest = words_.restOfLine();
        if (exchange::numberIn(words_.word())) losses_.add("rows' values that the header does not declare", 1, rest);
        words_.skipTo(rest.data() + rest.size());
    }

    double number(NumberType type) {
        if (!isText_) return withNumberType(type, [&]<class T>(T) { return static_cast<double>(binary<T>()); });
        wraps_ |= wordsInRow_++ > 0 && words_.isAtLineEnd();
        word_ = words_.word();
        if (word_.empty()) failAtEnd();
        const std::optional<double> found = exchange::numberIn(word_);
        if (!found) fail("expected a number, found " + inQuotes(word_));
        return *found;
    }

    template <class T>
    T binary() {
        if (file_.size() - offset_ < sizeof(T)) failAtEnd();
        std::array<std::uint8_t, sizeof(T)> bytes;
        std::memcpy(bytes.data(), &file_[offset_], sizeof(T));
        offset_ += sizeof(T);
        if (tables_.encoding == Tables::Encoding::BigEndian) std::ranges::reverse(bytes);
        return std::bit_cast<T>(bytes);
    }

    ByteView file_;
    Tables& tables_;
    Losses& losses_;
    bool isText_;
    double vertexCount_;
    exchange::WordReader words_;
    std::size_t offset_;  ///< In a binary file.
    std::size_t released_ = 0;

    Element* element_ = nullptr;
    std::size_t row_ = 0;
    std::string_view word_;
    std::size_t wordsInRow_ = 0;
    bool wraps_ = false;
    std::vector<float> texCoords_;  ///< Of this row.
};

}  // namespace

void readBody(ByteView file, Tables& tables, Losses& losses) { BodyReader(file, tables, losses).read(); }

}  // namespace osgserial::ply
