#include "text/fonts/polygons.h"

#include <GL/glu.h>
#include <freetype/ftoutln.h>
#include <osgserial/core/error.h>
#include <osgserial/platform/shared_library.h>

#include <algorithm>
#include <cmath>
#include <deque>

namespace osgserial::gl {
namespace {

using Contours = std::vector<std::vector<Vec2f>>;

Vec2f pointOf(const FT_Vector* point) { return {static_cast<float>(point->x), static_cast<float>(point->y)}; }

/// Continues the last contour by a Bézier curve through these control points.
template <class... Points>
int addCurve(void* contours, Points... points) {
    constexpr int pieces = sizeof...(Points) == 1 ? 1 : 4 * sizeof...(Points);
    std::vector<Vec2f>& contour = static_cast<Contours*>(contours)->back();
    const std::array controls{contour.back(), pointOf(points)...};
    for (int piece = 1; piece <= pieces; ++piece) {
        const float share = static_cast<float>(piece) / pieces;
        auto between = controls;
        for (std::size_t count = controls.size() - 1; count > 0; --count) {
            for (std::size_t i = 0; i < count; ++i)
                between[i] = {std::lerp(between[i].x, between[i + 1].x, share),
                              std::lerp(between[i].y, between[i + 1].y, share)};
        }
        if (between.front() != contour.back()) contour.push_back(between.front());
    }
    return 0;
}

Contours contoursOf(FT_Outline& outline) {
    using Point = const FT_Vector*;
    FT_Outline_Funcs steps{};
    steps.move_to = [](Point to, void* contours) {
        static_cast<Contours*>(contours)->push_back({pointOf(to)});
        return 0;
    };
    steps.line_to = [](Point to, void* contours) { return addCurve(contours, to); };
    steps.conic_to = [](Point via, Point to, void* contours) { return addCurve(contours, via, to); };
    steps.cubic_to = [](Point first, Point second, Point to, void* contours) {
        return addCurve(contours, first, second, to);
    };
    Contours contours;
    if (FT_Outline_Decompose(&outline, &steps, &contours) != 0) return {};
    for (std::vector<Vec2f>& contour : contours) contour.pop_back();  // It repeats the first.
    return contours;
}

/// GLU needs an OpenGL library, so it is not linked: the command's package must install without any.
template <class Function>
Function* gluFunction(const char* name) {
    static const SharedLibrary library("libGLU.so.1");
    auto* const function = library.find<Function>(name);
    if (function == nullptr)
        throw Error(ErrorCode::Unsupported, "drawing Text3D needs libGLU.so.1; on Debian, install libglu1-mesa");
    return function;
}

#define OSGSERIAL_GLU(name) gluFunction<decltype(name)>(#name)

struct Filling {
    std::vector<Vec2f> triangles;
    std::deque<Vec2f> crossings;
};

void addCorner(const Vec2f* corner, Filling* filling) { filling->triangles.push_back(*corner); }

void addCrossing(const double* place, void** /*ends*/, const float* /*weights*/, void** result, Filling* filling) {
    *result = &filling->crossings.emplace_back(Vec2f{static_cast<float>(place[0]), static_cast<float>(place[1])});
}

std::vector<Vec2f> trianglesInside(Contours& contours) {
    using Callback = void (*)();
    const std::unique_ptr<GLUtesselator, void (*)(GLUtesselator*)> owner(OSGSERIAL_GLU(gluNewTess)(),
                                                                         OSGSERIAL_GLU(gluDeleteTess));
    GLUtesselator* tessellator = owner.get();
    if (tessellator == nullptr) return {};
    OSGSERIAL_GLU(gluTessCallback)(tessellator, GLU_TESS_VERTEX_DATA, reinterpret_cast<Callback>(addCorner));
    OSGSERIAL_GLU(gluTessCallback)(tessellator, GLU_TESS_COMBINE_DATA, reinterpret_cast<Callback>(addCrossing));
    // Whoever asks for edge flags gets no strips or fans.
    OSGSERIAL_GLU(gluTessCallback)
    (tessellator, GLU_TESS_EDGE_FLAG, reinterpret_cast<Callback>(+[](GLboolean /*isEdge*/) {}));
    OSGSERIAL_GLU(gluTessProperty)(tessellator, GLU_TESS_WINDING_RULE, GLU_TESS_WINDING_NONZERO);
    OSGSERIAL_GLU(gluTessNormal)(tessellator, 0, 0, 1);

    Filling filling;
    OSGSERIAL_GLU(gluTessBeginPolygon)(tessellator, &filling);
    for (std::vector<Vec2f>& contour : contours) {
        OSGSERIAL_GLU(gluTessBeginContour)(tessellator);
        for (Vec2f& point : contour) {
            std::array<double, 3> place{point.x, point.y, 0};
            OSGSERIAL_GLU(gluTessVertex)(tessellator, place.data(), &point);
        }
        OSGSERIAL_GLU(gluTessEndContour)(tessellator);
    }
    OSGSERIAL_GLU(gluTessEndPolygon)(tessellator);
    return std::move(filling.triangles);
}

}  // namespace

GlyphPolygon polygonInside(FT_Outline& outline, float emsPerUnit) {
    constexpr int mostPoints = 4000;  // Filling takes the square of the time if they cross.
    if (outline.n_points > mostPoints) return {};
    GlyphPolygon polygon{contoursOf(outline), {}};
    const bool fillsRight = FT_Outline_Get_Orientation(&outline) == FT_ORIENTATION_FILL_RIGHT;
    for (std::vector<Vec2f>& contour : polygon.contours) {
        for (Vec2f& point : contour) point = {point.x * emsPerUnit, point.y * emsPerUnit};
        if (fillsRight) std::ranges::reverse(contour);
    }
    polygon.triangles = trianglesInside(polygon.contours);
    return polygon;
}

}  // namespace osgserial::gl
