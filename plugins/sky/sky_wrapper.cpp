#include "sky_wrapper.h"

#include <osgserial/core/fields.h>
#include <osgserial/core/registry.h>
#include <osgserial/sky.h>

namespace osgserial {
namespace {

constexpr auto skyShapes = names<Sky::Shape>({
    {"DOME", Sky::Shape::Dome},
    {"BOX", Sky::Shape::Box},
    {"PLANE", Sky::Shape::Plane},
});

constexpr auto skyImageList = [](auto& io, auto& images) {
    io.list(images, [&](auto& image) {
        io.items("Image");
        if (io.flag(image != nullptr)) io.block([&] { io.line(imageRecord(image)); });
        io.line();
    });
};

OSGSERIAL_WRAPPER(skyTable, Sky, "osgSky::Sky", "osg::Object osg::Node osgSky::Sky",
    OSGSERIAL_VEC3F(ZenithColor, zenithColor),
    OSGSERIAL_VEC3F(HorizonColor, horizonColor),
    OSGSERIAL_VEC3F(NadirColor, nadirColor),
    OSGSERIAL_ENUM(Shape, shape, skyShapes),
    OSGSERIAL_USER(Images, images, skyImageList),
    OSGSERIAL_FLOAT(PlaneDistance, planeDistance),
    OSGSERIAL_FLOAT(TileSize, tileSize));
constexpr auto skyWrapper = skyTable.inDomain("osgSky", 1);

}  // namespace

void addSkyWrapper(Registry& registry) { registry.add(skyWrapper); }

}  // namespace osgserial
