// A lighthouse on a skerry, in metres.

#include "meshes.h"
#include "scenes.h"

namespace samples {
namespace {

constexpr double groundLevel = 3;

struct Paints {
    Ref<StateSet> white = paint("whitewash", {0.97F, 0.95F, 0.9F, 1});
    Ref<StateSet> red = paint("red lead", {0.82F, 0.17F, 0.14F, 1});
    Ref<StateSet> iron = paint("iron", {0.2F, 0.27F, 0.34F, 1});
    Ref<StateSet> stone = paint("dressed stone", {0.72F, 0.68F, 0.62F, 1});
    Ref<StateSet> lamplight = paint("lamplight", {1, 0.85F, 0.4F, 1}, Finish::Glowing);
};

Ref<Node> gallery(const Paints& paints) {
    return group("gallery", {painted(paints.white, lathed("corbel", {{1.5, -1}, {1.75, -0.4}, {2.35, 0}}, 20)),
                             painted(paints.iron,
                                     group("ironwork", {cylinder("deck", {}, 2.5, 0.2),
                                                        ringOf("posts", cylinder("post", {2.35, 0, 0}, 0.05, 1.2), 12),
                                                        lathed("rail", {{2.44, 1.12}, {2.32, 1.28}}, 24)}))});
}

Ref<Node> lantern(const Paints& paints) {
    return group(
        "lantern",
        {painted(paints.white, cylinder("parapet", {}, 1.35, 1)),
         painted(paints.lamplight, cylinder("glazing", {0, 0, 1}, 1.2, 1.8)),
         painted(paints.iron, ringOf("glazing bars", box("bar", {1.22, 0, 1}, {0.1, 0.1, 1.8}), 8)),
         painted(paints.red,
                 group("roof", {cylinder("eaves", {0, 0, 2.8}, 1.6, 0.16), cone("cap", {0, 0, 2.96}, 1.55, 1.3),
                                sphere("vent", {0, 0, 4.3}, 0.26), cone("spike", {0, 0, 4.4}, 0.08, 1.1)}))});
}

// Every stripe is the same mesh, scaled to start where the one below it ends.
Ref<Node> tower(const Paints& paints) {
    constexpr double radius = 2.6, taper = 0.9, stripeHeight = 2.8;
    const auto stripe = lathed("stripe", {{radius, 0}, {radius * taper, stripeHeight}}, 32);
    const auto window = painted(paints.iron, box("window", {0, -2.3, 0.9}, {0.56, 0.5, 1}));

    auto tower = group("tower", {painted(paints.stone, cylinder("plinth", {0, 0, -1}, 3, 1.8))});
    double z = 0.8;
    for (int i = 0; i < 5; ++i, z += stripeHeight) {
        const double scale = std::pow(taper, i);
        const auto storey = i % 2 == 0 ? painted(paints.red, group("red", {stripe}))
                                       : painted(paints.white, group("white", {stripe, window}));
        tower->children.push_back(placed("storey " + std::to_string(i + 1), storey, {0, 0, z}, {}, {scale, scale, 1}));
    }
    tower->children.push_back(painted(paints.iron, box("door", {0, -2.4, 0.8}, {1, 0.5, 1.8})));
    tower->children.push_back(placed("top", group("light", {gallery(paints), lantern(paints)}), {0, 0, z + 0.6}));
    return tower;
}

Ref<Node> keepersHouse(const Paints& paints) {
    const auto gables = faceted("gables", {{{3, -2, 2.6}, {3, 2, 2.6}, {3, 0, 4.4}},  //
                                           {{-3, 2, 2.6}, {-3, -2, 2.6}, {-3, 0, 4.4}}});
    const auto slope =
        placed("slope", box("tiles", {0, -1.55, 0}, {6.6, 3.3, 0.16}), {0, 0, 4.38}, turn(42, {1, 0, 0}));
    return group("house",
                 {painted(paints.white, group("walls", {box("ground floor", {0, 0, -0.6}, {6, 4, 3.2}), gables})),
                  painted(paints.red, ringOf("roof", slope, 2)),
                  painted(paints.stone, box("chimney", {1.9, 0, 4}, {0.7, 0.7, 1.5})),
                  painted(paints.iron, box("door", {0, -2, 0}, {0.9, 0.1, 1.9})),
                  painted(paints.lamplight, group("windows", {box("west room", {-1.8, 0, 0.9}, {0.9, 4.1, 0.9}),
                                                              box("east room", {1.8, 0, 0.9}, {0.9, 4.1, 0.9}),
                                                              box("loft", {0, 0, 2.6}, {6.1, 0.7, 0.7})}))});
}

// About a metre in radius and in height, and open underneath.
Ref<Node> boulder() {
    constexpr int sides = 7;
    const auto corner = [](int side, int ring) {
        const ProfilePoint profile[] = {{1, -0.2}, {0.95, 0.5}, {0.55, 0.9}};
        const double radius = profile[ring].radius * (0.8 + 0.35 * scatter(side % sides, ring));
        const double z = profile[ring].z + 0.2 * scatter(side % sides, ring + 3);
        return onCircle(radius, 360 * (side + ring / 2.0) / sides, z);
    };
    std::vector<Face> faces;
    for (int side = 0; side < sides; ++side) {
        for (int ring = 0; ring < 2; ++ring) {
            faces.push_back({corner(side, ring), corner(side + 1, ring), corner(side, ring + 1)});
            faces.push_back({corner(side + 1, ring), corner(side + 1, ring + 1), corner(side, ring + 1)});
        }
        faces.push_back({corner(side, 2), corner(side + 1, 2), {0, 0, 1.1}});
    }
    return faceted("boulder", faces);
}

Ref<Node> skerry() {
    const auto rock = boulder();
    auto rocks = named<Group>("rocks");
    const auto addRing = [&](int count, double radius, double size) {
        for (int i = 0; i < count; ++i) {
            const double width = size * (0.75 + 0.5 * scatter(i, count));
            const Vec3d spot = onCircle(radius + scatter(i, 1), 360 * (i + 0.5 * scatter(i, 2)) / count, -0.3);
            rocks->children.push_back(placed("", rock, {spot.x * 1.15, spot.y * 0.85, spot.z},
                                             turn(360 * scatter(i, 3)), {width, width, width * 0.95}));
        }
    };
    addRing(15, 6.6, 2.8);
    addRing(11, 9.4, 1.4);

    const auto turf = lathed("turf", {{7, 0}, {6.6, groundLevel - 0.4}, {5.6, groundLevel}, {0, groundLevel}}, 12);
    return group("skerry",
                 {painted(paint("granite", {0.5F, 0.47F, 0.46F, 1}), rocks),
                  painted(paint("grass", {0.42F, 0.64F, 0.28F, 1}), placed("green", turf, {}, {}, {1.15, 0.85, 1}))});
}

Ref<Node> sea() {
    constexpr int sides = 40;
    const std::vector<ProfilePoint> profile{{15, -2}, {15, 0}, {15, 0}, {12.4, 0}, {10.4, 0}, {7, 0}};
    const Color ringColors[] = {{0.04F, 0.22F, 0.42F, 1}, {0.05F, 0.36F, 0.58F, 1}, {0.06F, 0.42F, 0.66F, 1},
                                {0.1F, 0.56F, 0.74F, 1},  {0.35F, 0.8F, 0.84F, 1},  {1, 1, 1, 1}};
    std::vector<Color> colors;
    for (const Color& color : ringColors) colors.insert(colors.end(), sides, color);

    auto material = make<Material>();
    material->colorMode = Material::ColorMode::AmbientAndDiffuse;
    auto water = lathed("sea", profile, sides);
    water->colorArray = make<Vec4Array>(colors);
    water->stateSet = named<StateSet>("water");
    water->stateSet->attributes = {{material}};
    return water;
}

}  // namespace

Ref<Node> lighthouse() {
    const Paints paints;
    auto scene =
        group("lighthouse",
              {placed("tower site", tower(paints), {-2.8, 0.4, groundLevel}),
               placed("keeper's house", keepersHouse(paints), {3.2, -0.2, groundLevel}, turn(-18)), skerry(), sea()});
    addLight(*scene, daylight());
    return scene;
}

}  // namespace samples
