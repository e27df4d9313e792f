#include <osgserial/inspect/scene_counts.h>
#include <osgserial/meaning/children.h>
#include <osgserial/meaning/primitives.h>
#include <osgserial/scene/shape.h>
#include <osgserial/scene/sim/light_point.h>
#include <osgserial/scene/terrain.h>

#include <algorithm>
#include <unordered_set>

namespace osgserial {
namespace {

std::uint64_t saturatingProduct(std::uint64_t a, std::uint64_t b) {
    return b != 0 && a > UINT64_MAX / b ? UINT64_MAX : a * b;
}

void addTimes(Counts& total, const Counts& part, std::uint64_t times) {
    for (const auto count :
         {&Counts::nodes, &Counts::drawables, &Counts::vertices, &Counts::triangles, &Counts::lines, &Counts::points}) {
        total.*count += std::min(saturatingProduct(part.*count, times), UINT64_MAX - total.*count);
    }
}

Counts countGrid(const HeightField& field) {
    const std::uint64_t columns = field.size.columns;
    const std::uint64_t rows = field.size.rows;
    if (columns == 0 || rows == 0) return {};
    return {.vertices = columns * rows, .triangles = saturatingProduct((columns - 1) * (rows - 1), 2)};
}

class Counter {
public:
    void add(const Node& node, std::uint64_t instances) {
        const auto* drawable = dynamic_cast<const Drawable*>(&node);
        add(&node, {.nodes = 1, .drawables = drawable != nullptr ? 1U : 0U}, instances);
        if (const auto* geometry = dynamic_cast<const Geometry*>(&node)) {
            addMesh(meshOf(*geometry), instances);
        } else if (dynamic_cast<const ShapeDrawable*>(&node) != nullptr) {
            addShape(drawable->shape, instances);
        } else if (const auto* tile = dynamic_cast<const terrain::TerrainTile*>(&node)) {
            if (const auto layer = as<terrain::HeightFieldLayer>(tile->elevationLayer)) {
                addShape(layer->heightField, instances);
            }
        } else if (const auto* lights = dynamic_cast<const sim::LightPointNode*>(&node)) {
            add(&lights->lightPoints, {.points = lights->lightPoints.size()}, instances);
        }
    }

    SceneCounts counts;

private:
    void add(const void* storage, const Counts& part, std::uint64_t instances) {
        if (stored_.insert(storage).second) addTimes(counts.stored, part, 1);
        addTimes(counts.instanced, part, instances);
    }

    void addMesh(const Geometry& mesh, std::uint64_t instances) {
        std::uint64_t mostCopies = 1;
        for (const Ref<PrimitiveSet>& set : mesh.primitiveSets) {
            if (!set) continue;
            const bool isNew = stored_.insert(set.get()).second;
            for (const PrimitiveRun& run : runsOf(*set)) {
                const Counts part{
                    .triangles = run.triangleCount(), .lines = run.lineCount(), .points = run.pointCount()};
                addTimes(counts.stored, part, isNew ? 1 : 0);
                addTimes(counts.instanced, part, saturatingProduct(instances, run.instances));
                mostCopies = std::max(mostCopies, run.instances);
            }
        }
        const Array* positions = VertexPositions(mesh).array();
        add(positions, {.vertices = sizeOf(positions)}, saturatingProduct(instances, mostCopies));
    }

    /// Other shapes are measurements, which each viewer cuts into triangles as it likes.
    void addShape(const Ref<Shape>& shape, std::uint64_t instances) {
        if (const auto field = as<HeightField>(shape)) add(shape.get(), countGrid(*field), instances);
        if (const auto mesh = as<TriangleMesh>(shape)) {
            add(shape.get(), {.vertices = sizeOf(mesh->vertices.get()), .triangles = sizeOf(mesh->indices.get()) / 3},
                instances);
        }
    }

    static std::size_t sizeOf(const Array* array) { return viewOf(array).value_or(ArrayView()).size; }

    std::unordered_set<const void*> stored_;
};

/// For each entry, the paths to it along which it shows.
std::vector<std::uint64_t> shownInstancesOf(const NodeGraph& graph) {
    std::vector<std::uint64_t> instances(graph.entries.size());
    if (!instances.empty()) instances.back() = 1;
    NodeClasses classes;
    for (std::size_t position = instances.size(); position-- > 0;) {
        const auto& [node, links, all] = graph.entries[position];
        const NodeClass& kind = classes.of(*node);
        const bool isViewer = position + 1 == instances.size() && kind.role == NodeRole::Camera;
        if (node->nodeMask == 0 || (leavesWorld(*node, kind.role) && !isViewer)) instances[position] = 0;
        if (instances[position] == 0 || links.empty() || kind.drawsItself) continue;
        const Children children(*node, kind);
        const std::vector<bool> isShown = shownChildrenOf(*node, kind, children.size());
        auto link = links.begin();  // The links pass over null children and cycles.
        for (std::size_t i = 0; i < children.size() && link != links.end(); ++i) {
            if (!children[i] || identityOf(*children[i]) != identityOf(*graph.entries[*link].node)) continue;
            std::uint64_t& count = instances[*link++];
            if (isShown[i]) count += std::min(instances[position], UINT64_MAX - count);
        }
    }
    return instances;
}

}  // namespace

SceneCounts countScene(const NodeGraph& graph) {
    Counter counter;
    for (const NodeGraph::Entry& entry : graph.entries) counter.add(*entry.node, entry.instances);
    const std::vector<std::uint64_t> instances = shownInstancesOf(graph);
    const bool showsAll = std::ranges::equal(instances, graph.entries, {}, {}, &NodeGraph::Entry::instances);
    Counter shown;
    for (std::size_t i = 0; i < instances.size() && !showsAll; ++i) shown.add(*graph.entries[i].node, instances[i]);
    return {counter.counts.stored, counter.counts.instanced, (showsAll ? counter : shown).counts.instanced};
}

Counts countNode(const Node& node) {
    Counter counter;
    counter.add(node, 1);
    return counter.counts.stored;
}

}  // namespace osgserial
