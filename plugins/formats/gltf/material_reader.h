#pragma once

#include <tiny_gltf.h>

#include <map>
#include <tuple>

#include <exchange/hints.h>
#include <exchange/neighbours.h>
#include "accessors.h"

namespace osgserial::gltf {

/// Adds a glTF's materials and pictures to a model, as its meshes ask for them.
class MaterialReader {
public:
    MaterialReader(const tinygltf::Model& file, const ReadOptions& options, BufferReader& buffers,
                   exchange::Model& model, Losses& losses)
        : file_(file), neighbours_(options), buffers_(buffers), model_(model), losses_(losses) {}

    /// The model's material for a primitive with the file's material `position`, or with -1 none. Triangles that need
    /// normals get flat ones.
    std::size_t materialFor(int position, exchange::ModelMesh& mesh);

    /// Once the model has all its nodes.
    void finish();

private:
    struct Entry {
        exchange::ModelMaterial material;
        std::vector<double> scaling;  ///< Its hint.
    };

    Entry read(const tinygltf::Material& given);
    void readBaseColor(const tinygltf::Material& given, exchange::ModelMaterial& material);
    void readMaps(const tinygltf::Material& given, exchange::ModelMaterial& material);
    void readExtensions(const tinygltf::Material& given, exchange::ModelMaterial& material);
    std::optional<exchange::ModelTexture> readTexture(const tinygltf::Value& reference);
    exchange::ModelPicture readPicture(int position);

    const tinygltf::Model& file_;
    exchange::Neighbours neighbours_;
    BufferReader& buffers_;
    exchange::Model& model_;
    Losses& losses_;

    // By their positions in the file.
    std::map<int, Entry> materials_;
    std::map<std::tuple<int, bool, bool>, std::size_t> variants_;
    std::map<int, std::size_t> pictures_;
};

}  // namespace osgserial::gltf
