#pragma once

// Items whose C++ type alone does not say how a file spells them: `io.line(word(binding.name), binding.location)`.

#include <osgserial/core/input_stream.h>
#include <osgserial/core/output_stream.h>

#include <concepts>
#include <type_traits>

#pragma GCC visibility push(default)
namespace osgserial {

/// T, const or not: a layout gets a const member when it writes.
template <class Given, class T>
concept MaybeConst = std::same_as<std::remove_const_t<Given>, T>;

namespace detail {

template <class T>
struct WordItem {
    T& text;
    void readFrom(InputStream& in) const { text = in.iterator().readWord(); }
    void writeTo(OutputStream& out) const { out.iterator().writeWord(text); }
};

template <class T>
struct HexItem {
    static constexpr NumberType type = NumbersOf<std::remove_const_t<T>>::type;
    T& value;
    void readFrom(InputStream& in) const { value = static_cast<T>(in.iterator().readHex(type)); }
    void writeTo(OutputStream& out) const {
        out.iterator().writeHex(type, static_cast<std::make_unsigned_t<T>>(value));
    }
};

template <class T>
struct EnumItem {
    T& value;
    NameTable names;
    void readFrom(InputStream& in) const { value = static_cast<T>(in.iterator().readEnum(names)); }
    void writeTo(OutputStream& out) const { out.iterator().writeEnum(static_cast<std::int32_t>(value), names); }
};

template <class T>
struct FlagsItem {
    T& value;
    NameTable names;
    void readFrom(InputStream& in) const { value = static_cast<T>(in.iterator().readFlags(names)); }
    void writeTo(OutputStream& out) const { out.iterator().writeFlags(static_cast<std::uint32_t>(value), names); }
};

template <class T>
struct NumberItem {
    using Number = std::underlying_type_t<std::remove_const_t<T>>;
    T& value;
    void readFrom(InputStream& in) const {
        Number number{};
        in.items(number);
        value = static_cast<T>(number);
    }
    void writeTo(OutputStream& out) const { out.items(static_cast<Number>(value)); }
};

template <class T>
struct BlobItem {
    T& bytes;
    void readFrom(InputStream& in) const {
        bytes.clear();
        in.iterator().readBlob(bytes);
    }
    void writeTo(OutputStream& out) const { out.iterator().writeBlob(bytes); }
};

template <class T>
struct ImageRecordItem {
    T& image;
    void readFrom(InputStream& in) const { image = in.readImageRecord(); }
    void writeTo(OutputStream& out) const { out.writeImageRecord(image); }
};

}  // namespace detail

/// A string without quotes.
template <MaybeConst<std::string> T>
detail::WordItem<T> word(T& text) {
    return {text};
}

/// An integer of up to 32 bits that text shows as `0xff`.
template <std::integral T>
detail::HexItem<T> hex(T& value) {
    static_assert(sizeof(T) <= sizeof(std::uint32_t));
    return {value};
}

/// An enum that text shows by name. A value without a name is kept, as a number.
template <class T, std::size_t Count>
detail::EnumItem<T> named(T& value, const Names<std::remove_const_t<T>, Count>& names) {
    return {value, names};
}

/// A mask that text shows as `DEPTH|COLOR`. Bits without a name are kept, as a number.
template <class T, std::size_t Count>
detail::FlagsItem<T> flags(T& value, const Names<std::remove_const_t<T>, Count>& names) {
    return {value, names};
}

/// An enum or GlEnum that text shows as a plain number.
template <class T>
detail::NumberItem<T> number(T& value) {
    return {value};
}

/// A counted run of bytes; base64 in text.
template <MaybeConst<Bytes> T>
detail::BlobItem<T> blob(T& bytes) {
    return {bytes};
}

/// An image with its pixels, file or reference. A plain `Ref<Image>` item is an ordinary object instead.
template <MaybeConst<Ref<Image>> T>
detail::ImageRecordItem<T> imageRecord(T& image) {
    return {image};
}

}  // namespace osgserial
#pragma GCC visibility pop
