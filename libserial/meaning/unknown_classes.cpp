#include <osgserial/core/text.h>
#include <osgserial/meaning/primitives.h>
#include <osgserial/meaning/surface_grid.h>
#include <osgserial/meaning/unknown_classes.h>
#include <osgserial/scene/geometry.h>
#include <osgserial/scene/shape.h>
#include <osgserial/scene/state_set.h>
#include <osgserial/scene/terrain.h>
#include <osgserial/spatial/tessellation.h>

#include <unordered_set>

namespace osgserial {
namespace {

class UnknownCollector {
public:
    explicit UnknownCollector(Aspect aspect) : aspect_(aspect) {}

    void addNode(const Node& node, NodeRole role) {
        if (node.provenance.standsFor) addUnknownNode(node);
        if (aspect_ == Aspect::Structure) return;
        if (role == NodeRole::Geometry) addMesh(meshOf(static_cast<const Geometry&>(node)));
        if (role == NodeRole::Shape) addShape(static_cast<const ShapeDrawable&>(node).shape.get());
        if (role == NodeRole::TerrainTile) addGround(static_cast<const terrain::TerrainTile&>(node));
        if (aspect_ != Aspect::Picture) return;
        add(node.stateSet.get());
        addCallbacks(node.updateCallback.get());
        addCallbacks(node.cullCallback.get());
    }

    UnknownObjects found;

private:
    /// Passes over all but an unknown object and its stand-ins.
    void add(const Object* object) {
        if (object == nullptr) return;
        const Object* original = object->provenance.standsFor ? object->provenance.standsFor.get() : object;
        if (typeid(*original) == typeid(UnknownObject) && seen_.insert(original).second)
            found.push_back(static_cast<const UnknownObject*>(original));
    }

    void addUnknownNode(const Node& standIn) {
        if (aspect_ == Aspect::Structure && dynamic_cast<const Drawable*>(&standIn) != nullptr) return;
        std::size_t next = found.size();
        for (add(&standIn); next < found.size();) {  // It grows meanwhile.
            const Ref<Remnant>& content = found[next++]->provenance.remnant;
            if (!content) continue;
            for (const Remnant::Piece& piece : content->pieces) add(piece.object.get());
        }
    }

    void addMesh(const Geometry& mesh) {
        add(&mesh);
        add(mesh.vertexArray.get());
        for (const Ref<PrimitiveSet>& primitives : mesh.primitiveSets) add(primitives.get());
        if (aspect_ != Aspect::Picture) return;
        for (const Ref<Array>* array :
             {&mesh.normalArray, &mesh.colorArray, &mesh.secondaryColorArray, &mesh.fogCoordArray})
            add(array->get());
        for (const Ref<Array>& array : mesh.texCoordArrays) add(array.get());
        for (const Ref<Array>& array : mesh.vertexAttribArrays) add(array.get());
    }

    void addShape(const Shape* shape) {
        for (const Shape* part : partsOf(shape)) add(part);
    }

    void addGround(const terrain::TerrainTile& tile) {
        add(tile.elevationLayer.get());
        add(locatorOf(tile));
        if (const auto layer = as<terrain::HeightFieldLayer>(tile.elevationLayer)) add(layer->heightField.get());
    }

    void addCallbacks(const Callback* callback) {
        for (; callback != nullptr && seen_.insert(callback).second; callback = callback->nestedCallback.get())
            add(callback);
    }

    Aspect aspect_;
    std::unordered_set<const Object*> seen_;
};

Diagnostic caveatAbout(const ClassNames& classes, std::string_view effect) {
    std::vector<std::string> names;
    for (const std::string& name : classes) names.push_back(inQuotes(name));
    const bool isOne = names.size() == 1;
    return {(isOne ? "the unknown class " : "the unknown classes ") + join(names, ", ") + " may " +
            std::string(effect) + "; make " + (isOne ? "it" : "them") + " known with --classes or --plugin"};
}

}  // namespace

UnknownObjects unknownObjectsAffecting(Aspect aspect, const Node& node, NodeRole role) {
    UnknownCollector collector(aspect);
    collector.addNode(node, role);
    return std::move(collector.found);
}

UnknownObjects unknownObjectsAffecting(Aspect aspect, const NodeGraph& graph) {
    UnknownCollector collector(aspect);
    NodeClasses classes;
    for (const NodeGraph::Entry& entry : graph.entries) collector.addNode(*entry.node, classes.of(*entry.node).role);
    return std::move(collector.found);
}

ClassNames classNamesOf(const UnknownObjects& objects) {
    ClassNames names;
    for (const UnknownObject* object : objects) names.insert(object->className);
    return names;
}

void reportCaveat(const ClassNames& classes, std::string_view effect,
                  const std::function<void(const Warning&)>& onWarning, bool isStrict) {
    if (classes.empty()) return;
    if (isStrict) throw Error(ErrorCode::WouldLoseData, caveatAbout(classes, effect));
    if (onWarning) onWarning(caveatAbout(classes, effect));
}

}  // namespace osgserial
