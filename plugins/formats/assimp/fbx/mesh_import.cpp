#include "fbx/mesh_import.h"

#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <charconv>
#include <numbers>

#include "imported_material.h"
#include "imported_mesh.h"

namespace osgserial::assimp::fbx {
namespace {

std::string labelOf(Id id) { return "#" + std::to_string(id) + "_"; }

/// assimp adds to some names, before or after them.
Id idIn(const aiString& label) {
    const std::string_view text = label.C_Str();
    Id id = rootId;
    std::from_chars(text.data() + (text.rfind('#') + 1), text.data() + text.size(), id);
    return id;
}

Value valueOfId(Id id, const File& file) { return file.isBinary ? Value(id) : Value::wordOf(std::to_string(id)); }

/// assimp gives every instance of a mesh the materials of the first. So each list of materials gets a copy of the mesh.
void separateInstances(File& file, const Objects& objects) {
    std::map<Id, std::map<std::vector<Id>, Id>> copies;
    std::vector<Record> added;
    Id freeId = 0;
    for (Record& connection : file.root["Connections"].children) {
        const Record* geometry = objects.find(connection.value(1).integer());
        if (geometry == nullptr || geometry->name != "Geometry" || connection.values.size() < 3) continue;
        auto& known = copies[idOf(*geometry)];
        const auto materials = exchange::mapped(objects.sourcesOf(connection.value(2).integer(), "Material"),
                                                [](const Objects::Link& link) { return idOf(link.object); });
        const auto [copy, isNew] = known.try_emplace(materials, idOf(*geometry));
        if (isNew && known.size() > 1) {
            while (objects.find(++freeId) != nullptr) {
            }
            copy->second = freeId;
            file.root["Objects"].children.emplace_back(*geometry).values.at(0) = valueOfId(freeId, file);
            for (const Objects::Link& deformer : objects.sourcesOf(idOf(*geometry), "Deformer"))
                added.push_back({"C", {"OO", deformer.object.value(), valueOfId(freeId, file)}});
        }
        connection.values[1] = valueOfId(copy->second, file);
    }
    std::ranges::move(added, std::back_inserter(file.root["Connections"].children));
}

/// Without animations and transforms, and with all nodes side by side.
std::string copyForAssimp(File file, const Objects& objects) {
    separateInstances(file, objects);
    std::vector<Record>& all = file.root["Objects"].children;
    std::erase_if(
        all, [](const Record& each) { return each.name.starts_with("Animation") || each.name == "NodeAttribute"; });
    std::set<Id> kept{rootId};
    for (Record& object : all) {
        kept.insert(idOf(object));
        if (object.name == "Model") {
            object["Properties70"].children.clear();
            object["Properties70"].hasBlock = true;
        }
        const bool needsLabel = object.name == "Model" || object.name == "Material" || subclassOf(object) == "Shape" ||
                                subclassOf(object) == "BlendShapeChannel";
        if (needsLabel && object.values.size() > 1)
            object.values[1] = storedName(labelOf(idOf(object)), object.name, file.isBinary);
    }
    const auto isNode = [&](const Value& id) {
        const Record* object = objects.find(id.integer());
        return object != nullptr && object->name == "Model";
    };
    std::vector<Record>& connections = file.root["Connections"].children;
    std::erase_if(connections, [&](const Record& each) {
        return !kept.contains(each.value(1).integer()) || !kept.contains(each.value(2).integer());
    });
    for (Record& each : connections) {
        if (each.text() == "OO" && isNode(each.value(1)) && isNode(each.value(2)))
            each.values[2] = valueOfId(rootId, file);
    }
    return serialize(file);
}

std::optional<Matrix> matrixIn(const Record& record) {
    const std::vector<double> n = record.numbers();
    if (n.size() != 16) return std::nullopt;
    Matrix matrix;
    for (std::size_t i = 0; i < 4; ++i) matrix.rows[i] = {n[4 * i], n[4 * i + 1], n[4 * i + 2], n[4 * i + 3]};
    return matrix;
}

}  // namespace

float Shape::weightAt(double percent) const {
    const double peak = stops[position];
    const double before = position > 0 ? stops[position - 1] : 0;
    if (percent > peak && position + 1 < stops.size()) {
        const double after = stops[position + 1];
        return static_cast<float>(std::max(0.0, (after - percent) / (after - peak)));
    }
    return percent < before && position > 0 ? 0 : static_cast<float>((percent - before) / (peak - before));
}

MeshImport::MeshImport(const File& file, const Objects& objects, ModelAssembler& assembler, const Limits& limits,
                       Losses& losses)
    : objects_(objects),
      assembler_(assembler),
      losses_(losses),
      scene_(importGuarded(importer_, "fbx", asBytes(copyForAssimp(file, objects)), limits)) {
    for (const aiNode* node : listOf(scene_.mRootNode->mChildren, scene_.mRootNode->mNumChildren)) {
        if (node->mNumMeshes > 0) nodes_.emplace(idIn(node->mName), node);
    }
}

std::vector<Shape> MeshImport::addMeshes(const Record& object, std::size_t node, const Matrix& geometric,
                                         const std::map<Id, std::size_t>& places) {
    const auto geometries = objects_.sourcesOf(idOf(object), "Geometry");
    if (geometries.empty()) return {};
    const Record& geometry = geometries.front().object;
    const Skin skin = skinOf(geometry, node, geometric, places);
    std::vector<const Record*> shapes;
    for (const auto& deformer : objects_.sourcesOf(idOf(geometry), "Deformer", "BlendShape")) {
        for (const auto& channel : objects_.sourcesOf(idOf(deformer.object), "Deformer")) {
            for (const auto& shape : objects_.sourcesOf(idOf(channel.object), "Geometry"))
                shapes.push_back(&shape.object);
        }
    }
    std::vector<Shape> result = exchange::mapped(shapes, [&](const Record* shape) { return shapeFrom(*shape); });

    const aiNode& source = *nodes_.at(idOf(object));
    for (const unsigned number : listOf(source.mMeshes, source.mNumMeshes)) {
        const aiMesh& given = *scene_.mMeshes[number];
        assembler_.addPart(node, given, materialOf(given), skin, [&](exchange::ModelMesh& mesh) {
            mesh.name = nameOf(geometry);
            // Some versions of assimp name a target by its shape, and others by its channel.
            std::map<Id, std::vector<const aiAnimMesh*>> targets;
            for (const aiAnimMesh* each : listOf(given.mAnimMeshes, given.mNumAnimMeshes))
                targets[idIn(each->mName)].push_back(each);
            for (std::size_t i = 0; i < shapes.size(); ++i) {
                const std::string name = nameOf(result[i].stops.size() == 1 ? *result[i].channel : *shapes[i]);
                const auto& ofShape = targets[idOf(*shapes[i])];
                const auto& ofChannel = targets[idOf(*result[i].channel)];
                const aiAnimMesh* target = !ofShape.empty()                        ? ofShape.front()
                                           : result[i].position < ofChannel.size() ? ofChannel[result[i].position]
                                                                                   : nullptr;
                losses_.add("morph targets", target == nullptr, name);
                mesh.morphTargets.push_back(morphTargetFrom(
                    mesh, name, listOf(target != nullptr ? target->mVertices : given.mVertices, given.mNumVertices),
                    listOf(target != nullptr ? target->mNormals : nullptr, given.mNumVertices)));
            }
        });
    }
    assembler_.model.nodes[node].morphWeights =
        exchange::mapped(result, [](const Shape& shape) { return shape.weightAt(shape.restPercent); });
    return result;
}

Skin MeshImport::skinOf(const Record& geometry, std::size_t node, const Matrix& geometric,
                        const std::map<Id, std::size_t>& places) {
    Skin skin{{}, {node, {}}};
    const auto deformers = objects_.sourcesOf(idOf(geometry), "Deformer", "Skin");
    if (deformers.empty()) return skin;
    const Record& deformer = deformers.front().object;
    losses_.add("skins beyond a mesh's first", deformers.size() - 1);
    losses_.add("dual-quaternion skinning, which becomes linear",
                deformer.child("SkinningType").text() == "DualQuaternion");
    for (const auto& cluster : objects_.sourcesOf(idOf(deformer), "Deformer")) {
        const auto bones = objects_.sourcesOf(idOf(cluster.object), "Model");
        const auto place = bones.empty() ? places.end() : places.find(idOf(bones.front().object));
        losses_.add("weights for bones that are missing", place == places.end());
        if (place == places.end()) continue;
        // A file's Transform leads from the mesh's node to the bone.
        const std::optional<Matrix> toBone = matrixIn(cluster.object.child("Transform"));
        if (!toBone)
            throw Error(ErrorCode::Malformed, "the skin of " + inQuotes(nameOf(geometry)) + " lacks a bind matrix");
        skin.joints[labelOf(place->first)] = {place->second, geometric * *toBone};
    }
    return skin;
}

Shape MeshImport::shapeFrom(const Record& shape) const {
    const Record& channel = objects_.targetsOf(idOf(shape)).front().object;
    const auto siblings = objects_.sourcesOf(idOf(channel), "Geometry");
    Shape result{&channel, objects_.number(channel, "DeformPercent", channel.child("DeformPercent").value().number()),
                 channel.child("FullWeights").numbers()};
    // Blender writes one for each vertex.
    if (result.stops.size() != siblings.size() || result.stops.empty() || !(result.stops.front() > 0) ||
        std::ranges::adjacent_find(result.stops, std::greater_equal()) != result.stops.end()) {
        result.stops.resize(std::max<std::size_t>(siblings.size(), 1));
        for (std::size_t i = 0; i < result.stops.size(); ++i)
            result.stops[i] = 100 * static_cast<double>(i + 1) / static_cast<double>(result.stops.size());
    }
    for (std::size_t i = 0; i < siblings.size(); ++i) {
        if (&siblings[i].object == &shape) result.position = i;
    }
    return result;
}

const exchange::ModelMaterial& MeshImport::materialOf(const aiMesh& mesh) {
    const aiMaterial* source = scene_.mMaterials[mesh.mMaterialIndex];
    const auto [known, isNew] = materials_.try_emplace(source);
    exchange::ModelMaterial& material = known->second;
    if (!isNew) return material;
    const Record* record = objects_.find(idIn(source->GetName()));
    material = materialFrom(scene_, *source, assembler_, losses_,
                            [&](exchange::ModelTexture& texture, const aiUVTransform& /*given*/) {
                                if (record != nullptr) completeTexture(*record, texture);
                            });
    material.name = record != nullptr ? nameOf(*record) : "";
    if (record == nullptr) return material;
    // Black is meant where it has a strength.
    if (objects_.vector(*record, "AmbientColor", {1, 1, 1}) == Vec3d() && objects_.number(*record, "AmbientFactor") > 0)
        material.ambient = Vec3f();
    if (objects_.number(*record, "Opacity", 1) == 0 && !material.isBlended) {
        material.color.w = 0;
        material.isBlended = true;
    }
    return material;
}

/// assimp does not read how a texture wraps, and some versions not how it is turned.
void MeshImport::completeTexture(const Record& material, exchange::ModelTexture& texture) const {
    auto links = objects_.sourcesOf(idOf(material), "Texture");
    for (const auto& layers : objects_.sourcesOf(idOf(material), "LayeredTexture")) {
        for (const auto& layer : objects_.sourcesOf(idOf(layers.object), "Texture")) links.push_back(layer);
    }
    for (const Objects::Link& link : links) {
        const Record& record = link.object;
        if (record.child("RelativeFilename").text() != assembler_.model.pictures[texture.picture].name) continue;
        if (objects_.number(record, "WrapModeU") == 1) texture.wrapS = GlEnum::ClampToEdge;
        if (objects_.number(record, "WrapModeV") == 1) texture.wrapT = GlEnum::ClampToEdge;
        const auto pair = [&](const char* name, const Vec3d& otherwise) {
            return vectorCast<Vec2d>(objects_.vector(record, name, otherwise));
        };
        setTransform(texture, pair("Scaling", {1, 1, 1}),
                     objects_.vector(record, "Rotation").z * std::numbers::pi / 180, pair("TextureRotationPivot", {}),
                     pair("Translation", {}));
        return;
    }
}

}  // namespace osgserial::assimp::fbx
