#pragma once

#include <osgserial/core/format.h>

#include <map>

#include "accessor_data.h"
#include "json_document.h"
#include "meshopt_codec.h"

namespace osgserial::gltf {

/// Gathers a glTF's JSON and its one buffer, with the views and accessors, and then writes the file.
class GltfOutput {
public:
    /// Positions and times must state their range.
    enum class Range { Omitted, Stated };

    /// How an accessor's elements are stored. With meshopt, accessors that agree in all of it share a view.
    struct Storage {
        int target = 0;
        MeshoptFormat format;    ///< Without meshopt, only its stride counts.
        std::string group = {};  ///< Keeps apart what would compress badly together.
        auto operator<=>(const Storage&) const = default;
    };

    GltfOutput(bool isBinary, bool usesMeshopt) : json(!isBinary), usesMeshopt_(usesMeshopt) {}

    /// The bytes are stored as they are.
    int addView(ByteView bytes);

    /// For what is no part of a mesh. `width` counts the floats in an element.
    int addAccessor(const std::vector<float>& numbers, std::size_t width, Range range = Range::Omitted);
    /// `accessor` has all but the place of its elements.
    int addAccessor(Json accessor, ByteView elements, const Storage& storage);

    void writeGlb(ByteSink& sink);
    /// The buffer goes in a side file, or if there can be none in the text.
    void writeGltf(Destination& destination);

    JsonDocument json;

private:
    struct View {
        std::size_t offset = 0;
        std::size_t size = 0;
        int target = 0;
        std::size_t stride = 0;
        const MeshoptFormat* format = nullptr;  ///< Null unless it is compressed.
        std::size_t decompressedSize = 0;
    };

    /// The elements of a view that is still to be compressed.
    struct Stream {
        std::size_t view = 0;
        Bytes elements;
    };

    void store(View& view, ByteView bytes);
    void compress(Stream& stream);
    /// Returns the size of the buffer that compressed views stand for.
    std::size_t finishViews();
    std::string finishJson(std::size_t bufferSize, const std::string& uri, std::size_t decompressedSize);

    bool usesMeshopt_;
    Bytes buffer_;
    std::vector<View> views_;
    std::map<Storage, Stream> streams_;
};

/// An accessor without a place in a buffer.
Json describeAccessor(const AccessorView& values, GltfOutput::Range range = GltfOutput::Range::Omitted);

}  // namespace osgserial::gltf
