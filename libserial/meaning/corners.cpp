#include <osgserial/meaning/corners.h>

#include <cstring>

namespace osgserial {
namespace {

template <class Element>
Ref<Array> gatherAs(const void* first, std::size_t stride, std::span<const std::uint32_t> positions) {
    const auto array = make<ArrayOf<Element>>();
    array->elements.resize(positions.size());
    for (std::size_t i = 0; i < positions.size(); ++i)
        std::memcpy(&array->elements[i], static_cast<const char*>(first) + positions[i] * stride, sizeof(Element));
    return array;
}

}  // namespace

bool staysWithin(const std::vector<PrimitiveRun>& runs, const VertexPositions& positions) {
    // A few bytes can draw the same vertices over and over, which no real mesh does.
    constexpr std::uint64_t mostUsesOfAVertex = 256;
    std::uint64_t unindexed = 0;
    for (const PrimitiveRun& run : runs) {
        unindexed += run.indices ? 0 : run.count;
        if (unindexed > mostUsesOfAVertex * positions.size()) return false;
        for (std::uint64_t corner = 0; corner < run.count; ++corner) {
            if (!positions.find(run.vertex(corner))) return false;
        }
    }
    return true;
}

Corner cornerOf(const PrimitiveRun& run, std::uint64_t position, std::size_t firstPrimitive, std::size_t set) {
    const std::uint64_t corners = cornersPerPrimitive(run.mode);
    return {static_cast<std::size_t>(run.vertex(position)), firstPrimitive + (corners > 0 ? position / corners : 0),
            set};
}

Ref<Array> gatherElements(const ArrayView& elements, std::size_t stride, std::span<const std::uint32_t> positions) {
    return withNumberType(elements.type, [&]<class Number>(Number /*zero*/) {
        switch (elements.width) {
            case 1: return gatherAs<Number>(elements.data, stride, positions);
            case 2: return gatherAs<Vec2<Number>>(elements.data, stride, positions);
            case 3: return gatherAs<Vec3<Number>>(elements.data, stride, positions);
            default: return gatherAs<Vec4<Number>>(elements.data, stride, positions);
        }
    });
}

}  // namespace osgserial
