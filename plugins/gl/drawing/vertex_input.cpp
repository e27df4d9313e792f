#include "drawing/vertex_input.h"

#include <algorithm>

namespace osgserial::gl {
namespace {

constexpr std::uint32_t firstTexCoordSlot = 8;
constexpr std::uint32_t firstGenericSlot = 16;

void pointAtStream(const GpuMesh::Stream& stream) {
    const void* start = stream.range.pointer();
    switch (stream.meaning) {
        case Geometry::Attribute::Vertex: return glVertexPointer(stream.width, GL_FLOAT, 0, start);
        case Geometry::Attribute::Normal: return glNormalPointer(GL_FLOAT, 0, start);
        case Geometry::Attribute::Color: return glColorPointer(stream.width, GL_FLOAT, 0, start);
        case Geometry::Attribute::SecondaryColor: return glSecondaryColorPointer(stream.width, GL_FLOAT, 0, start);
        case Geometry::Attribute::FogCoord: return glFogCoordPointer(GL_FLOAT, 0, start);
        case Geometry::Attribute::TexCoord:
            glClientActiveTexture(GL_TEXTURE0 + stream.unit);
            return glTexCoordPointer(stream.width, GL_FLOAT, 0, start);
        case Geometry::Attribute::VertexAttrib:
            if (stream.isInteger) return glVertexAttribIPointer(stream.unit, stream.width, GL_INT, 0, start);
            return glVertexAttribPointer(stream.unit, stream.width, GL_FLOAT, GL_FALSE, 0, start);
    }
}

void setSlotEnabled(std::uint32_t slot, bool isOn) {
    constexpr std::array<GLenum, 5> arrays{GL_VERTEX_ARRAY, GL_NORMAL_ARRAY, GL_COLOR_ARRAY, GL_SECONDARY_COLOR_ARRAY,
                                           GL_FOG_COORD_ARRAY};
    if (slot >= firstGenericSlot)
        return (isOn ? glEnableVertexAttribArray : glDisableVertexAttribArray)(slot - firstGenericSlot);
    if (slot >= firstTexCoordSlot) glClientActiveTexture(GL_TEXTURE0 + slot - firstTexCoordSlot);
    (isOn ? glEnableClientState : glDisableClientState)(slot < arrays.size() ? arrays[slot] : GL_TEXTURE_COORD_ARRAY);
}

void issue(const GpuMesh::Call& call) {
    if (call.indexType == GL_NONE) {
        if (call.instances == 1) return glDrawArrays(call.mode, call.first, call.count);
        return glDrawArraysInstanced(call.mode, call.first, call.count, call.instances);
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, call.indices.buffer);
    if (call.instances == 1) return glDrawElements(call.mode, call.count, call.indexType, call.indices.pointer());
    glDrawElementsInstanced(call.mode, call.count, call.indexType, call.indices.pointer(), call.instances);
}

}  // namespace

std::size_t VertexInput::slotOf(Geometry::Attribute meaning, std::uint32_t unit) {
    if (meaning == Geometry::Attribute::VertexAttrib) return firstGenericSlot + unit;
    return meaning == Geometry::Attribute::TexCoord ? firstTexCoordSlot + unit : static_cast<std::size_t>(meaning);
}

void VertexInput::enableOnly(std::uint32_t wanted) {
    for (std::uint32_t changed = enabled_ ^ wanted; changed != 0; changed &= changed - 1) {
        const auto slot = static_cast<std::uint32_t>(std::countr_zero(changed));
        setSlotEnabled(slot, (wanted >> slot & 1) != 0);
    }
    enabled_ = wanted;
}

void VertexInput::bind(const GpuMesh& mesh) {
    std::uint32_t wanted = 0;
    std::optional<GLuint> bound;
    for (const GpuMesh::Stream& stream : mesh.streams) {
        if (std::exchange(bound, stream.range.buffer) != stream.range.buffer) glBindBuffer(GL_ARRAY_BUFFER, *bound);
        pointAtStream(stream);
        const std::size_t slot = slotOf(stream.meaning, stream.unit);
        wanted |= 1U << slot;
        constants_[slot].reset();
    }
    enableOnly(wanted);
}

void VertexInput::setConstant(Geometry::Attribute meaning, std::uint32_t unit, const Vec4f& value) {
    const std::size_t slot = slotOf(meaning, unit);
    if ((enabled_ >> slot & 1) != 0 || std::exchange(constants_[slot], value) == value) return;
    const auto [x, y, z, w] = value;
    switch (meaning) {
        case Geometry::Attribute::Normal: return glNormal3f(x, y, z);
        case Geometry::Attribute::Color: return glColor4f(x, y, z, w);
        case Geometry::Attribute::SecondaryColor: return glSecondaryColor3f(x, y, z);
        case Geometry::Attribute::FogCoord: return glFogCoordf(x);
        default: return glVertexAttrib4f(unit, x, y, z, w);
    }
}

void VertexInput::draw(const GpuMesh& mesh, const Vec4f& color, bool usesDisplayList) {
    bind(mesh);
    const auto setUnlessGiven = [&](Geometry::Attribute meaning, const Vec4f& value) {
        if (std::ranges::count(mesh.constants, meaning, &GpuMesh::Constant::meaning) == 0)
            setConstant(meaning, 0, value);
    };
    setUnlessGiven(Geometry::Attribute::Color, color);
    setUnlessGiven(Geometry::Attribute::Normal, {0, 0, 1, 1});
    setUnlessGiven(Geometry::Attribute::SecondaryColor, {0, 0, 0, 1});
    if (!usesDisplayList) return issueCalls(mesh);
    constants_ = {};
    if (mesh.displayList == 0) {
        glNewList(mesh.displayList = glGenLists(1), GL_COMPILE);
        issueCalls(mesh);
        glEndList();
    }
    glCallList(mesh.displayList);
}

void VertexInput::issueCalls(const GpuMesh& mesh) {
    for (const GpuMesh::Call& call : mesh.calls) {
        for (const auto& [meaning, unit, values] : mesh.constants)
            setConstant(meaning, unit, values[std::min(call.set, values.size() - 1)]);
        issue(call);
    }
}

}  // namespace osgserial::gl
