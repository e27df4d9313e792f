// osgSim: the geodes that are generated from a few numbers.

#include <osgserial/core/registry.h>
#include <osgserial/scene/sim/figures.h>
#include <osgserial/wrappers/layouts.h>

#include "osgSim/families.h"

namespace osgserial {
namespace {

using namespace sim;
using OptionalColors = std::optional<std::vector<Vec4f>>;

constexpr auto orientations = names<ScalarBar::Orientation>({
    {"HORIZONTAL", ScalarBar::Orientation::Horizontal},
    {"VERTICAL", ScalarBar::Orientation::Vertical},
});

// A flag, then a count even where the flag is false.
void colorList(InputStream& in, OptionalColors& colors) {
    colors.reset();
    if (in.iterator().readBool()) {
        in.numbers(colors.emplace(), 1);
    } else if (in.readCount() != 0) {
        in.fail("a mapping without colours must have a count of 0");
    }
}

void colorList(OutputStream& out, const OptionalColors& colors) {
    out.flag(colors.has_value());
    if (colors) {
        out.numbers(*colors, 1);
    } else {
        out.line(std::uint32_t{0});
    }
}

constexpr auto colorScaleBlock = [](auto& io, auto& scale) {
    io.block([&] {
        io.line("Range", scale.minimum, scale.maximum);
        io.items("Colors");
        colorList(io, scale.colors);
    });
};

constexpr auto textPropertiesBlock = [](auto& io, auto& text) {
    io.block([&] {
        io.line("Font", word(text.font));
        io.line("Resolution", text.fontResolution);
        io.line("CharacterSize", text.characterSize);
        io.line("Color", text.color);
    });
};

constexpr auto segmentArea = [](auto& io, auto& area) {
    io.line(area.minimumAzimuth, area.maximumAzimuth, area.minimumElevation, area.maximumElevation);
};

OSGSERIAL_WRAPPER(scalarBarWrapper, ScalarBar, "osgSim::ScalarBar",
    "osg::Object osg::Node osg::Geode osgSim::ScalarBar",
    OSGSERIAL_INT(NumColors, colorCount),
    OSGSERIAL_INT(NumLabels, labelCount),
    OSGSERIAL_USER(ScalarsToColors, colorScale, colorScaleBlock).always(),
    OSGSERIAL_STRING(Title, title),
    OSGSERIAL_VEC3F(Position, position),
    OSGSERIAL_FLOAT(Width, width),
    OSGSERIAL_FLOAT(AspectRatio, aspectRatio),
    OSGSERIAL_ENUM(Orientation, orientation, orientations),
    OSGSERIAL_USER(ScalarPrinter, scalarPrinter, layouts::inBlock),
    OSGSERIAL_USER(TextProperties, textProperties, textPropertiesBlock).always());

OSGSERIAL_WRAPPER(sphereSegmentWrapper, SphereSegment, "osgSim::SphereSegment",
    "osg::Object osg::Node osg::Geode osgSim::SphereSegment",
    OSGSERIAL_VEC3F(Centre, center),
    OSGSERIAL_FLOAT(Radius, radius),
    OSGSERIAL_USER(Area, area, segmentArea).always(),
    OSGSERIAL_INT(Density, density),
    OSGSERIAL_INT(DrawMask, drawMask),
    OSGSERIAL_VEC4F(SurfaceColor, surfaceColor),
    OSGSERIAL_VEC4F(SpokeColor, spokeColor),
    OSGSERIAL_VEC4F(EdgeLineColor, edgeLineColor),
    OSGSERIAL_VEC4F(SideColor, sideColor));

}  // namespace

void addSimFigureWrappers(Registry& registry) { registry.add({scalarBarWrapper, sphereSegmentWrapper}); }

}  // namespace osgserial
