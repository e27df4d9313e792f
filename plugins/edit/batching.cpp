#include <osgserial/core/address_hash.h>
#include <osgserial/scene/state_set.h>
#include <osgserial/scene/transform.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>
#include <tsl/robin_set.h>

#include <algorithm>
#include <functional>
#include <map>
#include <tuple>

#include "mesh.h"
#include "operations.h"
#include "sensitivity.h"

namespace osgserial::edit {
namespace {

/// Whether it draws all its children alike.
bool isPlainContainer(const Node& node) {
    return isExactly<Group>(node) || isExactly<Geode>(node) || isExactly<MatrixTransform>(node) ||
           isExactly<PositionAttitudeTransform>(node);
}

/// Whether nothing but its name would be missed if its content were drawn by another node.
bool isDispensable(const Node& node) {
    const auto* drawable = dynamic_cast<const Drawable*>(&node);
    if (drawable != nullptr &&
        (drawable->drawCallback || drawable->computeBoundingBoxCallback || drawable->initialBox || drawable->shape))
        return false;
    return (isPlainContainer(node) || isExactly<Geometry>(node)) && node.dataVariance != DataVariance::Dynamic &&
           !node.userDataContainer && !node.provenance.remnant && !node.updateCallback && !node.eventCallback &&
           !node.cullCallback && !node.computeBoundingSphereCallback && !node.initialBound && node.cullingActive &&
           node.nodeMask == Node().nodeMask && !isAbsolute(node) && isAffine(localMatrixOf(node));
}

/// Sorted, with a node once for each reference to it.
std::vector<const Object*> heldNodesOf(const EditedScene& work) {
    std::vector<const Object*> held;
    forEachObject(work.context.registry, work.document.root, [&](const Ref<Object>& holder) {
        for (const Reference& reference : referencesOf(work.context.registry, *holder)) {
            if (as<Node>(reference.object)) held.push_back(reference.object.get());
        }
    });
    std::ranges::sort(held);
    return held;
}

/// Moves a mesh, unless floats would then hold its shape much less exactly.
bool moveExactly(InterleavedMesh& mesh, const Matrix& matrix) {
    const auto position = [&](std::size_t vertex) { return mesh.get(mesh.positions(), vertex); };
    double size = 0;
    for (std::size_t vertex = 0; vertex < mesh.vertexCount(); ++vertex)
        size = std::max(size, lengthOf(position(vertex) - position(0)));
    constexpr double farthestInSizes = 256;  // Leaves 16 of a float's 24 bits.
    const double distance = lengthOf(transformPoint(position(0), matrix));
    if (!(distance <= std::max(farthestInSizes * size, lengthOf(position(0))))) return false;

    const InterleavedMesh::Channel* normals = mesh.normals();
    for (std::size_t vertex = 0; vertex < mesh.vertexCount(); ++vertex) {
        mesh.set(mesh.positions(), vertex, transformPoint(position(vertex), matrix));
        if (normals != nullptr) mesh.set(*normals, vertex, transformDirection(mesh.get(*normals, vertex), matrix));
    }
    return true;
}

/// A batch stays where its first mesh was, so it needs no nodes of its own and keeps its turn in drawing.
class MeshMerger {
public:
    explicit MeshMerger(const EditedScene& work)
        : graph_(work.document.root), sensitivities_(sensitivitiesOf(graph_)), settings_(graph_.entries.size()) {
        findSettings(heldNodesOf(work));
    }

    void run() {
        for (std::size_t position = 0; position < graph_.entries.size(); ++position) offer(position);
        for (auto& [key, batch] : open_) close(batch);
        for (std::size_t position = 0; position < graph_.entries.size(); ++position) prune(position);
    }

private:
    /// How a node is drawn, seen from the nearest node above it that has to stay.
    struct Setting {
        std::size_t look = 0;  ///< The same for all that share that node, and the state sets on the way from it.
        Matrix matrix;
        bool isDispensable = false;
    };

    struct Batch {
        Ref<Geometry> host;
        InterleavedMesh mesh;
        Matrix matrix;
        bool hasGrown = false;
    };

    /// The look, the turn, the layout, and the part of the matrix that cannot be worked into the vertices.
    using Key = std::tuple<std::size_t, std::size_t, std::vector<InterleavedMesh::Channel>, std::vector<double>>;

    void findSettings(const std::vector<const Object*>& heldNodes) {
        std::map<std::pair<std::size_t, const StateSet*>, std::size_t> looks;
        std::size_t lookCount = 0;
        for (std::size_t position = settings_.size(); position-- > 0;) {
            const NodeGraph::Entry& parent = graph_.entries[position];
            if (!settings_[position].isDispensable) settings_[position].look = ++lookCount;
            if (!isPlainContainer(*parent.node)) continue;
            for (const std::size_t child : parent.children) {
                const Node& node = *graph_.entries[child].node;
                const auto [first, end] =
                    std::equal_range(heldNodes.begin(), heldNodes.end(), &node, std::less<const Object*>());
                if (!isDispensable(node) || end - first != 1) continue;
                std::size_t look = settings_[position].look;
                if (node.stateSet) look = looks.try_emplace({look, node.stateSet.get()}, ++lookCount).first->second;
                settings_[child] = {look, localMatrixOf(node) * settings_[position].matrix, true};
            }
        }
    }

    Key keyOf(std::size_t position, const InterleavedMesh& mesh) const {
        const Matrix& matrix = settings_[position].matrix;
        const bool canMove = !sensitivities_[position].toCoordinates;
        // A mesh without normals is lit by a default one, which would not turn with it.
        const bool canTurn = canMove && mesh.normals() != nullptr && isRigid(matrix);
        std::vector<double> fixed;
        for (const Vec4d& row : std::span(matrix.rows).first(canTurn ? 0 : canMove ? 3 : 4))
            fixed.insert(fixed.end(), {row.x, row.y, row.z});
        return {settings_[position].look, sensitivities_[position].turn, mesh.channels, std::move(fixed)};
    }

    void offer(std::size_t position) {
        const Ref<Geometry> geometry = as<Geometry>(graph_.entries[position].node);
        const Setting& setting = settings_[position];
        const Sensitivity& sensitivity = sensitivities_[position];
        if (!geometry || !setting.isDispensable || sensitivity.toOrder || sensitivity.toAnything) return;
        const auto [x, y, z] = axesOf(setting.matrix);
        if (!isFinite(x + y + z + transformPoint({}, setting.matrix))) return;
        std::optional<InterleavedMesh> mesh = InterleavedMesh::of(*geometry);
        if (!mesh || mesh->draws.empty()) return;

        Batch& batch = open_[keyOf(position, *mesh)];
        if (batch.host && absorb(batch, *mesh, setting.matrix)) {
            absorbed_.insert(geometry.get());
            return;
        }
        close(batch);
        batch = {geometry, std::move(*mesh), setting.matrix};
    }

    static bool absorb(Batch& batch, InterleavedMesh& mesh, const Matrix& matrix) {
        // Larger batches need wider indices, and leave less to cull.
        if (batch.mesh.vertexCount() + mesh.vertexCount() > UINT16_MAX) return false;
        if (matrix != batch.matrix) {
            const std::optional<Matrix> intoBatch = inverseOf(batch.matrix);
            if (!intoBatch || !moveExactly(mesh, matrix * *intoBatch)) return false;
        }
        batch.mesh.append(mesh);
        batch.hasGrown = true;
        return true;
    }

    static void close(const Batch& batch) {
        if (batch.hasGrown) batch.mesh.storeIn(*batch.host);
    }

    /// Removes the absorbed children. A dispensable node that is left empty goes with them.
    void prune(std::size_t position) {
        const Ref<Node>& node = graph_.entries[position].node;
        const auto removeFrom = [&](auto& children) {
            const auto isAbsorbed = [&](const auto& child) { return absorbed_.contains(child.get()); };
            if (std::erase_if(children, isAbsorbed) > 0 && children.empty() && settings_[position].isDispensable)
                absorbed_.insert(node.get());
        };
        if (const auto group = as<Group>(node)) removeFrom(group->children);
        if (const auto geode = as<Geode>(node)) removeFrom(geode->drawables);
    }

    NodeGraph graph_;
    std::vector<Sensitivity> sensitivities_;
    std::vector<Setting> settings_;
    std::map<Key, Batch> open_;
    tsl::robin_set<const Node*, AddressHash> absorbed_;
};

}  // namespace

void batchGeometry(const EditedScene& work) { MeshMerger(work).run(); }

}  // namespace osgserial::edit
