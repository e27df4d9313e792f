#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <typeinfo>
#include <utility>

#pragma GCC visibility push(default)
namespace osgserial {

template <class T>
using Ref = std::shared_ptr<T>;

struct DescribedValues;
struct Object;
struct ObjectWrapper;
struct Remnant;
struct UserDataContainer;

/// What a file said about an object beyond its values, so that writing it back gives the same file.
struct Provenance {
    std::optional<std::uint32_t> id;  ///< Its UniqueID or ArrayID, used again unless another object has taken it.
    std::uint32_t presentFields = 0;  ///< A bit for each optional field that the file had, even at its default.
    Ref<Remnant> remnant;             ///< The part of its record that no wrapper describes.
    /// Makes this a stand-in. The file has that object here, and it is of an unknown class or of one that the field
    /// cannot hold. It is written in the stand-in's place.
    Ref<Object> standsFor;
};

/// What a class from a description adds to an object of its base's C++ type. It is copied with the object.
class DescribedPart {
public:
    DescribedPart() = default;
    explicit DescribedPart(DescribedValues values);
    DescribedPart(const DescribedPart& other) : values_(other ? other.copy() : nullptr) {}
    DescribedPart(DescribedPart&&) = default;
    DescribedPart& operator=(const DescribedPart& other) { return *this = DescribedPart(other); }
    DescribedPart& operator=(DescribedPart&&) = default;

    /// False for an object whose class is its C++ type.
    explicit operator bool() const { return values_ != nullptr; }
    DescribedValues* operator->() { return values_.get(); }
    const DescribedValues* operator->() const { return values_.get(); }

private:
    struct Deleter {
        void operator()(DescribedValues* values) const noexcept;
    };
    DescribedValues* copy() const;

    std::unique_ptr<DescribedValues, Deleter> values_;
};

enum class DataVariance { Dynamic = 0, Static = 1, Unspecified = 2 };

/// The base of everything that a file can hold. Objects come from make<T>().
struct Object {
    Object() = default;
    Object(const Object&) = default;
    Object(Object&&) = default;
    Object& operator=(const Object&) = default;
    Object& operator=(Object&&) = default;
    virtual ~Object();

    std::string name;
    DataVariance dataVariance = DataVariance::Unspecified;
    Ref<UserDataContainer> userDataContainer;
    Provenance provenance;
    DescribedPart described;
};

struct UserDataContainer : Object {};

namespace detail {

/// Deletes one object at a time, so that releasing a graph of any depth does not recurse.
struct GraphDeleter {
    void operator()(Object* object) const noexcept;
};

/// Null for a copy that kept only a base of the object.
const ObjectWrapper* describedWrapperOf(const Object& object);

template <class Class>
bool isInstance([[maybe_unused]] const Object& object) {
    if constexpr (std::is_same_v<Class, Object>) {
        return true;
    } else {
        return dynamic_cast<const Class*>(&object) != nullptr;
    }
}

}  // namespace detail

template <class T, class... Arguments>
Ref<T> make(Arguments&&... arguments) {
    return Ref<T>(new T(std::forward<Arguments>(arguments)...), detail::GraphDeleter{});
}

/// Tells classes apart, as the key of a cache. Unlike `typeid`, it tells a described class from its base.
inline const void* classKeyOf(const Object& object) {
    const void* wrapper = object.described ? detail::describedWrapperOf(object) : nullptr;
    return wrapper != nullptr ? wrapper : &typeid(object);
}

inline bool isSameClass(const Object& left, const Object& right) {
    return typeid(left) == typeid(right) && detail::describedWrapperOf(left) == detail::describedWrapperOf(right);
}

/// The object as a T, or null if it is none.
template <class T, class From>
Ref<T> as(const Ref<From>& object) {
    return std::dynamic_pointer_cast<T>(object);
}

}  // namespace osgserial
#pragma GCC visibility pop
