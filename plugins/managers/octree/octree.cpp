#include "octree.h"

#include <osgserial/math/box_probes.h>
#include <osgserial/spatial/managed_scene.h>

#include <utility>

namespace osgserial {
namespace {

/// An object lies in a cell that holds its middle and is no smaller than it, so it reaches out by at most half a cell.
/// The root also takes those that are larger than it or have strayed from it. Searches go by the box around each cell's
/// content, which is tighter than that.
class LooseOctree final : public SpatialIndex {
public:
    void added(std::span<const Instance* const> instances) override {
        for (const Instance* instance : instances) {
            if (instance->id >= places_.size()) places_.resize(instance->id + std::size_t{1});
            insert(*instance);
        }
        fitIfOutgrown();
    }

    void moved(std::span<const Move> moves) override {
        for (const Move& move : moves) {
            erase(*move.instance);
            insert(*move.instance);
        }
        fitIfOutgrown();
    }

    void removing(std::span<const Instance* const> instances) override {
        for (const Instance* instance : instances) erase(*instance);
        fitIfOutgrown();
    }

    void search(const Region& region, const Visit& visit) const override {
        std::visit([&](const auto& figure) { searchCell(0, figure, visit); }, region);
    }

    void search(const Ray& ray, const Visit& visit) const override { searchCell(0, RayProbe(ray), visit); }

    std::vector<DebugOutline> outlines() const override {
        std::vector<DebugOutline> all;
        for (std::size_t position = 0; position < cells_.size(); ++position) {
            if (cells_[position].population == 0) continue;
            const Cube& cube = cubes_[position];
            const Vec3d reach{cube.halfSize, cube.halfSize, cube.halfSize};
            all.emplace_back(DebugOutline{"cell", {}}).addBox({cube.center - reach, cube.center + reach});
        }
        return all;
    }

private:
    static constexpr std::uint32_t nowhere = UINT32_MAX;
    static constexpr std::size_t crowd = 24;  ///< A cell with more objects is split.
    static constexpr unsigned deepest = 48;

    struct Entry {
        BoundingBoxd bounds;
        const Instance* object = nullptr;
    };

    /// What a search reads of a cell.
    struct Cell {
        BoundingBoxd content;          ///< Around all in and below it. It shrinks only when that is nothing.
        std::uint32_t population = 0;  ///< In and below it.
        std::uint32_t firstChild = 0;  ///< Of eight; 0 if it has none.
        std::vector<Entry> entries;
    };

    struct Cube {
        Vec3d center;
        double halfSize = 0;
        std::uint32_t parent = nowhere;
        unsigned depth = 0;

        bool holds(const Vec3d& point) const { return longestOf(point - center) <= halfSize; }
        unsigned octantOf(const Vec3d& point) const {
            return (point.x > center.x ? 1U : 0U) | (point.y > center.y ? 2U : 0U) | (point.z > center.z ? 4U : 0U);
        }
    };

    struct Place {
        std::uint32_t cell = nowhere;
        std::uint32_t entry = 0;
        bool isStray = false;
    };

    static double longestOf(const Vec3d& size) {
        return std::max({std::abs(size.x), std::abs(size.y), std::abs(size.z)});
    }

    bool searchCell(std::uint32_t position, const auto& figure, const Visit& visit) const {
        const Cell& cell = cells_[position];
        for (const Entry& entry : cell.entries) {
            if (meets(figure, entry.bounds) && !visit(*entry.object)) return false;
        }
        if (cell.firstChild == 0) return true;
        for (std::uint32_t child = cell.firstChild; child < cell.firstChild + 8; ++child) {
            const Cell& inner = cells_[child];
            if (inner.population > 0 && meets(figure, inner.content) && !searchCell(child, figure, visit)) return false;
        }
        return true;
    }

    void insert(const Instance& object) {
        if (isEmpty(object.bounds)) return;
        const bool isStray = !cubes_[0].holds(middleOf(object.bounds));
        places_[object.id].isStray = isStray;
        strays_ += isStray ? 1 : 0;
        enter(0, {object.bounds, &object});
    }

    void enter(std::uint32_t position, const Entry& entry) {
        enclose(cells_[position].content, entry.bounds);
        ++cells_[position].population;
        settle(position, entry);
    }

    /// The cell already counts the entry.
    void settle(std::uint32_t position, const Entry& entry) {
        Cell& cell = cells_[position];
        const Cube& cube = cubes_[position];
        Place& place = places_[entry.object->id];
        if (cell.firstChild != 0 && !place.isStray &&
            longestOf(entry.bounds.maximum - entry.bounds.minimum) <= cube.halfSize)
            return enter(cell.firstChild + cube.octantOf(middleOf(entry.bounds)), entry);
        place.cell = position;
        place.entry = static_cast<std::uint32_t>(cell.entries.size());
        cell.entries.push_back(entry);
        if (cell.firstChild == 0 && cell.entries.size() > crowd && cube.depth < deepest) split(position);
    }

    void split(std::uint32_t position) {
        const Cube whole = cubes_[position];
        const double half = whole.halfSize / 2;
        cells_[position].firstChild = static_cast<std::uint32_t>(cells_.size());
        cells_.resize(cells_.size() + 8);
        for (unsigned octant = 0; octant < 8; ++octant) {
            const auto side = [&](unsigned bit) { return (octant & bit) != 0 ? half : -half; };
            cubes_.push_back({whole.center + Vec3d{side(1), side(2), side(4)}, half, position, whole.depth + 1});
        }
        for (const Entry& entry : std::exchange(cells_[position].entries, {})) settle(position, entry);
    }

    void erase(const Instance& object) {
        const Place place = std::exchange(places_[object.id], {});
        if (place.cell == nowhere) return;
        strays_ -= place.isStray ? 1 : 0;
        std::vector<Entry>& entries = cells_[place.cell].entries;
        if (place.entry + 1 < entries.size()) {
            entries[place.entry] = entries.back();
            places_[entries.back().object->id].entry = place.entry;
        }
        entries.pop_back();
        for (std::uint32_t position = place.cell; position != nowhere; position = cubes_[position].parent) {
            if (--cells_[position].population == 0) cells_[position].content = {};
        }
    }

    /// Starts again when many objects have left the root, or have left cells behind.
    void fitIfOutgrown() {
        const std::size_t population = cells_[0].population;
        const bool hasManyStrays = strays_ * strays_ > population;
        const bool hasStaleCells = cells_.size() > 4 * cellsWhenFitted_ + 64 || population < populationWhenFitted_ / 4;
        if (!hasManyStrays && !hasStaleCells) return;

        Instances objects;
        BoundingBoxd middles;
        for (const Cell& cell : cells_) {
            for (const Entry& entry : cell.entries) {
                objects.push_back(entry.object);
                enclose(middles, {middleOf(entry.bounds), middleOf(entry.bounds)});
            }
        }
        constexpr double roomToMove = 1.5;
        const double halfSize = objects.empty() ? 0 : longestOf(middles.maximum - middles.minimum) / 2 * roomToMove;
        cells_.assign(1, {});
        cubes_.assign(1, {middleOf(middles), halfSize});
        strays_ = 0;
        for (const Instance* object : objects) insert(*object);
        cellsWhenFitted_ = cells_.size();
        populationWhenFitted_ = population;
    }

    std::vector<Cell> cells_ = std::vector<Cell>(1);
    std::vector<Cube> cubes_ = std::vector<Cube>(1);  ///< One for each cell.
    std::vector<Place> places_;                       ///< By id.
    std::size_t strays_ = 0;
    std::size_t cellsWhenFitted_ = 0;
    std::size_t populationWhenFitted_ = 0;
};

class OctreeManagerFactory final : public SceneManagerFactory {
public:
    std::string_view typeName() const override { return "octree"; }
    std::unique_ptr<SpatialIndex> makeIndex(const Registry&) const override { return std::make_unique<LooseOctree>(); }
};

}  // namespace

void addOctreeManager(Registry& registry) { registry.add(std::make_shared<const OctreeManagerFactory>()); }

}  // namespace osgserial
