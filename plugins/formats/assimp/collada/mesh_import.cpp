#include "collada/mesh_import.h"

#include <algorithm>

#include "imported_mesh.h"

namespace osgserial::assimp::collada {
namespace {

bool isPrimitive(Element element) {
    constexpr std::array tags{"triangles", "polylist", "polygons", "tristrips", "trifans", "lines", "linestrips"};
    return std::ranges::count(tags, tagOf(element)) > 0;
}

void setAttribute(Element element, const char* name, const std::string& value) {
    element.remove_attribute(name);
    element.append_attribute(name) = value.c_str();
}

/// SketchUp gives every face a twin that looks the other way, with the material of its back.
bool hasBackFaces(std::span<const aiMesh* const> meshes) {
    // A face's hash changes its sign with the winding, so twins cancel.
    const auto hashOf = [](const auto& value) {
        return std::hash<std::string_view>()({reinterpret_cast<const char*>(&value), sizeof value});
    };
    std::size_t sum = 0;
    bool hasFaces = false;
    for (const aiMesh* mesh : meshes) {
        for (const aiFace& face : listOf(mesh->mFaces, mesh->mNumFaces)) {
            if (face.mNumIndices < 3) continue;
            std::size_t corners = 0;
            std::size_t edges = 0;
            std::size_t from = hashOf(mesh->mVertices[face.mIndices[face.mNumIndices - 1]]);
            for (const unsigned vertex : listOf(face.mIndices, face.mNumIndices)) {
                const std::size_t to = hashOf(mesh->mVertices[vertex]);
                corners += to;
                edges += from * to * (to - from);
                from = to;
            }
            sum += hashOf(corners) * edges;
            hasFaces = true;
        }
    }
    return hasFaces && sum == 0;
}

}  // namespace

Matrix matrixOfNumbers(std::span<const double> numbers) {
    Matrix matrix;
    for (std::size_t i = 0; i < 4 && numbers.size() >= 16; ++i)
        matrix.rows[i] = {numbers[i], numbers[4 + i], numbers[8 + i], numbers[12 + i]};
    return matrix;
}

MeshImport::MeshImport(const Document& document, ModelAssembler& assembler, Losses& losses)
    : document_(document), assembler_(assembler), losses_(losses), materials_(document, assembler, losses) {
    for (const Element controller : document.allIn("library_controllers", "controller")) {
        const Element morph = controller.child("morph");
        if (morph) morphs_.emplace(document.find("geometry", attributeOf(morph, "source")), morph);
    }
    Element root = copy_.append_child("COLLADA");
    root.append_attribute("version") = "1.4.1";
    geometries_ = root.append_child("library_geometries");
    controllers_ = root.append_child("library_controllers");
    nodes_ = root.append_child("library_visual_scenes").append_child("visual_scene");
    nodes_.append_attribute("id") = "scene";
    root.append_child("scene").append_child("instance_visual_scene").append_attribute("url") = "#scene";
}

MeshInstance MeshImport::request(Element instance) {
    MeshInstance found{instance};
    std::string_view url = attributeOf(instance, "url");
    if (tagOf(instance) == "instance_controller") {
        found.skin = document_.find("controller", url).child("skin");
        if (found.skin) url = attributeOf(found.skin, "source");
        found.morph = document_.find("controller", url).child("morph");
        if (found.morph) url = attributeOf(found.morph, "source");
    }
    const Element geometry = document_.find("geometry", url);
    losses_.add("meshes that are missing or in other files", !geometry, url);
    losses_.add("curves and surfaces", geometry && !geometry.child("mesh"), nameOf(geometry));
    if (!geometry.child("mesh")) return found;
    found.geometry = geometry;
    // Blender names the mesh itself where it means the morph of it.
    if (!found.morph && morphs_.contains(geometry)) found.morph = morphs_[geometry];
    requestMesh(geometry, found.skin);
    for (const Element target : targetsOf(found.morph)) requestMesh(target, {});
    return found;
}

void MeshImport::requestMesh(Element geometry, Element skin) {
    const auto position = static_cast<unsigned>(positions_.size());
    if (!positions_.try_emplace({geometry, skin}, position).second) return;
    const std::string url = "#" + copyGeometry(geometry);
    const std::string id = "node:" + std::to_string(position);
    Element node = nodes_.append_child("node");
    node.append_attribute("id") = id.c_str();
    if (primitives_[geometry].empty()) return;
    node.append_child(skin ? "instance_controller" : "instance_geometry").append_attribute("url") =
        (skin ? "#skin-" + id : url).c_str();
    if (!skin) return;
    if (std::string_view(skin.child("vertex_weights").child_value("v")).find('-') != std::string_view::npos) {
        throw Error(ErrorCode::Unsupported,
                    "the skin of " + inQuotes(nameOf(geometry)) +
                        " has weights for the joint -1, which assimp cannot read; export it as glTF or FBX");
    }
    Element controller = controllers_.append_child("controller");
    controller.append_attribute("id") = ("skin-" + id).c_str();
    setAttribute(controller.append_copy(skin), "source", url);
}

/// Returns the identifier of the copy.
std::string MeshImport::copyGeometry(Element geometry) {
    std::string id(attributeOf(geometry, "id"));
    const auto [primitives, isNew] = primitives_.try_emplace(geometry);
    if (!isNew) return id;
    Element holder = geometries_.append_child("geometry");
    holder.append_attribute("id") = id.c_str();
    Element mesh = holder.append_child("mesh");
    for (const Element child : geometry.child("mesh").children()) {
        if (tagOf(child) == "source" || tagOf(child) == "vertices") mesh.append_copy(child);
        if (!isPrimitive(child)) continue;
        for (const Element holed : child.children("ph"))
            losses_.add("polygons with holes", !holed.empty(), nameOf(geometry));
        if (*child.child_value("p") != '\0')
            primitives->second.push_back(preparePrimitive(mesh.append_copy(child), child));
    }
    return id;
}

/// assimp takes the number of a set for a position in its lists, and some versions close the gaps and others do not.
MeshImport::Primitive MeshImport::preparePrimitive(Element copy, Element original) {
    Primitive primitive{attributeOf(original, "material")};
    while (copy.remove_child("ph")) {
    }
    unsigned colorSets = 0;
    for (const Element holder : {copy.parent().child("vertices"), copy}) {
        for (const Element input : holder.children("input")) {
            const std::string_view semantic = attributeOf(input, "semantic");
            primitive.hasNormals |= semantic == "NORMAL";
            primitive.hasColors |= semantic == "COLOR";
            if (semantic == "COLOR") setAttribute(input, "set", std::to_string(colorSets++));
            if (semantic != "TEXCOORD") continue;
            primitive.sets.push_back(input.attribute("set").as_uint());
            losses_.add("sets of texture coordinates beyond eight",
                        primitive.sets.size() > AI_MAX_NUMBER_OF_TEXTURECOORDS);
            setAttribute(input, "set", std::to_string(primitive.sets.size() - 1));
        }
    }
    return primitive;
}

void MeshImport::import(const Limits& limits) {
    if (std::ranges::all_of(primitives_, [](const auto& each) { return each.second.empty(); })) return;
    const std::string text = textOf(copy_, pugi::format_raw);
    copy_.reset();
    scene_ = &importGuarded(importer_, "dae", asBytes(text), limits);
}

std::vector<const aiMesh*> MeshImport::meshesOf(Element geometry, Element skin) const {
    if (primitives_.at(geometry).empty()) return {};
    const unsigned position = positions_.at({geometry, skin});
    const aiNode& root = *scene_->mRootNode;
    if (position >= root.mNumChildren || root.mChildren[position]->mNumMeshes != primitives_.at(geometry).size())
        throw Error(ErrorCode::Malformed, "assimp cannot read the mesh " + inQuotes(nameOf(geometry)));
    return exchange::mapped(listOf(root.mChildren[position]->mMeshes, root.mChildren[position]->mNumMeshes),
                            [&](unsigned mesh) -> const aiMesh* { return scene_->mMeshes[mesh]; });
}

std::vector<Element> MeshImport::targetsOf(Element morph) const {
    return exchange::mapped(namesIn(document_.inputOf(morph.child("targets"), "MORPH_TARGET")),
                            [&](std::string_view id) { return document_.find("geometry", id); });
}

void MeshImport::addMorphTargets(Element morph, std::size_t primitive, std::size_t count, exchange::ModelMesh& mesh) {
    for (const Element target : targetsOf(morph)) {
        const std::vector<const aiMesh*> shapes = meshesOf(target);
        if (shapes.size() != count || shapes[primitive]->mNumVertices != mesh.positions.size()) {
            losses_.add("morph targets that lack the faces of their mesh", primitive == 0, nameOf(target));
            mesh.morphTargets.push_back({nameOf(target), std::vector<Vec3f>(mesh.positions.size())});
            continue;
        }
        const aiMesh& shape = *shapes[primitive];
        mesh.morphTargets.push_back(morphTargetFrom(mesh, nameOf(target), listOf(shape.mVertices, shape.mNumVertices),
                                                    listOf(shape.mNormals, shape.mNumVertices),
                                                    attributeOf(morph, "method") == "RELATIVE"));
    }
}

void MeshImport::addMeshes(const MeshInstance& instance, std::size_t node,
                           const std::function<std::optional<std::size_t>(const std::string&)>& nodeOf) {
    const std::vector<const aiMesh*> meshes = meshesOf(instance.geometry, instance.skin);
    Skin skin{{}, {0, matrixOfNumbers(numbersIn(instance.skin.child("bind_shape_matrix")))}};
    const std::vector<std::string_view> names = namesIn(document_.inputOf(instance.skin.child("joints"), "JOINT"));
    const std::vector<double> binds =
        numbersIn(document_.inputOf(instance.skin.child("joints"), "INV_BIND_MATRIX").child("float_array"));
    if (binds.size() < 16 * names.size())
        throw Error(ErrorCode::Malformed,
                    "the skin of " + inQuotes(nameOf(instance.geometry)) + " lacks a bind matrix");
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::string name(names[i]);
        const std::optional<std::size_t> joint = nodeOf(name);
        losses_.add("weights for bones that are missing", !joint, name);
        if (joint)
            skin.joints[name] = {*joint, skin.other.inverseBind * matrixOfNumbers(std::span(binds).subspan(16 * i))};
    }
    const auto [hasBacks, isNew] = haveBackFaces_.try_emplace(instance.geometry);
    if (isNew) hasBacks->second = hasBackFaces(meshes);

    const Element bindings = instance.element.child("bind_material").child("technique_common");
    for (std::size_t i = 0; i < meshes.size(); ++i) {
        const Primitive& primitive = primitives_[instance.geometry][i];
        Element binding =
            bindings.find_child([&](Element each) { return attributeOf(each, "symbol") == primitive.material; });
        if (!binding) binding = bindings.child("instance_material");
        assembler_.addPart(node, *meshes[i], materials_.materialOf(binding, primitive.sets, hasBacks->second), skin,
                           [&](exchange::ModelMesh& mesh) {
                               mesh.name = nameOf(instance.geometry);
                               // assimp fills in what only other primitives of the mesh have.
                               if (!primitive.hasNormals) mesh.normals.clear();
                               if (!primitive.hasColors) mesh.colors.clear();
                               mesh.texCoordSets.resize(std::min(mesh.texCoordSets.size(), primitive.sets.size()));
                               addMorphTargets(instance.morph, i, meshes.size(), mesh);
                           });
    }
    if (meshes.empty()) return;
    std::vector<float>& weights = assembler_.model.nodes[node].morphWeights;
    weights = exchange::mapped(
        numbersIn(document_.inputOf(instance.morph.child("targets"), "MORPH_WEIGHT").child("float_array")),
        [](double weight) { return static_cast<float>(weight); });
    weights.resize(targetsOf(instance.morph).size());
}

}  // namespace osgserial::assimp::collada
