#include <osgserial/spatial/vectors.h>

#include <algorithm>

#include "assimp_formats.h"
#include "export_model.h"
#include "fbx/node_transform.h"
#include "fbx/output.h"
#include "plain_values.h"

namespace osgserial::assimp::fbx {
namespace {

std::vector<double> flatten(const Matrix& matrix) {
    std::vector<double> numbers;
    for (const Vec4d& row : matrix.rows) numbers.insert(numbers.end(), {row.x, row.y, row.z, row.w});
    return numbers;
}

/// Importers would take a user value of this name for the property that places or hides the node.
bool isReservedName(std::string_view name) {
    constexpr std::array starts{"Lcl ",        "Geometric",   "Rotation",
                                "Scaling",     "PreRotation", "PostRotation",
                                "InheritType", "Visibility",  "DefaultAttributeIndex"};
    return std::ranges::any_of(starts, [&](const char* start) { return name.starts_with(start); });
}

void setUserProperty(Record& object, const std::string& name, const PlainValue& value) {
    const auto set = [&](const char* type, const char* label, std::vector<Value> values) {
        setProperty(object, name, type, label, "U", std::move(values));
    };
    if (const auto* text = std::get_if<std::string>(&value)) set("KString", "", {*text});
    if (const auto* flag = std::get_if<bool>(&value)) set("bool", "", {*flag ? 1 : 0});
    if (const auto* whole = std::get_if<std::int32_t>(&value)) set("int", "Integer", {*whole});
    if (const auto* number = std::get_if<double>(&value)) set("double", "Number", {*number});
    if (const auto* vector = std::get_if<Vec3d>(&value)) set("Vector", "", valuesOf(*vector));
}

/// assimp leaves the sets of texture coordinates without names, and lists the first even if there is none.
void mendGeometry(Record& geometry, const exchange::ModelMesh& mesh) {
    geometry.values.at(1) = storedName(mesh.name, "Geometry");
    std::size_t set = 0;
    for (Record& child : geometry.children) {
        if (child.name == "LayerElementUV") child["Name"].values = {nameOfTexCoords(set++)};
        if (child.name != "Layer") continue;
        std::erase_if(child.children, [&](const Record& each) {
            return each.name == "LayerElement" && geometry.child(each.child("Type").text()).children.empty();
        });
    }
}

void compressArrays(Record& record) {
    for (Value& value : record.values) value.compress();
    for (Record& child : record.children) compressArrays(child);
}

class Writer {
public:
    Writer(exchange::Model& model, const Registry& registry, Losses& losses)
        : model_(model),
          registry_(registry),
          losses_(losses),
          isBone_(prepareBones(model)),
          world_(model.worldMatrices()) {}

    /// Puts the model into the file that assimp made of its meshes.
    void complete(File& file) {
        takeGeometries(file.root);
        materials_ = addMaterials(model_, output_, losses_);
        std::vector<bool> holdsBones(isBone_);
        for (std::size_t i = 0; i < isBone_.size(); ++i) {
            if (isBone_[i]) holdsBones[model_.nodes[i].parent] = true;
        }
        for (std::size_t i = 0; i < model_.nodes.size(); ++i)
            addNode(i, model_.nodes[i].parts.size() == 1 && !holdsBones[i]);
        for (std::size_t i = 0; i < model_.nodes.size(); ++i) {
            for (const exchange::Part& part : model_.nodes[i].parts) {
                addSkin(i, part.mesh);
                addBlendShapes(i, part.mesh);
            }
        }
        setHeader(file.root, addTakes(model_, animated_, output_));
        losses_.add("control characters in text, which become underscores", output_.namesWithNul);
        file.root["Objects"].children = std::move(output_.objects);
        file.root["Connections"].children = std::move(output_.connections);
        compressArrays(file.root);
    }

private:
    void takeGeometries(const Record& root) {
        const Objects objects(root);
        std::map<std::string, const Record*> byNode;
        for (const Record& object : objects.all()) {
            for (const auto& link : objects.sourcesOf(idOf(object), "Geometry")) byNode[nameOf(object)] = &link.object;
        }
        for (const exchange::ModelMesh& mesh : model_.meshes) {
            const Record* written = byNode[std::to_string(geometries_.size())];
            if (written == nullptr || written->child("Vertices").numbers().size() != 3 * mesh.positions.size())
                throw Error(ErrorCode::Unsupported,
                            "this version of assimp does not keep the vertices of " + inQuotes(mesh.name));
            Record geometry = *written;
            mendGeometry(geometry, mesh);
            geometries_.push_back(output_.adopt(std::move(geometry)));
        }
    }

    Id addObject(const std::string& name, const char* subclass, const exchange::Pose& pose, Id parent) {
        Record& record = output_.add("Model", "Model", name, subclass);
        record.children = {{"Version", {232}}};
        const LocalValues values{pose.translation, eulerAnglesOf(pose.rotation), pose.scale};
        for (std::size_t i = 0; i < values.size(); ++i)
            setProperty(record, localProperties[i], localProperties[i], "", "A", valuesOf(values[i]));
        setProperty(record, "InheritType", "enum", "", "", {1});
        setProperty(record, "DefaultAttributeIndex", "int", "Integer", "", {0});
        record["Culling"].values = {"CullingOff"};
        const Id id = output_.lastId();
        output_.connect(id, parent);
        if (std::string_view(subclass) == "Mesh") return id;
        const bool isBone = std::string_view(subclass) == "LimbNode";
        output_.add("NodeAttribute", "NodeAttribute", name, subclass).children = {
            {"TypeFlags", {isBone ? "Skeleton" : "Null"}}};
        output_.connect(output_.lastId(), id);
        return id;
    }

    /// An object has one mesh, so the others get objects of their own. One that shears becomes two.
    void addNode(std::size_t i, bool holdsItsMesh) {
        const exchange::ModelNode& node = model_.nodes[i];
        const std::string name = !node.name.empty() ? node.name : (i == 0 ? "root" : "node" + std::to_string(i));
        const char* subclass = isBone_[i] ? "LimbNode" : "Null";
        Matrix matrix = node.matrix;
        const std::optional<Quat> innerTurn = node.pose ? std::nullopt : exchange::takeOutShear(matrix);
        const std::size_t record = output_.objects.size();
        Id id = addObject(name, holdsItsMesh && !innerTurn ? "Mesh" : subclass,
                          node.pose.value_or(exchange::poseOf(matrix)), i == 0 ? rootId : holders_[node.parent]);
        animated_.push_back({id});
        if (innerTurn) id = addObject(name + " sheared", holdsItsMesh ? "Mesh" : subclass, {{}, *innerTurn}, id);
        holders_.push_back(id);

        PlainValues values = plainValuesOf(node, registry_, losses_);
        for (std::size_t k = 0; k < values.descriptions.size(); ++k)
            values.named.emplace_back("description" + std::to_string(k + 1), values.descriptions[k]);
        for (const auto& [key, value] : values.named) {
            losses_.add("user values with the name of one of FBX's properties", isReservedName(key), key);
            if (!isReservedName(key)) setUserProperty(output_.objects[record], key, value);
        }

        for (const exchange::Part& part : node.parts) {
            const std::string& meshName = model_.meshes[part.mesh].name;
            const Id holder =
                holdsItsMesh ? id : addObject(meshName.empty() ? name + " mesh" : meshName, "Mesh", {}, id);
            output_.connect(geometries_[part.mesh], holder);
            output_.connect(materials_[part.material], holder);
        }
    }

    void addSkin(std::size_t node, std::size_t mesh) {
        const std::vector<exchange::Joint>& joints = model_.nodes[node].joints;
        const auto& influences = model_.meshes[mesh].influences;
        if (joints.empty() || influences.empty()) return;
        std::vector<std::pair<std::vector<std::int32_t>, std::vector<double>>> clusters(joints.size());
        for (std::size_t vertex = 0; vertex < influences.size(); ++vertex) {
            for (const auto& [joint, weight] : influences[vertex]) {
                clusters[joint].first.push_back(static_cast<std::int32_t>(vertex));
                clusters[joint].second.push_back(weight);
            }
        }
        output_.add("Deformer", "Deformer", model_.nodes[node].name, "Skin").children = {
            {"Version", {101}}, {"Link_DeformAcuracy", {50.0}}};
        const Id skin = output_.lastId();
        output_.connect(skin, geometries_[mesh]);
        for (std::size_t i = 0; i < joints.size(); ++i) {
            const std::optional<Matrix> bind = inverseOf(joints[i].inverseBind);
            losses_.add("bind matrices that flatten a mesh", !bind);
            Record& cluster = output_.add("Deformer", "SubDeformer", model_.nodes[joints[i].node].name, "Cluster");
            cluster.children = {{"Version", {100}}, {"UserData", {"", ""}}};
            if (!clusters[i].first.empty()) {
                cluster["Indexes"].values = {clusters[i].first};
                cluster["Weights"].values = {clusters[i].second};
            }
            cluster["Transform"].values = {flatten(joints[i].inverseBind)};
            cluster["TransformLink"].values = {flatten(bind.value_or(Matrix()) * world_[node])};
            // Blender takes this for the place of the armature.
            cluster["TransformAssociateModel"].values = {
                flatten(world_[model_.nodes[topBoneOf(model_, isBone_, joints[i].node)].parent])};
            output_.connect(output_.lastId(), skin);
            output_.connect(holders_[joints[i].node], output_.lastId());
        }
    }

    void addBlendShapes(std::size_t node, std::size_t mesh) {
        const std::vector<exchange::MorphTarget>& targets = model_.meshes[mesh].morphTargets;
        const std::vector<float>& weights = model_.nodes[node].morphWeights;
        if (targets.empty() || weights.empty()) return;
        output_.add("Deformer", "Deformer", model_.nodes[node].name, "BlendShape").children = {{"Version", {100}}};
        const Id deformer = output_.lastId();
        output_.connect(deformer, geometries_[mesh]);
        std::vector<Id>& channels = animated_[node].channels.emplace_back();
        std::set<std::string> names;
        for (std::size_t i = 0; i < targets.size(); ++i) {
            const std::string name =
                exchange::takeFreeName(targets[i].name.empty() ? "target" : targets[i].name, names);
            const double percent = i < weights.size() ? 100 * weights[i] : 0;
            Record& channel = output_.add("Deformer", "SubDeformer", name, "BlendShapeChannel");
            channel.children = {
                {"Version", {100}}, {"DeformPercent", {percent}}, {"FullWeights", {std::vector{100.0}}}};
            setProperty(channel, "DeformPercent", "Number", "", "A", {percent});
            channels.push_back(output_.lastId());
            output_.connect(channels.back(), deformer);
            addShape(name, targets[i]);
            output_.connect(output_.lastId(), channels.back());
        }
    }

    void addShape(const std::string& name, const exchange::MorphTarget& target) {
        std::vector<std::int32_t> vertices;
        std::vector<double> offsets;
        std::vector<double> normals;
        for (std::size_t i = 0; i < target.positions.size(); ++i) {
            const Vec3f& offset = target.positions[i];
            const Vec3f normal = target.normals.empty() ? Vec3f() : target.normals[i];
            if (i > 0 && offset == Vec3f() && normal == Vec3f()) continue;  // A shape must not be empty.
            vertices.push_back(static_cast<std::int32_t>(i));
            offsets.insert(offsets.end(), {offset.x, offset.y, offset.z});
            normals.insert(normals.end(), {normal.x, normal.y, normal.z});
        }
        output_.add("Geometry", "Geometry", name, "Shape").children = {
            {"Version", {100}}, {"Indexes", {vertices}}, {"Vertices", {offsets}}, {"Normals", {normals}}};
    }

    void setHeader(Record& root, double duration) {
        constexpr std::int32_t thirtyFramesPerSecond = 6;
        root["Creator"].values = {"osgserial"};
        Record& header = root["FBXHeaderExtension"];
        header["Creator"].values = {"osgserial"};
        // The same model gives the same bytes.
        header["CreationTimeStamp"].children = {{"Version", {1000}}, {"Year", {1970}},    {"Month", {1}},
                                                {"Day", {1}},        {"Hour", {10}},      {"Minute", {0}},
                                                {"Second", {0}},     {"Millisecond", {0}}};
        Record& settings = root["GlobalSettings"];
        for (const char* name : {"UnitScaleFactor", "OriginalUnitScaleFactor"})
            setProperty(settings, name, "double", "Number", "", {100.0});
        setProperty(settings, "TimeMode", "enum", "", "", {thirtyFramesPerSecond});
        setProperty(settings, "CustomFrameRate", "double", "Number", "", {30.0});
        setProperty(settings, "TimeSpanStop", "KTime", "Time", "", {ticksOf(duration)});

        std::map<std::string, std::int32_t> counts{{"GlobalSettings", 1}};
        for (const Record& object : output_.objects) ++counts[object.name];
        Record& definitions = root["Definitions"];
        definitions.children = {{"Version", {100}}, {"Count", {static_cast<std::int32_t>(output_.objects.size() + 1)}}};
        for (const auto& [name, count] : counts)
            definitions.children.push_back({"ObjectType", {name}, {{"Count", {count}}}});
    }

    const exchange::Model& model_;
    const Registry& registry_;
    Losses& losses_;
    std::vector<bool> isBone_;
    std::vector<Matrix> world_;
    Output output_;
    std::vector<Id> geometries_;
    std::vector<Id> materials_;
    std::vector<Id> holders_;  ///< For each node, the object that its children hang from.
    std::vector<AnimatedObjects> animated_;
};

}  // namespace
}  // namespace osgserial::assimp::fbx

namespace osgserial::assimp {

void writeFbx(exchange::Model model, Destination& destination, const Registry& registry, Losses& losses) {
    prepareMeshes(model, false, losses);
    addCommonLossesOf(model.clips, losses);
    const Bytes exported = exportMeshes(exchange::mapped(model.meshes, [](const auto& mesh) { return &mesh; }), "fbx");
    fbx::File file = fbx::parseFile(exported, {});
    fbx::Writer(model, registry, losses).complete(file);
    destination.sink.append(asBytes(serialize(file)));
}

}  // namespace osgserial::assimp
