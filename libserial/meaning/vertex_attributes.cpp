#include <osgserial/meaning/vertex_attributes.h>
#include <osgserial/scene/animation/deformation.h>

#include <algorithm>

namespace osgserial {
namespace {

const Array* arrayOf(const Geometry& geometry, Geometry::Attribute meaning, std::uint32_t unit) {
    using enum Geometry::Attribute;
    const auto inList = [&](const std::vector<Ref<Array>>& list) {
        return unit < list.size() ? list[unit].get() : nullptr;
    };
    switch (meaning) {
        case Vertex: return geometry.vertexArray ? geometry.vertexArray.get() : inList(geometry.vertexAttribArrays);
        case Normal: return geometry.normalArray.get();
        case Color: return geometry.colorArray.get();
        case SecondaryColor: return geometry.secondaryColorArray.get();
        case FogCoord: return geometry.fogCoordArray.get();
        case TexCoord: return inList(geometry.texCoordArrays);
        default: return inList(geometry.vertexAttribArrays);
    }
}

std::size_t positionFor(Array::Binding binding, const Corner& corner) {
    switch (binding) {
        case Array::Binding::PerVertex: return corner.vertex;
        case Array::Binding::PerPrimitive: return corner.primitive;
        case Array::Binding::PerPrimitiveSet: return corner.set;
        default: return 0;
    }
}

std::optional<std::size_t> elementAt(const VertexAttribute& attribute, std::size_t position) {
    if (position >= attribute.size()) return std::nullopt;
    if (!attribute.indices) return position;
    const double index = attribute.indices->number(position);
    if (!(index >= 0 && index < static_cast<double>(attribute.elements.size))) return std::nullopt;
    return static_cast<std::size_t>(index);
}

}  // namespace

VertexAttribute::VertexAttribute(const Geometry& geometry, Geometry::Attribute which, std::uint32_t number)
    : meaning(which),
      unit(number),
      array(arrayOf(geometry, which, number)),
      elements(viewOf(array).value_or(ArrayView())) {
    using enum Geometry::Attribute;
    if (array == nullptr) return;
    binding = array->binding;
    isNormalized = array->normalize;
    for (const Geometry::OldStyleUse& use : geometry.oldStyleUses) {
        if (use.attribute != meaning || use.unit != unit) continue;
        binding = use.binding;
        isNormalized = use.normalize != 0;
        indices = viewOf(use.indices.get());
    }
    if (indices && indices->size == 0) indices.reset();
    if (meaning == Vertex || meaning == TexCoord) binding = Array::Binding::PerVertex;
    if (meaning != VertexAttrib) isNormalized = meaning == Normal || meaning == Color || meaning == SecondaryColor;
}

std::optional<std::size_t> VertexAttribute::findElement(const Corner& corner) const {
    return elementAt(*this, positionFor(binding, corner));
}

std::size_t VertexAttribute::elementFor(const Corner& corner) const {
    return elementAt(*this, std::min(positionFor(binding, corner), size() - 1)).value_or(0);
}

double VertexAttribute::component(std::size_t element, std::size_t position) const {
    if (position >= elements.width) return position == 3 ? 1 : 0;
    const double number = elements.number(element, position);
    return isNormalized && elements.type < NumberType::Float ? number / elements.largestNumber() : number;
}

Vec4f VertexAttribute::value(std::size_t element) const {
    const auto part = [&](std::size_t position) { return static_cast<float>(component(element, position)); };
    return {part(0), part(1), part(2), part(3)};
}

VertexAttribute unmorphed(const Geometry& geometry, Geometry::Attribute meaning) {
    VertexAttribute attribute(geometry, meaning);
    const auto* morph = dynamic_cast<const animation::MorphGeometry*>(&geometry);
    if (morph == nullptr) return attribute;
    if (const Ref<Array>& source =
            meaning == Geometry::Attribute::Vertex ? morph->sourceVertices : morph->sourceNormals) {
        attribute.array = source.get();
        attribute.elements = viewOf(attribute.array).value_or(ArrayView());
        attribute.binding = Array::Binding::PerVertex;
        attribute.indices.reset();
    }
    return attribute;
}

std::vector<VertexAttribute> attributesOf(const Geometry& geometry) {
    using enum Geometry::Attribute;
    std::vector<VertexAttribute> all;
    all.reserve(4);
    const auto add = [&](Geometry::Attribute meaning, std::uint32_t unit) {
        if (arrayOf(geometry, meaning, unit) != nullptr) all.emplace_back(geometry, meaning, unit);
    };
    for (const Geometry::Attribute meaning : {Vertex, Normal, Color, SecondaryColor, FogCoord}) add(meaning, 0);
    for (std::uint32_t unit = 0; unit < geometry.texCoordArrays.size(); ++unit) add(TexCoord, unit);
    for (std::uint32_t unit = geometry.vertexArray ? 0 : 1; unit < geometry.vertexAttribArrays.size(); ++unit)
        add(VertexAttrib, unit);
    return all;
}

std::optional<Vec3d> VertexPositions::find(std::int64_t vertex) const {
    const std::optional<std::size_t> element = elementAt(attribute_, static_cast<std::size_t>(vertex));
    return element ? std::optional(attribute_.elements.point(*element)) : std::nullopt;
}

}  // namespace osgserial
