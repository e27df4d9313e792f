#pragma once

#include <osgserial/core/object.h>
#include <osgserial/core/serializer.h>

#include <array>
#include <new>
#include <span>
#include <string_view>
#include <type_traits>
#include <typeinfo>

#pragma GCC visibility push(default)
namespace osgserial {

/// How a class is stored: a constant table, usually made by OSGSERIAL_WRAPPER. It must outlive every Registry it is in.
struct ObjectWrapper {
    std::string_view name;
    /// The classes whose own fields make up a record, separated by spaces: usually base first, ending with this one.
    /// A link may carry a range of file versions: `osg::Node(154+)`, `osg::Node(100-153)`, `osg::Group(never)`. The
    /// fields of a class that the chain leaves out are in no file, so setting one is reported as a loss.
    std::string_view chain;
    std::span<const Serializer> fields;  ///< Of this link only, in file order.
    const std::type_info* type = nullptr;
    TableCall<Ref<Object>()> create = nullptr;  ///< Null if the class is abstract.
    bool (*isInstance)(const Object&) = nullptr;
    void (*reset)(Object&) = nullptr;  ///< Makes an object of exactly this class new again. Null if `create` is.

    std::string_view domain = {};
    int domainVersion = 0;
    std::string_view variantLink = {};
    const LayoutVariant* variantWithoutLink = nullptr;
    /// The class has no C++ type of its own, so `isInstance` and `reset` are those of its base.
    bool isDescribed = false;

    /// The version ranges of the fields refer to this custom domain instead of the file version. New files are written
    /// with `currentVersion`.
    constexpr ObjectWrapper inDomain(std::string_view domainName, int currentVersion) const {
        ObjectWrapper wrapper = *this;
        wrapper.domain = domainName;
        wrapper.domainVersion = currentVersion;
        return wrapper;
    }

    /// Files with that layout lack one link of the chain.
    constexpr ObjectWrapper withoutLinkIn(const LayoutVariant& variant, std::string_view link) const {
        ObjectWrapper wrapper = *this;
        wrapper.variantLink = link;
        wrapper.variantWithoutLink = &variant;
        return wrapper;
    }
};

namespace detail {

// Out of line, so that all classes share one kind of control block.
Ref<Object> adopt(Object* object);

template <class Class>
Ref<Object> create() {
    return adopt(new Class);
}

template <class Class>
void reset(Object& object) {
    Class* const place = &static_cast<Class&>(object);
    place->~Class();
    new (place) Class;
}

template <class... Fields>
constexpr std::array<Serializer, sizeof...(Fields)> fieldTable(const Fields&... fields) {
    return {fields...};
}

}  // namespace detail

template <class Class>
constexpr ObjectWrapper wrapperFor(std::string_view name, std::string_view chain,
                                   std::span<const Serializer> fields = {}) {
    static_assert(std::is_base_of_v<Object, Class>, "a wrapped class must derive from osgserial::Object");
    ObjectWrapper wrapper{name, chain, fields, &typeid(Class), nullptr, &detail::isInstance<Class>};
    if constexpr (std::is_default_constructible_v<Class>) {
        wrapper.create = &detail::create<Class>;
        wrapper.reset = &detail::reset<Class>;
    }
    return wrapper;
}

}  // namespace osgserial
#pragma GCC visibility pop

/// Defines the constant `variable`, which describes `Class` under `name`. The fields follow the chain, in file order:
///
///     OSGSERIAL_WRAPPER(beaconWrapper, Beacon, "harbor::Beacon", "osg::Object osg::Node harbor::Beacon",
///                       OSGSERIAL_FLOAT(Range, range), OSGSERIAL_UINT(Channel, channel).since(2));
#define OSGSERIAL_WRAPPER(variable, Class, name, chain, ...)                        \
    struct variable##Fields {                                                       \
        using Self = Class;                                                         \
        static constexpr auto table = ::osgserial::detail::fieldTable(__VA_ARGS__); \
    };                                                                              \
    constexpr ::osgserial::ObjectWrapper variable = ::osgserial::wrapperFor<Class>(name, chain, variable##Fields::table)
