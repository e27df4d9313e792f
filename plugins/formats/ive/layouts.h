#pragma once

// The words that records are described in. Each returns an item for `in(...)`, which refers to its arguments and so
// must be used within the same statement:
//
//     record<Lamp, Group>(0x99, "my::Lamp").with([](Reader& in, Lamp& lamp) {
//         in(lamp.color, single(lamp.position), since(20, opt(lamp.stateSet)));
//     })

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "reader.h"

namespace osgserial::ive {

/// A flag, and the items if it is set.
auto opt(auto&&... items) {
    return [&](Reader& in) {
        if (in.get<bool>()) in(items...);
    };
}

auto when(bool isPresent, auto&&... items) {
    return [&, isPresent](Reader& in) {
        if (isPresent) in(items...);
    };
}

auto since(std::uint32_t version, auto&&... items) {
    return [&, version](Reader& in) { in(when(in.version() >= version, items...)); };
}

auto before(std::uint32_t version, auto&&... items) {
    return [&, version](Reader& in) { in(when(in.version() < version, items...)); };
}

/// Items that came while the version was `version`, so that its earliest files lack them.
auto during(std::uint32_t version, Guess guess, auto&&... items) {
    return [&, version, guess](Reader& in) {
        in(when(in.version() > version || (in.version() == version && in.isUsual(guess)), items...));
    };
}

/// A member that the file has as a Stored.
template <class Stored, class T>
auto stored(T& member) {
    return [&](Reader& in) { member = static_cast<T>(in.get<Stored>()); };
}

/// A value that has no effect on a scene, such as the state of a running program.
template <class Stored>
constexpr auto skipped = [](Reader& in) { in.get<Stored>(); };

/// A member that consists of doubles, which the file has as floats.
template <class T>
auto single(T& member) {
    return [&](Reader& in) {
        constexpr std::size_t count = sizeof(T) / sizeof(double);
        std::array<double, count> numbers{};
        std::ranges::copy(in.get<std::array<float, count>>(), numbers.begin());
        member = std::bit_cast<T>(numbers);
    };
}

template <class T>
auto single(std::optional<T>& member) {
    return [&](Reader& in) { in(single(member.emplace())); };
}

/// A count, and `each(element)` that many times.
template <class T>
auto list(std::vector<T>& elements, const auto& each) {
    return [&](Reader& in) {
        for (std::uint32_t left = in.takeCount(); left > 0; --left) each(elements.emplace_back());
    };
}

template <class T>
auto single(std::vector<T>& elements) {
    return [&](Reader& in) { in(list(elements, [&](T& element) { in(single(element)); })); };
}

/// A flag for each of `count` things, with no count in the file.
inline auto flags(std::vector<bool>& values, std::size_t count) {
    return [&values, count](Reader& in) {
        const ByteView bytes = in.take(count);
        values.assign(bytes.begin(), bytes.end());
    };
}

/// An object of class T without an ID, though its kind has IDs or the member could hold other classes.
template <class T, class Member>
auto unshared(Ref<Member>& member) {
    return [&](Reader& in) { member = in.unshared<T>(); };
}

/// The start of a description: the record begins with that of Base, unless Base is void.
template <class T, class Base, bool HasObjects>
struct RecordStart {
    /// Adds the fields that follow.
    template <class Fields>
    constexpr Record with(Fields /*fields*/) const {
        Record made{tag, name, &typeid(T), kindOf<T>, readInto<Fields>, nullptr};
        if constexpr (HasObjects) made.readNew = readNew<Fields>;
        return made;
    }

    constexpr Record withNoFields() const {
        return with([](Reader& /*in*/, T& /*object*/) {});
    }

    template <class Fields>
    static void readInto(Reader& in, Object& object) {
        if constexpr (!std::is_void_v<Base>) in.base<Base>(static_cast<T&>(object));
        Fields{}(in, static_cast<T&>(object));
    }

    template <class Fields>
    static Ref<Object> readNew(Reader& in) {
        Ref<Object> object = make<T>();
        readInto<Fields>(in, *object);
        return object;
    }

    std::uint32_t tag;
    std::string_view name;
};

template <class T, class Base = Object>
constexpr RecordStart<T, Base, true> record(std::uint32_t tag, std::string_view name) {
    return {tag, name};
}

/// A record that occurs only inside others.
template <class T, class Base = Object>
constexpr RecordStart<T, Base, false> baseRecord(std::uint32_t tag, std::string_view name) {
    return {tag, name};
}

}  // namespace osgserial::ive
