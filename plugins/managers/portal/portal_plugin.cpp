#include "portal_plugin.h"

#include <osgserial/core/fields.h>
#include <osgserial/core/registry.h>
#include <osgserial/portal/zones.h>
#include <osgserial/wrappers/layouts.h>

#include "manager_factory.h"
#include "portal_check.h"

namespace osgserial::portal {
namespace {

/// In the order of Figure's alternatives.
enum class FigureKind { Quad = 0, Box = 1, Sphere = 2 };

constexpr auto figureKinds =
    names<FigureKind>({{"QUAD", FigureKind::Quad}, {"BOX", FigureKind::Box}, {"SPHERE", FigureKind::Sphere}});

Figure blankFigure(InputStream& in, FigureKind kind) {
    switch (kind) {
        case FigureKind::Quad: return Quad();
        case FigureKind::Box: return BoundingBoxd();
        case FigureKind::Sphere: return BoundingSphered();
    }
    in.fail("a figure is a QUAD, a BOX or a SPHERE");
}

constexpr auto figureLayout = [](auto& io, auto& figure) {
    auto kind = static_cast<FigureKind>(figure.index());
    io.items(named(kind, figureKinds));
    if constexpr (std::remove_cvref_t<decltype(io)>::isReading) figure = blankFigure(io, kind);

    if (auto* box = std::get_if<BoundingBoxd>(&figure)) return layouts::boundingBox(io, *box);
    io.block([&] {
        if (auto* sphere = std::get_if<BoundingSphered>(&figure)) {
            io.line("Center", sphere->center);
            io.line("Radius", sphere->radius);
        } else {
            for (auto& corner : std::get<Quad>(figure)) io.line(corner);
        }
    });
};

OSGSERIAL_WRAPPER(zoneTable, Zone, "osgPortal::Zone", "osg::Object osg::Node osg::Group osgPortal::Zone",
    OSGSERIAL_USER(Enclosure, enclosure, figureLayout));

OSGSERIAL_WRAPPER(portalTable, Portal, "osgPortal::Portal", "osg::Object osg::Node osg::Group osgPortal::Portal",
    OSGSERIAL_USER(Figure, figure, figureLayout),
    OSGSERIAL_STRING(Zone, zone),
    OSGSERIAL_STRING(Target, target),
    OSGSERIAL_STRING(Twin, twin),
    OSGSERIAL_BOOL(LeadsOut, leadsOut),
    OSGSERIAL_BOOL(Open, isOpen));

OSGSERIAL_WRAPPER(antiPortalTable, AntiPortal, "osgPortal::AntiPortal",
    "osg::Object osg::Node osg::Group osgPortal::AntiPortal",
    OSGSERIAL_USER(Figure, figure, figureLayout));

constexpr ObjectWrapper inPortalDomain(const ObjectWrapper& table) { return table.inDomain("osgPortal", 1); }

constexpr ObjectWrapper zoneWrapper = inPortalDomain(zoneTable);
constexpr ObjectWrapper portalWrapper = inPortalDomain(portalTable);
constexpr ObjectWrapper antiPortalWrapper = inPortalDomain(antiPortalTable);

}  // namespace
}  // namespace osgserial::portal

namespace osgserial {

void addPortalPlugin(Registry& registry) {
    registry.add({portal::zoneWrapper, portal::portalWrapper, portal::antiPortalWrapper});
    registry.add(portal::makeManagerFactory());
    registry.add(std::make_shared<portal::PortalCheck>());
}

}  // namespace osgserial
