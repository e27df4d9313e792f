#include "tiled_floor.h"

#include <osgserial/osgserial.h>
#include <osgserial/scene/camera.h>
#include <osgserial/scene/geometry.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/sim/groups.h>
#include <osgserial/scene/switch.h>

#include <algorithm>
#include <random>

namespace osgserial::test {
namespace {

Vec4f colorOfBits(int bits) {
    return {static_cast<float>(bits & 1), static_cast<float>(bits >> 1 & 1), static_cast<float>(bits >> 2 & 1), 1};
}

/// What shows is known from how the scene is built, and not from the library's rules.
class FloorMaker {
public:
    /// What is in force where a node is put.
    struct Place {
        int depth = 0;
        bool isShown = true;
        float shift = 0;           ///< Of the transforms above, along x.
        std::vector<int> rows{0};  ///< Of its instances.
        int color = 7;             ///< Of the material.
        bool overrides = false;
    };

    FloorMaker(const TemporaryFolder& folder, unsigned seed) : folder_(folder), random_(seed) {}

    Ref<Node> node(Place place) {
        if (++place.depth > 4 || nextColumn_ > floorColumns - 14) return square(place);
        Ref<StateSet> state;
        if (pick(4) == 0) state = materialFor(place);
        const bool isMasked = pick(12) == 0;
        place.isShown = place.isShown && !isMasked;
        Ref<Node> made = anyKind(place);
        made->stateSet = state;
        if (isMasked) made->nodeMask = 0;
        return made;
    }

    Floor shown;

private:
    int pick(int count) { return static_cast<int>(random_() % static_cast<unsigned>(count)); }

    static Place showing(Place place, bool isShown) {
        place.isShown = place.isShown && isShown;
        return place;
    }

    Ref<Node> anyKind(const Place& place) {
        switch (pick(10)) {
            case 0: return moved(place);
            case 1: return place.rows.size() < floorRows ? twice(place) : moved(place);
            case 2: return switched(place);
            case 3: return multiSwitched(place);
            case 4: return sequence(place);
            case 5: return levels(place);
            case 6: return pagedLevels(place);
            case 7: return proxy(place);
            case 8: return beside(place);
            default: return square(place);
        }
    }

    Ref<StateSet> materialFor(Place& place) {
        const auto material = make<Material>();
        const int color = 1 + pick(7);
        material->diffuse.front = colorOfBits(color);
        const std::array<std::uint32_t, 3> choices{StateFlags::off, StateFlags::overrides, StateFlags::isProtected};
        const std::uint32_t flags = choices.at(static_cast<std::size_t>(pick(3)));
        if (!place.overrides || flags == StateFlags::isProtected) {
            place.color = color;
            place.overrides = flags == StateFlags::overrides;
        }
        auto state = make<StateSet>();
        state->attributes = {{material, flags}};
        return state;
    }

    Ref<Node> square(const Place& place) {
        const int column = nextColumn_++;
        const float x = static_cast<float>(column) - place.shift;
        const auto mesh = make<Geometry>();
        mesh->name = std::to_string(column);
        mesh->vertexArray = make<Vec3Array>(std::vector<Vec3f>{{x, 0, 0}, {x + 1, 0, 0}, {x, 1, 0}, {x + 1, 1, 0}});
        mesh->primitiveSets = {
            make<DrawElementsUShort>(PrimitiveSet::Mode::TriangleStrip, std::vector<std::uint16_t>{0, 1, 2, 3})};
        using enum Array::Binding;
        const Array::Binding binding =
            std::array{Undefined, Off, Overall, PerPrimitiveSet, PerVertex}.at(static_cast<std::size_t>(pick(5)));
        const int own = 1 + pick(7);
        mesh->colorArray = make<Vec4Array>(std::vector(4, colorOfBits(own)), binding);
        for (const int row : place.isShown ? place.rows : std::vector<int>())
            shown.push_back({column, row, binding > Off ? own : place.color});
        auto holder = make<Geode>();
        holder->drawables = {mesh};
        return holder;
    }

    Ref<Node> moved(Place place) {
        auto transform = make<MatrixTransform>();
        const auto shift = static_cast<float>(pick(9) - 4);
        transform->matrix = Matrix::translation({shift, 0, 0});
        place.shift += shift;
        transform->children = {node(place), node(place)};
        return transform;
    }

    Ref<Node> twice(Place place) {
        const std::vector<int> rows = place.rows;
        for (const int row : rows) place.rows.push_back(row + static_cast<int>(rows.size()));
        const auto again = make<MatrixTransform>();
        again->matrix = Matrix::translation({0, static_cast<double>(rows.size()), 0});
        again->children = {node(place)};
        auto both = make<Group>();
        both->children = {again->children.front(), again};
        return both;
    }

    /// Its list may end early.
    Ref<Node> switched(const Place& place) {
        auto choice = make<Switch>();
        choice->newChildDefaultValue = pick(2) == 0;
        const int listed = pick(3);
        for (int i = 0; i < 2; ++i) {
            if (i < listed) choice->values.push_back(pick(2) == 0);
            choice->children.push_back(node(showing(
                place, i < listed ? bool(choice->values.back()) : listed == 0 || choice->newChildDefaultValue)));
        }
        return choice;
    }

    Ref<Node> multiSwitched(const Place& place) {
        auto choice = make<sim::MultiSwitch>();
        choice->switchSets = {{true, false}, {false, true}};
        const int active = pick(2);
        choice->activeSwitchSet = static_cast<std::uint32_t>(active);
        for (int i = 0; i < 2; ++i) choice->children.push_back(node(showing(place, i == active)));
        return choice;
    }

    Ref<Node> sequence(const Place& place) {
        auto frames = make<Sequence>();
        frames->begin = pick(3) - 1;
        frames->clearOnStop = pick(5) == 0;
        for (int i = 0; i < 2; ++i)
            frames->children.push_back(node(showing(place, !frames->clearOnStop && (i == 0) == (frames->begin == 0))));
        return frames;
    }

    /// A coarse and a fine range. Returns whether they overlap.
    bool setRanges(LOD& lod) {
        const bool overlaps = pick(2) == 0;
        lod.centerMode = CenterMode::BoundingSphereCenter;
        if (pick(2) == 0) {
            lod.ranges = {{overlaps ? 0 : 5000.0F, 1e7F}, {1, 5000}};
        } else {
            lod.rangeMode = LOD::RangeMode::PixelSizeOnScreen;
            lod.ranges = {{0, overlaps ? 1e10F : 0.5F}, {0.5F, 1e30F}};
        }
        return overlaps;
    }

    /// A level that gives its LOD a size, and is not blank.
    Ref<Node> level(const Place& place) {
        auto group = make<Group>();
        group->children = {square(place), node(place)};
        return group;
    }

    Ref<Node> levels(const Place& place) {
        auto lod = make<LOD>();
        const bool overlaps = setRanges(*lod);
        lod->children = {level(showing(place, overlaps)), level(place)};
        if (pick(2) == 0) {
            std::ranges::reverse(lod->children);
            std::ranges::reverse(lod->ranges);
        }
        return lod;
    }

    std::string fileWith(const Ref<Node>& content) {
        std::string name = "part" + std::to_string(files_++) + ".osgb";
        if (content) write(content, folder_ / name);
        return name;
    }

    Ref<Node> pagedLevels(const Place& place) {
        auto lod = make<PagedLOD>();
        const bool overlaps = setRanges(*lod), isMissing = pick(4) == 0;
        lod->children = {level(showing(place, overlaps || isMissing))};
        lod->fileNames = {"", fileWith(isMissing ? nullptr : level(place))};
        lod->priorities.resize(2);
        return lod;
    }

    Ref<Node> proxy(const Place& place) {
        auto loader = make<ProxyNode>();
        loader->loadingMode = static_cast<ProxyNode::LoadingMode>(pick(3));
        loader->fileNames = {
            fileWith(node(showing(place, loader->loadingMode != ProxyNode::LoadingMode::NotAutomatically))), ""};
        loader->children = {node(place)};
        return loader;
    }

    /// A group in which one child is drawn before the view, and then cleared away.
    Ref<Node> beside(const Place& place) {
        const auto camera = make<Camera>();
        camera->renderOrder.stage = Camera::RenderOrder::Stage::PreRender;
        camera->children = {node(showing(place, false))};
        auto group = make<Group>();
        group->children = {node(place), camera};
        return group;
    }

    const TemporaryFolder& folder_;
    std::mt19937 random_;
    int nextColumn_ = 0;
    int files_ = 0;
};

}  // namespace

std::ostream& operator<<(std::ostream& out, const FloorTile& tile) {
    return out << tile.column << ',' << tile.row << ':' << tile.color;
}

int colorBitsOf(const Vec4f& color) {
    return (color.x > 0.5F ? 1 : 0) | (color.y > 0.5F ? 2 : 0) | (color.z > 0.5F ? 4 : 0);
}

Floor writeRandomFloor(const TemporaryFolder& folder, unsigned seed) {
    FloorMaker maker(folder, seed);
    const auto root = make<Group>();
    root->children = {maker.node({.depth = 4}), maker.node({}), maker.node({}), maker.node({})};
    write(root, folder / "scene.osgb");
    std::ranges::sort(maker.shown);
    return maker.shown;
}

}  // namespace osgserial::test
