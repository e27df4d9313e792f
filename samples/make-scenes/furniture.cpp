#include "furniture.h"

#include "meshes.h"

namespace samples {
namespace {

Ref<Node> makeBookcase(const Ref<StateSet>& wood) {
    const Ref<StateSet> bindings[] = {paint("red cloth", {0.75F, 0.2F, 0.18F, 1}),
                                      paint("blue cloth", {0.2F, 0.4F, 0.7F, 1}),
                                      paint("vellum", {0.95F, 0.8F, 0.45F, 1})};
    auto shelf = group("shelf", {box("board", {}, {1.5, 0.4, 0.06})});
    for (int i = 0; i < 6; ++i) {
        const Vec3d size{0.2, 0.28, 0.34 + 0.14 * scatter(i)};
        shelf->children.push_back(painted(bindings[i % 3], box("books", {0.24 * i - 0.6, 0, 0.06}, size)));
    }
    auto bookcase = group("bookcase", {box("back", {0, 0.22, 0}, {1.5, 0.04, 2.4}),
                                       ringOf("sides", box("side", {0.78, 0, 0}, {0.06, 0.48, 2.4}), 2)});
    for (int i = 0; i < 4; ++i) bookcase->children.push_back(placed("", shelf, {0, 0, 0.6 * i}, turn(180 * (i % 2))));
    return painted(wood, bookcase);
}

Ref<Node> makeChair(const Ref<StateSet>& wood) {
    const auto seat = painted(paint("velvet", {0.7F, 0.16F, 0.2F, 1}), box("seat", {0, 0, 0.42}, {0.5, 0.5, 0.1}));
    return painted(wood, group("chair", {ringOf("legs", box("leg", {0.2, 0.2, 0}, {0.06, 0.06, 0.42}), 4), seat,
                                         box("back", {0, 0.28, 0.42}, {0.5, 0.06, 0.64})}));
}

Ref<Node> makeStatue() {
    const auto figure = lathed("figure", {{0.26, 0.9}, {0.1, 1}, {0.32, 1.4}, {0.28, 1.6}, {0.08, 1.8}}, 12);
    return group("statue", {painted(paint("marble", {0.92F, 0.92F, 0.95F, 1}), box("pedestal", {}, {0.6, 0.6, 0.9})),
                            painted(paint("bronze", {0.85F, 0.6F, 0.2F, 1}, Finish::Glossy),
                                    group("bronze", {figure, sphere("head", {0, 0, 1.95}, 0.2)}))});
}

}  // namespace

Furniture::Furniture() {
    const auto wood = paint("walnut", {0.52F, 0.33F, 0.19F, 1});
    const auto leaves = paint("leaves", {0.22F, 0.52F, 0.26F, 1});
    const auto gold = paint("gold", {1, 0.8F, 0.2F, 1}, Finish::Glossy);
    bookcase = makeBookcase(wood);
    chair = makeChair(wood);
    statue = makeStatue();
    table = painted(wood, group("table", {cone("foot", {}, 0.4, 0.8), cylinder("top", {0, 0, 0.74}, 0.8, 0.08)}));
    diningSet = group("dining set", {table, ringOf("chairs", placed("", chair, {0, 1.1, 0}), 4)});
    plant = group("plant", {painted(paint("clay", {0.8F, 0.42F, 0.26F, 1}), cylinder("pot", {}, 0.26, 0.46)),
                            painted(leaves, sphere("bush", {0, 0, 0.84}, 0.46))});
    tree = group("cypress", {painted(wood, cylinder("trunk", {}, 0.16, 0.8)),
                             painted(leaves, lathed("crown", {{0.1, 0.5}, {0.8, 1.2}, {0.7, 2.8}, {0, 5}}, 10))});
    chest = group("chest", {painted(wood, box("box", {}, {1.1, 0.7, 0.6})),
                            painted(gold, cone("coins", {0, 0, 0.6}, 0.32, 0.26))});
    lamp =
        group("lamp",
              {painted(gold, cone("stand", {}, 0.16, 1.8)),
               painted(paint("lampshade", {1, 0.9F, 0.6F, 1}, Finish::Glowing), sphere("globe", {0, 0, 1.86}, 0.22))});
}

}  // namespace samples
