#pragma once

#include <exchange/mesh.h>
#include <osgserial/core/losses.h>

#include "batch.h"
#include "statements.h"

namespace osgserial::obj {

/// The lists that an OBJ's elements refer to by number.
class VertexLists {
public:
    VertexLists(StatementReader& line, bool turnsAxes, Losses& losses)
        : line_(line), turnsAxes_(turnsAxes), losses_(losses) {}

    void readPosition();
    void readTexCoord();
    void readNormal();
    /// ZBrush's comments, with eight hexadecimal digits for each vertex: a mask, red, green and blue.
    void readPaint(std::string_view digits);
    /// `1`, `1/2`, `1//3` or `1/2/3`.
    FaceCorner readCorner();

    /// Once all are read.
    void normalizeColors();
    /// Empty if they are all white, which leaves the colour to the material.
    std::vector<Vec4f> colorsOf(std::span<const FaceCorner> corners) const;

    std::vector<Vec3d> positions;  ///< NaN where the file's is not finite.
    std::vector<Vec2f> texCoords;
    std::vector<Vec3f> normals;  ///< Zero where the file's has no direction.

private:
    Vec3d readVector();
    std::uint32_t indexIn(std::string_view text, std::size_t count, const char* what) const;

    StatementReader& line_;
    bool turnsAxes_;
    Losses& losses_;
    std::vector<Vec4f> colors_;           ///< Up to the last position that has one.
    std::vector<std::uint8_t> channels_;  ///< How many each of those was given.
    std::size_t painted_ = 0;
};

}  // namespace osgserial::obj
