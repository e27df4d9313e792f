#pragma once

#include <osgserial/core/bytes.h>
#include <osgserial/core/object.h>

#include <memory>
#include <typeinfo>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// A value whose type only a description knows. The type says which member is in use.
struct Datum {
    Bytes bytes = {};  ///< Packed numbers, or a string.
    Ref<Object> object = {};
    std::vector<Datum> parts = {};  ///< The items of a sequence, or the elements of a list.
};

struct DescribedValue {
    const void* owner = nullptr;  ///< The field that it belongs to.
    bool isSet = true;            ///< False for a user field that is absent.
    Datum datum = {};
};

struct DescribedValues {
    std::shared_ptr<const ObjectWrapper> wrapper;
    const std::type_info* objectType = nullptr;
    std::vector<DescribedValue> values;
};

}  // namespace osgserial
#pragma GCC visibility pop
