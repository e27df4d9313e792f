#pragma once

#include <osgserial/core/format.h>
#include <osgserial/core/numbers.h>
#include <tiny_gltf.h>

#include "json_list.h"

namespace osgserial::gltf {

/// Gathers a glTF's one buffer, with its views and accessors, and its materials, and then writes the file.
class GltfOutput {
public:
    GltfOutput(tinygltf::Model& file, bool isBinary) : file_(file), isIndented_(!isBinary) {}

    int addMaterial(tinygltf::Material material) { return materials_.add(std::move(material)); }
    int addView(ByteView bytes, int target = 0);

    /// `width` counts the numbers in an element, which may be several values.
    template <Numeric T>
    int addAccessor(const std::vector<T>& values, int target = 0, std::size_t width = NumbersOf<T>::count) {
        const ByteView bytes(reinterpret_cast<const std::uint8_t*>(values.data()), values.size() * sizeof(T));
        return addAccessor(bytes, NumbersOf<T>::type, width, target);
    }

    /// For the accessor of floats that was added last. Positions and times must state their range.
    int withRange(int accessor);

    void writeGlb(ByteSink& sink);
    /// The buffer goes in a side file, or if there can be none in the text.
    void writeGltf(Destination& destination);

private:
    int addAccessor(ByteView bytes, NumberType type, std::size_t width, int target);
    std::string json(const std::string& bufferUri);

    tinygltf::Model& file_;
    bool isIndented_;
    Bytes buffer_;
    JsonList<tinygltf::BufferView> views_{&tinygltf::Model::bufferViews, isIndented_};
    JsonList<tinygltf::Accessor> accessors_{&tinygltf::Model::accessors, isIndented_};
    JsonList<tinygltf::Material> materials_{&tinygltf::Model::materials, isIndented_};
};

/// Adds to one of a glTF's lists, and returns the position.
template <class T>
int append(std::vector<T>& list, T item) {
    list.push_back(std::move(item));
    return static_cast<int>(list.size() - 1);
}

/// A file name with all but its plainest characters escaped.
std::string uriOf(std::string_view name);

}  // namespace osgserial::gltf
