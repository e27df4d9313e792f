#pragma once

// Layouts that many user fields share, for OSGSERIAL_USER.

#include <osgserial/core/fields.h>

#include <vector>

#pragma GCC visibility push(default)
namespace osgserial::layouts {

/// The value by itself.
inline constexpr auto plain = [](auto& io, auto& value) { io.line(value); };

/// The value, usually an object, in a block.
inline constexpr auto inBlock = [](auto& io, auto& value) { io.block([&] { io.line(value); }); };

/// A count, then a block with an element to a line: objects, quoted strings, vectors.
inline constexpr auto list = [](auto& io, auto& elements) { io.list(elements, [&](auto& item) { io.line(item); }); };

/// As `list`, for strings without quotes.
inline constexpr auto wordList = [](auto& io, auto& words) {
    io.list(words, [&](auto& item) { io.line(word(item)); });
};

inline constexpr auto boundingBox = [](auto& io, auto& box) {
    io.block([&] {
        io.line("Minimum", box.minimum);
        io.line("Maximum", box.maximum);
    });
};

/// For `.lostIf<never>()`: in versions without the field, others hold all of its value.
inline bool never(const Object& /*object*/) { return false; }

/// Makes one layout of two functions, where the directions truly differ.
template <auto read, auto write>
struct TwoWay {
    template <class T>
    void operator()(InputStream& in, T& value) const {
        static_assert(!detail::Takes<decltype(read), InputStream&, T>,
                      "the reading function takes its value by copy, so what it reads is lost; take a reference");
        read(in, value);
    }
    void operator()(OutputStream& out, const auto& value) const { write(out, value); }
};

}  // namespace osgserial::layouts
#pragma GCC visibility pop
