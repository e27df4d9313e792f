#include <osgserial/meaning/array_view.h>
#include <osgserial/scene/array.h>

namespace osgserial {
namespace {

template <class Element>
bool viewAs(const Array& array, std::optional<ArrayView>& view) {
    const auto* typed = dynamic_cast<const ArrayOf<Element>*>(&array);
    if (typed != nullptr) view.emplace(std::span(typed->elements));
    return typed != nullptr;
}

template <class... Numbers>
std::optional<ArrayView> viewAsAny(const Array& array) {
    std::optional<ArrayView> view;
    const bool isKnown = ((viewAs<Vec3<Numbers>>(array, view) || viewAs<Vec2<Numbers>>(array, view) ||
                           viewAs<Vec4<Numbers>>(array, view) || viewAs<Numbers>(array, view)) ||
                          ...);
    return isKnown ? view : std::nullopt;
}

}  // namespace

Vec3d ArrayView::point(std::size_t element) const {
    const Vec3d point{number(element), width > 1 ? number(element, 1) : 0, width > 2 ? number(element, 2) : 0};
    if (width < 4) return point;
    const double divisor = number(element, 3);
    return {point.x / divisor, point.y / divisor, point.z / divisor};
}

std::optional<ArrayView> viewOf(const Array* array) {
    if (array == nullptr) return std::nullopt;
    return viewAsAny<float, double, std::uint8_t, std::int8_t, std::uint16_t, std::int16_t, std::uint32_t,
                     std::int32_t>(*array);
}

}  // namespace osgserial
