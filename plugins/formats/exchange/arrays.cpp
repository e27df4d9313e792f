#include <exchange/arrays.h>
#include <osgserial/core/error.h>
#include <osgserial/meaning/array_view.h>

#include <array>
#include <cstring>

namespace osgserial::exchange {
namespace {

template <class Element>
NewArray zerosOf(std::size_t size) {
    const auto array = make<ArrayOf<Element>>();
    array->binding = Array::Binding::PerVertex;
    array->elements.resize(size);
    return {array, {reinterpret_cast<std::uint8_t*>(array->elements.data()), size * sizeof(Element)}};
}

}  // namespace

NewArray makeArray(NumberType type, std::size_t width, std::size_t size) {
    return withNumberType(type, [&]<class T>(T /*zero*/) -> NewArray {
        if constexpr (std::is_integral_v<T> && sizeof(T) == 8) {
            throw Error(ErrorCode::Misuse, "no array holds 64-bit integers");
        } else {
            constexpr std::array makers{zerosOf<T>, zerosOf<Vec2<T>>, zerosOf<Vec3<T>>, zerosOf<Vec4<T>>};
            return makers.at(width - 1)(size);
        }
    });
}

Ref<Array> selectElements(const Array& array, std::span<const std::uint32_t> positions) {
    const std::optional<ArrayView> view = viewOf(&array);
    if (!view) return nullptr;
    const NewArray result = makeArray(view->type, view->width, positions.size());
    result.array->name = array.name;
    result.array->normalize = array.normalize;
    result.array->preserveDataType = array.preserveDataType;
    const std::size_t stride = view->width * sizeOf(view->type);
    const auto* source = static_cast<const std::uint8_t*>(view->data);
    for (std::size_t i = 0; i < positions.size(); ++i) {
        if (positions[i] < view->size) std::memcpy(&result.bytes[i * stride], source + positions[i] * stride, stride);
    }
    return result.array;
}

}  // namespace osgserial::exchange
