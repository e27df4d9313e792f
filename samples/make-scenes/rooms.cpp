// A villa of six rooms in a garden, in metres. The three in front are open to the sky.
//
// What is drawn lies beside the zones and portals, not below them, so OpenSceneGraph shows it all.

#include <osgserial/portal/zones.h>
#include <osgserial/spatial/vectors.h>

#include "furniture.h"
#include "meshes.h"
#include "scenes.h"

namespace samples {
namespace {

constexpr double roomSize = 6, wallHeight = 3, wallThickness = 0.3, doorWidth = 1.5, doorHeight = 2.3;
constexpr double south = 0, east = 90, north = 180, west = 270;

enum class Opening { None, Door, ClosedDoor, Window };

struct Room {
    Ref<portal::Zone> zone;
    Ref<Group> content;
    Vec3d middle;  ///< Of the floor.

    void put(const Ref<Node>& piece, double x, double y, double degrees = 0) const {
        content->children.push_back(placed("", piece, middle + Vec3d{x, y, 0}, turn(degrees)));
    }
};

class Villa {
public:
    Ref<Node> build();

private:
    Room addZone(const std::string& name, const Vec3d& middle, const std::optional<portal::Figure>& enclosure);
    Room addRoom(const std::string& name, int column, int row, const Color& floor);
    void addPortals(const std::string& name, const Room& from, const Room& to, const portal::Figure& figure);
    void addWall(const Room& room, double side, const Room& beyond, Opening opening);
    Ref<Node> wallWith(Opening opening, double sill, double lintel) const;
    void addLamp(const Room& room, double x, double y);
    void addHouse(const Room& garden);
    void addRoof(const Room& garden);
    void addGardenBuildings(const Room& garden);

    const Furniture furniture_;
    const Ref<StateSet> plaster_ = paint("plaster", {0.97F, 0.9F, 0.76F, 1});
    const Ref<StateSet> stone_ = paint("limestone", {0.78F, 0.75F, 0.7F, 1});
    const Ref<StateSet> tiles_ = paint("roof tiles", {0.8F, 0.34F, 0.2F, 1});
    const Ref<StateSet> joinery_ = paint("joinery", {0.14F, 0.44F, 0.48F, 1});
    const Ref<Group> zones_ = named<Group>("zones"), portals_ = named<Group>("portals"), walls_ = named<Group>("walls");
    const Ref<Group> scene_ = group("villa", {painted(plaster_, walls_)});
    int lampCount_ = 0;
};

Room Villa::addZone(const std::string& name, const Vec3d& middle, const std::optional<portal::Figure>& enclosure) {
    Room room{named<portal::Zone>(name), named<Group>("in the " + name), middle};
    room.zone->enclosure = enclosure;
    zones_->children.push_back(room.zone);
    scene_->children.push_back(room.content);
    return room;
}

Room Villa::addRoom(const std::string& name, int column, int row, const Color& floor) {
    const Vec3d middle{(column - 1) * roomSize, (row - 0.5) * roomSize, 0}, half{roomSize / 2, roomSize / 2, 0};
    Room room =
        addZone(name, middle, BoundingBoxd{middle - half - Vec3d{0, 0, 0.1}, middle + half + Vec3d{0, 0, wallHeight}});
    room.put(painted(paint("", floor), box("floor", {0, 0, -0.1}, {roomSize - 0.02, roomSize - 0.02, 0.1})), 0, 0);
    return room;
}

void Villa::addPortals(const std::string& name, const Room& from, const Room& to, const portal::Figure& figure) {
    const auto [there, back] = portal::connect(name, *from.zone, *to.zone, figure);
    portals_->children.insert(portals_->children.end(), {there, back});
}

/// Along the x axis.
Ref<Node> Villa::wallWith(Opening opening, double sill, double lintel) const {
    constexpr double length = roomSize + wallThickness, pier = (length - doorWidth) / 2;
    if (opening == Opening::None) return box("wall", {}, {length, wallThickness, wallHeight});
    auto wall = group(
        "wall",
        {ringOf("piers", box("pier", {(doorWidth + pier) / 2, 0, 0}, {pier, wallThickness, wallHeight}), 2),
         box("lintel", {0, 0, lintel}, {doorWidth, wallThickness, wallHeight - lintel}),
         painted(joinery_,
                 group("frame", {ringOf("jambs", box("jamb", {doorWidth / 2, 0, sill}, {0.16, 0.4, lintel - sill}), 2),
                                 box("head", {0, 0, lintel - 0.06}, {doorWidth + 0.3, 0.44, 0.2})}))});
    if (sill > 0) wall->children.push_back(box("apron", {}, {doorWidth, wallThickness, sill}));
    if (opening == Opening::ClosedDoor)
        wall->children.push_back(painted(joinery_, box("door", {0, 0, -0.04}, {doorWidth, 0.1, lintel + 0.04})));
    return wall;
}

void Villa::addWall(const Room& room, double side, const Room& beyond, Opening opening) {
    const Vec3d foot = room.middle + onCircle(roomSize / 2, side - 90), along = onCircle(doorWidth / 2, side);
    const double sill = opening == Opening::Window ? 1 : 0;
    walls_->children.push_back(placed("", wallWith(opening, sill, doorHeight), foot, turn(side)));
    if (opening == Opening::None) return;

    const auto corner = [&](double way, double z) { return rounded(foot + along * way + Vec3d{0, 0, z}); };
    addPortals(room.zone->name + " to " + beyond.zone->name + (sill > 0 ? " window" : ""), room, beyond,
               portal::Quad{corner(-1, sill), corner(1, sill), corner(1, doorHeight), corner(-1, doorHeight)});
    as<portal::Portal>(portals_->children.back())->isOpen = opening != Opening::ClosedDoor;
}

void Villa::addLamp(const Room& room, double x, double y) {
    auto light = named<Light>(room.zone->name + " light");
    light->number = ++lampCount_;
    const Vec3f place = roundedFloats(room.middle + Vec3d{x, y, 1.86});
    light->position = {place.x, place.y, place.z, 1};
    light->ambient = {0, 0, 0, 1};
    light->diffuse = {0.9F, 0.7F, 0.4F, 1};
    light->quadraticAttenuation = 0.12F;
    addLight(*room.content, light);
    room.put(furniture_.lamp, x, y);
}

void Villa::addHouse(const Room& garden) {
    const Room library = addRoom("library", 0, 0, {0.72F, 0.5F, 0.3F, 1});
    const Room atrium = addRoom("atrium", 1, 0, {0.9F, 0.86F, 0.8F, 1});
    const Room gallery = addRoom("gallery", 2, 0, {0.62F, 0.26F, 0.26F, 1});
    const Room study = addRoom("study", 0, 1, {0.3F, 0.5F, 0.42F, 1});
    const Room dining = addRoom("dining room", 1, 1, {0.34F, 0.42F, 0.64F, 1});
    const Room vault = addRoom("vault", 2, 1, {0.56F, 0.32F, 0.6F, 1});

    addWall(atrium, south, garden, Opening::Door);
    addWall(atrium, west, library, Opening::Door);
    addWall(atrium, east, gallery, Opening::Door);
    addWall(atrium, north, dining, Opening::Door);
    addWall(library, north, study, Opening::Door);
    addWall(study, east, dining, Opening::Door);
    addWall(gallery, north, vault, Opening::ClosedDoor);
    addWall(dining, east, vault, Opening::None);
    for (const Room& room : {library, gallery}) addWall(room, south, garden, Opening::Window);
    for (const Room& room : {library, study}) addWall(room, west, garden, Opening::None);
    for (const Room& room : {gallery, vault}) addWall(room, east, garden, Opening::None);
    for (const Room& room : {study, vault}) addWall(room, north, garden, Opening::None);
    addWall(dining, north, garden, Opening::Window);
    for (const Room& room : {library, atrium, gallery}) {
        const auto corner = [&](double x, double y) {
            return room.middle + Vec3d{x * roomSize, y * roomSize, wallHeight};
        };
        addPortals(room.zone->name + " to the sky", room, garden,
                   portal::Quad{corner(-0.5, -0.5), corner(0.5, -0.5), corner(0.5, 0.5), corner(-0.5, 0.5)});
    }

    for (const double side : {-1.0, 1.0}) {
        for (const Room& room : {library, study}) {
            room.put(furniture_.bookcase, 1.8 * side, 2.55);
            room.put(furniture_.bookcase, -2.55, 0.9 * side, east);
        }
        atrium.put(furniture_.plant, 2.1 * side, 2.2);
        gallery.put(furniture_.statue, 1.8 * side, 2);
        gallery.put(furniture_.statue, 1.2 * side, -0.6);
        dining.put(furniture_.plant, 2.2 * side, 2.2);
        vault.put(furniture_.chest, 1.2 * side, 1.5, 15 * side);
    }
    library.put(furniture_.diningSet, 0, 0, 30);
    atrium.put(group("pool", {painted(stone_, cylinder("rim", {}, 1.4, 0.3)),
                              painted(paint("water", {0.2F, 0.66F, 0.86F, 1}), cylinder("water", {}, 1.2, 0.34)),
                              furniture_.statue}),
               0, 0.3);
    study.put(furniture_.table, 0, 0.6);
    study.put(furniture_.chair, 0, 1.7);
    dining.put(furniture_.diningSet, 0, 0.4, 45);
    addLamp(study, 2, -2);
    addLamp(dining, 2.2, -1.6);
    addLamp(vault, 0, 0);
}

void Villa::addRoof(const Room& garden) {
    constexpr double end = 1.5 * roomSize, middle = roomSize / 2, ridge = wallHeight + 1.6;
    const auto gable =
        faceted("gable", {{{end + 0.1, -3.15, wallHeight}, {end + 0.1, 3.15, wallHeight}, {end + 0.1, 0, ridge}}});
    const auto ceiling = painted(paint("cedar", {0.9F, 0.56F, 0.32F, 1}),
                                 box("ceiling", {0, 0, wallHeight - 0.02}, {2 * end, roomSize, 0.2}));
    const auto slope =
        placed("slope", box("tiles", {0, -1.9, 0}, {2 * end + 0.9, 3.9, 0.16}), {0, 0, ridge}, turn(27, {1, 0, 0}));
    garden.put(group("roof", {painted(plaster_, group("loft", {ceiling, ringOf("gables", gable, 2)})),
                              painted(tiles_, ringOf("slopes", slope, 2)),
                              painted(stone_, box("chimney", {-5, 0.8, 3.6}, {0.9, 0.9, 2}))}),
               0, middle);
}

void Villa::addGardenBuildings(const Room& garden) {
    const BoundingBoxd canopy{{-9.2, -12.7, 0}, {-5.8, -9.3, 2.5}};
    const Room pavilion = addZone("pavilion", {-7.5, -11, 0}, canopy);
    addPortals("into the pavilion", garden, pavilion, canopy);
    pavilion.put(furniture_.diningSet, 0, 0, 20);
    pavilion.put(painted(plaster_, ringOf("columns", cylinder("column", {1.7, 1.7, 0}, 0.13, 2.5), 4)), 0, 0);
    pavilion.put(painted(tiles_, cone("roof", {0, 0, 2.5}, 2.7, 1.2)), 0, 0);

    const BoundingSphered dome{{6.5, -11, 0.4}, 2.3};
    const Room glasshouse = addZone("glasshouse", {6.5, -11, 0}, dome);
    addPortals("into the glasshouse", garden, glasshouse, dome);
    glasshouse.put(ringOf("plants", placed("", furniture_.plant, {1, 0, 0}), 5), 0, 0);
    std::vector<ProfilePoint> glass;
    for (int degrees = -15; degrees <= 90; degrees += 15) {
        const Vec3d point = onCircle(dome.radius, degrees);
        glass.push_back({point.x, point.y + dome.center.z});
    }
    glasshouse.put(painted(paint("glass", {0.7F, 0.92F, 1, 0.35F}), lathed("dome", glass, 24)), 0, 0);

    // The anti-portal is a little smaller than the hedge that it stands for.
    auto hider = named<portal::AntiPortal>("hedge");
    hider->figure = portal::Quad{{{12.5, -5.8, 0}, {12.5, 5.8, 0}, {12.5, 5.8, 2.4}, {12.5, -5.8, 2.4}}};
    portals_->children.push_back(hider);
    garden.put(painted(paint("yew", {0.18F, 0.44F, 0.24F, 1}), box("hedge", {0, 0, -0.1}, {0.8, 12, 2.6})), 12.5, 0);
    for (const double y : {-4.0, 0.0, 4.0}) garden.put(furniture_.plant, 11.4, y);
}

Ref<Node> Villa::build() {
    addLight(*scene_, daylight());
    const Room garden = addZone("garden", {}, std::nullopt);
    garden.put(painted(paint("lawn", {0.46F, 0.68F, 0.32F, 1}), box("lawn", {0, 0, -0.8}, {28, 23, 0.68})), 0, -3);
    garden.put(painted(stone_, box("terrace", {0, 0, -0.3}, {20, 14, 0.26})), 0, 0);
    garden.put(painted(stone_, box("path", {0, 0, -0.3}, {2, 7.4, 0.26})), 0, -10.7);
    for (const double y : {-5.0, 0.5, 6.0}) garden.put(furniture_.tree, -12, y);
    for (const double x : {-1.8, 1.8}) garden.put(furniture_.plant, x, -7.6);
    addHouse(garden);
    addRoof(garden);
    addGardenBuildings(garden);
    // Last, since OpenSceneGraph cannot read past an unknown class in XML.
    scene_->children.insert(scene_->children.end(), {zones_, portals_});
    return scene_;
}

}  // namespace

Ref<Node> rooms() { return Villa().build(); }

}  // namespace samples
