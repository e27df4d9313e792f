#pragma once

#include "drawing/meshes.h"

namespace osgserial::gl {

/// Feeds meshes to OpenGL for the length of a frame, and leaves out the calls that would change nothing.
class VertexInput {
public:
    /// `color` serves if the mesh has none.
    void draw(const GpuMesh& mesh, const Vec4f& color, bool usesDisplayList);

private:
    static constexpr std::size_t slots = 32;
    static std::size_t slotOf(Geometry::Attribute meaning, std::uint32_t unit);

    void bind(const GpuMesh& mesh);
    void issueCalls(const GpuMesh& mesh);
    void enableOnly(std::uint32_t wanted);
    void setConstant(Geometry::Attribute meaning, std::uint32_t unit, const Vec4f& value);

    std::uint32_t enabled_ = 0;  ///< A bit for each slot.
    std::array<std::optional<Vec4f>, slots> constants_;
};

}  // namespace osgserial::gl
