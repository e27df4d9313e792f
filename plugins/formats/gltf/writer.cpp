#include <osgserial/core/versions.h>

#include <algorithm>
#include <numeric>

#include <exchange/neighbours.h>
#include "conventions.h"
#include "gltf.h"
#include "gltf_output.h"
#include "json_values.h"
#include "materials.h"
#include "user_values.h"

namespace osgserial::gltf {
namespace {

using exchange::mapped;

constexpr int vertexTarget = TINYGLTF_TARGET_ARRAY_BUFFER;

void setPose(tinygltf::Node& node, const exchange::Pose& pose) {
    const auto& [translation, rotation, scale] = pose;
    // tinygltf writes a node that has no member as null, so there is always this one.
    node.translation = {translation.x, translation.y, translation.z};
    if (rotation != Quat()) node.rotation = {rotation.x, rotation.y, rotation.z, rotation.w};
    if (scale != Vec3d{1, 1, 1}) node.scale = {scale.x, scale.y, scale.z};
}

Vec4f linearColor(const Vec4f& shown) {
    const auto channel = [](float each) { return static_cast<float>(toLinear(each)); };
    return {channel(shown.x), channel(shown.y), channel(shown.z), shown.w};
}

class ModelWriter {
public:
    ModelWriter(exchange::Model& model, bool isBinary, const Registry& registry, Losses& losses)
        : model_(model), isBinary_(isBinary), registry_(registry), losses_(losses) {}

    void write(Destination& destination) {
        file_.asset.generator = generatorName + std::string(libraryVersion());
        const std::vector<double> scalings = exchange::scalingsOf(model_);
        for (std::size_t i = 0; i < scalings.size(); ++i) addMaterial(model_.materials[i], scalings[i]);
        for (exchange::ModelPicture& picture : model_.pictures)
            addImage(picture, isBinary_ || destination.path.empty() ? nullptr : &destination);
        for (exchange::ModelMesh& mesh : model_.meshes) {
            primitives_.push_back(primitivesOf(mesh));
            mesh.positions = mesh.normals = std::vector<Vec3f>();
        }
        addNodes();
        for (const exchange::Clip& clip : model_.clips) addAnimation(clip);
        isBinary_ ? buffer_.writeGlb(destination.sink) : buffer_.writeGltf(destination);
    }

private:
    void addMaterial(const exchange::ModelMaterial& material, double scaling) {
        buffer_.addMaterial(
            physicalMaterialOf(material, material.texture ? textureFor(material.texture->portable()) : -1, scaling));
        if (material.isUnlit) file_.extensionsUsed = {unlitExtension};
    }

    int textureFor(const exchange::ModelTexture& given) {
        const auto [entry, isNew] = textures_.try_emplace(given);
        if (!isNew) return entry->second;
        tinygltf::Sampler sampler;
        sampler.wrapS = static_cast<int>(given.wrapS);
        sampler.wrapT = static_cast<int>(given.wrapT);
        sampler.minFilter = static_cast<int>(given.minFilter);
        sampler.magFilter = static_cast<int>(given.magFilter);
        const auto same = std::find(file_.samplers.begin(), file_.samplers.end(), sampler);
        tinygltf::Texture texture;
        texture.source = static_cast<int>(given.picture);
        texture.sampler = static_cast<int>(same - file_.samplers.begin());
        if (same == file_.samplers.end()) file_.samplers.push_back(sampler);
        return entry->second = append(file_.textures, texture);
    }

    /// Null puts it in the buffer.
    void addImage(exchange::ModelPicture& picture, Destination* beside) {
        tinygltf::Image& image = file_.images.emplace_back();
        image.name = picture.name.substr(picture.name.find_last_of("/\\") + 1);
        if (beside != nullptr) {
            image.uri = uriOf(exchange::addNeighbour(*beside, picture));
        } else {
            image.mimeType = exchange::isPng(picture.file) ? "image/png" : "image/jpeg";
            image.bufferView = buffer_.addView(std::exchange(picture.file, {}));
        }
    }

    /// Still without a material.
    std::vector<tinygltf::Primitive> primitivesOf(const exchange::ModelMesh& mesh) {
        tinygltf::Primitive primitive;
        primitive.attributes = spatialAttributes(mesh.positions, mesh.normals);
        const auto add = [&](const char* name, const auto& values) {
            if (!values.empty()) primitive.attributes[name] = buffer_.addAccessor(values, vertexTarget);
        };
        add("TEXCOORD_0", mapped(mesh.texCoords(), [](const Vec2f& each) { return Vec2f{each.x, 1 - each.y}; }));
        addLostBits(mesh.texCoords(), primitive);
        add("COLOR_0", mapped(mesh.colors, linearColor));
        addInfluences(mesh, primitive);
        for (const exchange::MorphTarget& target : mesh.morphTargets)
            primitive.targets.push_back(spatialAttributes(target.positions, target.normals));

        std::vector<tinygltf::Primitive> primitives;
        for (const auto& [mode, indices] : {std::pair(TINYGLTF_MODE_TRIANGLES, &mesh.triangles),
                                            {TINYGLTF_MODE_LINE, &mesh.lines},
                                            {TINYGLTF_MODE_POINTS, &mesh.points}}) {
            if (indices->empty()) continue;
            primitive.mode = mode;
            primitive.indices = addIndices(*indices, mesh.positions.size());
            primitives.push_back(primitive);
        }
        return primitives;
    }

    std::map<std::string, int> spatialAttributes(const std::vector<Vec3f>& positions,
                                                 const std::vector<Vec3f>& normals) {
        std::map<std::string, int> attributes{
            {"POSITION", buffer_.withRange(buffer_.addAccessor(positions, vertexTarget))}};
        if (!normals.empty()) attributes["NORMAL"] = buffer_.addAccessor(normals, vertexTarget);
        return attributes;
    }

    void addLostBits(std::span<const Vec2f> texCoords, tinygltf::Primitive& primitive) {
        const Bytes bits = mapped(texCoords, [](const Vec2f& each) {
            const double lost = each.y - (1.0 - (1 - each.y));
            return static_cast<std::uint8_t>(std::lround(std::clamp(lost / lostBitsUnit, -128.0, 127.0)));
        });
        if (std::ranges::any_of(bits, std::identity()))
            primitive.extras = objectWith(exchange::hintsKey, tinygltf::Value(buffer_.addView(bits)));
    }

    int addIndices(const exchange::Indices& indices, std::size_t vertexCount) {
        constexpr int target = TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER;
        if (vertexCount > UINT16_MAX) return buffer_.addAccessor(indices, target);
        return buffer_.addAccessor(mapped(indices, [](std::uint32_t each) { return static_cast<std::uint16_t>(each); }),
                                   target);
    }

    /// In sets of four, the heaviest first, since many viewers read only one set.
    void addInfluences(const exchange::ModelMesh& mesh, tinygltf::Primitive& primitive) {
        std::vector<std::vector<exchange::Influence>> influences = mesh.influences;
        std::size_t most = 0;
        for (std::vector<exchange::Influence>& ofVertex : influences) {
            std::ranges::stable_sort(ofVertex, std::greater(), &exchange::Influence::weight);
            most = std::max(most, ofVertex.size());
        }
        for (std::size_t set = 0; 4 * set < most; ++set) {
            std::vector<std::uint16_t> joints;
            std::vector<float> weights;
            for (const std::vector<exchange::Influence>& ofVertex : influences) {
                for (std::size_t i = 4 * set; i < 4 * set + 4; ++i) {
                    const exchange::Influence influence = i < ofVertex.size() ? ofVertex[i] : exchange::Influence();
                    joints.push_back(static_cast<std::uint16_t>(influence.joint));
                    weights.push_back(influence.weight);
                }
            }
            primitive.attributes["JOINTS_" + std::to_string(set)] = buffer_.addAccessor(joints, vertexTarget, 4);
            primitive.attributes["WEIGHTS_" + std::to_string(set)] = buffer_.addAccessor(weights, vertexTarget, 4);
        }
    }

    int meshFor(const exchange::ModelNode& node) {
        const auto [entry, isNew] = meshes_.try_emplace(node.parts);
        if (!isNew) return entry->second;
        const exchange::ModelMesh& first = model_.meshes[node.parts.front().mesh];
        tinygltf::Mesh mesh;
        mesh.name = first.name;
        mesh.weights.assign(node.morphWeights.begin(), node.morphWeights.end());
        if (const Vec3d origin = first.removedOrigin; origin != Vec3d() && node.joints.empty())
            mesh.extras = objectWith(exchange::hintsKey, valueOfNumbers({origin.x, origin.y, origin.z}));
        if (!first.morphTargets.empty()) {
            const auto nameOf = [](const exchange::MorphTarget& target) { return tinygltf::Value(target.name); };
            mesh.extras = objectWith("targetNames", tinygltf::Value(mapped(first.morphTargets, nameOf)));
        }
        for (const exchange::Part& part : node.parts) {
            for (const tinygltf::Primitive& primitive : primitives_[part.mesh])
                mesh.primitives.emplace_back(primitive).material = static_cast<int>(part.material);
        }
        return entry->second = append(file_.meshes, std::move(mesh));
    }

    int addSkin(const std::vector<exchange::Joint>& joints) {
        tinygltf::Skin skin;
        std::vector<float> matrices;
        for (const exchange::Joint& joint : joints) {
            skin.joints.push_back(static_cast<int>(joint.node));
            for (std::size_t i = 0; i < 4; ++i) {
                const Vec4d& row = joint.inverseBind.rows[i];
                for (const double number : {row.x, row.y, row.z})
                    matrices.push_back(std::abs(number) < 1e37 ? static_cast<float>(number) : 0);
                matrices.push_back(i == 3 ? 1 : 0);
            }
        }
        skin.inverseBindMatrices = buffer_.addAccessor(matrices, 0, 16);
        return append(file_.skins, std::move(skin));
    }

    /// Each keeps its position in the list. One that shears needs a second node above it, which goes at the end.
    void addNodes() {
        file_.nodes.resize(model_.nodes.size());
        file_.defaultScene = 0;
        std::vector<int>& roots = file_.scenes.emplace_back().nodes;
        for (std::size_t i = 0; i < model_.nodes.size(); ++i) {
            const exchange::ModelNode& given = model_.nodes[i];
            tinygltf::Node& node = file_.nodes[i];
            node.name = given.name;
            if (given.userValues) node.extras = extrasOf(*given.userValues, registry_, losses_);
            if (!given.parts.empty()) node.mesh = meshFor(given);
            if (!given.joints.empty()) node.skin = addSkin(given.joints);

            auto outermost = static_cast<int>(i);
            Matrix matrix = given.matrix;
            if (const std::optional<Quat> turn = given.pose ? std::nullopt : exchange::takeOutShear(matrix)) {
                setPose(node, {{}, *turn});
                tinygltf::Node outer;
                outer.children = {outermost};
                outermost = append(file_.nodes, std::move(outer));
            }
            setPose(file_.nodes[static_cast<std::size_t>(outermost)], given.pose.value_or(exchange::poseOf(matrix)));
            (i == 0 ? roots : file_.nodes[given.parent].children).push_back(outermost);
        }
    }

    void addAnimation(const exchange::Clip& clip) {
        tinygltf::Animation& animation = file_.animations.emplace_back();
        animation.name = clip.name;
        if (clip.isPath) animation.extras = objectWith(exchange::hintsKey, tinygltf::Value(std::string("path")));
        for (const exchange::Track& track : clip.tracks) {
            const auto [times, isNew] = times_.try_emplace(track.times);
            if (isNew) times->second = buffer_.withRange(buffer_.addAccessor(track.times));
            tinygltf::AnimationSampler sampler;
            sampler.input = times->second;
            sampler.output = buffer_.addAccessor(
                track.values, 0, track.property == exchange::Track::Property::MorphWeights ? 1 : track.width());
            sampler.interpolation = track.isStepped ? "STEP" : "LINEAR";
            tinygltf::AnimationChannel& channel = animation.channels.emplace_back();
            channel.sampler = append(animation.samplers, std::move(sampler));
            channel.target_node = static_cast<int>(track.node);
            channel.target_path = propertyNames.at(static_cast<std::size_t>(track.property));
        }
    }

    exchange::Model& model_;
    bool isBinary_;
    const Registry& registry_;
    Losses& losses_;
    tinygltf::Model file_;
    GltfOutput buffer_{file_, isBinary_};
    std::vector<std::vector<tinygltf::Primitive>> primitives_;  ///< By the model's mesh.
    std::map<std::vector<exchange::Part>, int> meshes_;
    std::map<exchange::ModelTexture, int> textures_;
    std::map<std::vector<float>, int> times_;
};

}  // namespace

void writeModel(exchange::Model model, bool isBinary, Destination& destination, const Registry& registry,
                Losses& losses) {
    ModelWriter(model, isBinary, registry, losses).write(destination);
}

}  // namespace osgserial::gltf
