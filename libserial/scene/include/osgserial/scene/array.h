#pragma once

#include <osgserial/core/image.h>
#include <osgserial/core/math.h>

#include <cstdint>
#include <utility>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// The values of one vertex attribute. The elements are in the ArrayOf<T> that it really is.
struct Array : BufferData {
    /// What one element applies to. PerPrimitive exists only before file version 112.
    enum class Binding { Undefined = -1, Off = 0, Overall = 1, PerPrimitiveSet = 2, PerPrimitive = 3, PerVertex = 4 };

    Binding binding = Binding::Undefined;
    bool normalize = false;  ///< Integers are scaled to 0..1, or to -1..1 if signed.
    bool preserveDataType = false;
};

template <class T>
struct ArrayOf : Array {
    using Element = T;

    ArrayOf() = default;
    explicit ArrayOf(std::vector<T> values, Binding use = Binding::PerVertex) : elements(std::move(values)) {
        binding = use;
    }

    std::vector<T> elements;
};

using ByteArray = ArrayOf<std::int8_t>;
using UByteArray = ArrayOf<std::uint8_t>;
using ShortArray = ArrayOf<std::int16_t>;
using UShortArray = ArrayOf<std::uint16_t>;
using IntArray = ArrayOf<std::int32_t>;
using UIntArray = ArrayOf<std::uint32_t>;
using FloatArray = ArrayOf<float>;
using DoubleArray = ArrayOf<double>;

using Vec2bArray = ArrayOf<Vec2b>;
using Vec2ubArray = ArrayOf<Vec2ub>;
using Vec2sArray = ArrayOf<Vec2s>;
using Vec2usArray = ArrayOf<Vec2us>;
using Vec2iArray = ArrayOf<Vec2i>;
using Vec2uiArray = ArrayOf<Vec2ui>;
using Vec2Array = ArrayOf<Vec2f>;
using Vec2dArray = ArrayOf<Vec2d>;

using Vec3bArray = ArrayOf<Vec3b>;
using Vec3ubArray = ArrayOf<Vec3ub>;
using Vec3sArray = ArrayOf<Vec3s>;
using Vec3usArray = ArrayOf<Vec3us>;
using Vec3iArray = ArrayOf<Vec3i>;
using Vec3uiArray = ArrayOf<Vec3ui>;
using Vec3Array = ArrayOf<Vec3f>;
using Vec3dArray = ArrayOf<Vec3d>;

using Vec4bArray = ArrayOf<Vec4b>;
using Vec4ubArray = ArrayOf<Vec4ub>;
using Vec4sArray = ArrayOf<Vec4s>;
using Vec4usArray = ArrayOf<Vec4us>;
using Vec4iArray = ArrayOf<Vec4i>;
using Vec4uiArray = ArrayOf<Vec4ui>;
using Vec4Array = ArrayOf<Vec4f>;
using Vec4dArray = ArrayOf<Vec4d>;

}  // namespace osgserial
#pragma GCC visibility pop
