#pragma once

// The values that follow a keyword, each bound to the member that it is read into or written from.

#include <osgserial/core/names.h>
#include <osgserial/core/numbers.h>

#include <algorithm>
#include <initializer_list>
#include <span>
#include <string>
#include <vector>

namespace osgserial::legacy {

inline constexpr NamedValue trueOrFalse[] = {{"TRUE", 1}, {"FALSE", 0}};

struct Value {
    enum class Kind : std::uint8_t {
        Numbers,
        Name,          ///< One of `names`, for a bool or a 32-bit value.
        NameOrNumber,  ///< A value without a name is spelled as its number.
        String,
        Literal,  ///< Just `spelling`, which may be empty.
        Count,    ///< How many elements follow. A file may leave it out.
    };
    enum class Style : std::uint8_t {
        Plain,
        Hex,
        BareHex,   ///< Hexadecimal even without `0x`.
        Single,    ///< A double that OpenSceneGraph reads as a float.
        Color,     ///< Four floats. A file may leave out the last, which then is 1.
        Optional,  ///< A number that is left out if it is 0.
        Quoted,    ///< Written in quotes. A string without them is not read.
        Any,       ///< A string that is written in quotes and read without too.
    };

    template <Numeric T>
    Value(T& numbers) : address(&numbers), width(NumbersOf<T>::count), type(NumbersOf<T>::type) {}
    Value(bool& flag) : Value(flag, trueOrFalse) {}
    Value(bool& flag, NameTable table) : address(&flag), names(table), type(NumberType::UInt8), kind(Kind::Name) {}
    Value(std::string& text) : address(&text), kind(Kind::String), style(Style::Quoted) {}
    Value(Kind what, void* member, NameTable table = {}) : address(member), names(table), kind(what) {}

    Value as(Style other) const {
        Value styled = *this;
        styled.style = other;
        return styled;
    }

    void* address;
    NameTable names = {};
    std::string_view spelling = {};
    std::size_t width = 1;  ///< How many numbers; of a Count, the count itself.
    NumberType type = NumberType::UInt32;
    Kind kind = Kind::Numbers;
    Style style = Style::Plain;
};

/// It lives as long as the call that it is an argument of.
using Values = std::initializer_list<Value>;

template <class T, std::size_t Count>
Value named(T& member, const Names<T, Count>& table) {
    return {Value::Kind::Name, &member, table};
}

template <class T, std::size_t Count>
Value namedOrNumber(T& member, const Names<T, Count>& table) {
    return {Value::Kind::NameOrNumber, &member, table};
}

inline Value hexadecimal(const Value& number) { return number.as(Value::Style::Hex); }
inline Value single(const Value& doubles) { return doubles.as(Value::Style::Single); }
inline Value unlessZero(const Value& number) { return number.as(Value::Style::Optional); }
/// A string that OpenSceneGraph reads only without quotes.
inline Value word(std::string& text) { return Value(text).as(Value::Style::Plain); }
inline Value wordOrQuoted(std::string& text) { return Value(text).as(Value::Style::Any); }

inline Value oneOrZero(bool& flag) {
    static constexpr NamedValue digits[] = {{"1", 1}, {"0", 0}};
    return {flag, digits};
}

inline Value literal(std::string_view spelling) {
    Value value(Value::Kind::Literal, nullptr);
    value.spelling = spelling;
    return value;
}

inline Value countOf(std::size_t elements) {
    Value count(Value::Kind::Count, nullptr);
    count.width = elements;
    return count;
}

/// Names for consecutive values: `sequence(Mode::Flat, "FLAT", "SMOOTH")`.
template <class T, class... Spellings>
constexpr Names<T, sizeof...(Spellings)> sequence(T first, const Spellings&... spellings) {
    static_assert(sizeof(T) == sizeof(std::int32_t));
    auto next = static_cast<std::int32_t>(first);
    return {{NamedValue{spellings, next++}...}};
}

template <class T, std::size_t Left, std::size_t Right>
constexpr Names<T, Left + Right> operator+(const Names<T, Left>& left, const Names<T, Right>& right) {
    Names<T, Left + Right> both{};
    std::copy(right.begin(), right.end(), std::copy(left.begin(), left.end(), both.begin()));
    return both;
}

/// A vector whose elements each consist of `width` numbers of one type.
struct NumberList {
    template <class T>
    NumberList(std::vector<T>& elements, NumberType numberType, Value::Style spelling = Value::Style::Plain)
        : vector(&elements),
          data(elements.data()),
          size(elements.size()),
          width(sizeof(T) / sizeOf(numberType)),
          type(numberType),
          style(spelling),
          resize([](void* target, std::size_t count) -> void* {
              static_cast<std::vector<T>*>(target)->resize(count);
              return static_cast<std::vector<T>*>(target)->data();
          }) {}
    template <Numeric T>
    NumberList(std::vector<T>& elements, Value::Style spelling = Value::Style::Plain)
        : NumberList(elements, NumbersOf<T>::type, spelling) {}

    void* vector;
    const void* data;
    std::size_t size;
    std::size_t width;
    NumberType type;
    Value::Style style;
    void* (*resize)(void* vector, std::size_t count);  ///< Returns the elements.
};

}  // namespace osgserial::legacy
