#include "instancing.h"

#include "json_values.h"

namespace osgserial::gltf {

std::vector<Matrix> instancesOf(const tinygltf::Node& node, int position, BufferReader& buffers, Losses& losses) {
    const tinygltf::Value& attributes = memberOf(extensionIn(node.extensions, instancingExtension), "attributes");
    std::vector<exchange::Pose> poses;
    for (const std::string& name : attributes.Keys()) {
        const bool isKnown = name == "TRANSLATION" || name == "ROTATION" || name == "SCALE";
        if (!isKnown || node.skin >= 0) {
            losses.add("attributes of instances", 1, name);
            continue;
        }
        const tinygltf::Value& accessor = attributes.Get(name);
        const Elements& values =
            buffers.elements(accessor.IsNumber() ? accessor.GetNumberAsInt() : -1, name == "ROTATION" ? 4 : 3);
        if (poses.empty()) {
            buffers.allow(values.count, sizeof(exchange::ModelNode), "nodes", position);
            poses.resize(values.count);
        }
        if (values.count != poses.size()) failOn("nodes", position, "the attributes of its instances differ in count");
        for (std::size_t i = 0; i < poses.size(); ++i) {
            const Vec3d vector{values.at(i, 0), values.at(i, 1), values.at(i, 2)};
            if (name == "ROTATION") {
                poses[i].rotation = {vector.x, vector.y, vector.z, values.at(i, 3)};
            } else {
                (name == "SCALE" ? poses[i].scale : poses[i].translation) = vector;
            }
        }
    }
    return exchange::mapped(poses, exchange::matrixOf);
}

}  // namespace osgserial::gltf
