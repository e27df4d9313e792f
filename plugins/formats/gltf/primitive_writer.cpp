#include "primitive_writer.h"

#include <tiny_gltf.h>

#include <algorithm>
#include <functional>

#include <exchange/hints.h>
#include "conventions.h"
#include "draco_codec.h"
#include "mesh_attributes.h"

namespace osgserial::gltf {
namespace {

constexpr const char* quantizationExtension = "KHR_mesh_quantization";

void addLostBits(std::span<const Vec2f> texCoords, Json& primitive, GltfOutput& output) {
    const Bytes bits = exchange::mapped(texCoords, [](const Vec2f& each) {
        const double lost = each.y - (1.0 - (1 - each.y));
        return static_cast<std::uint8_t>(std::lround(std::clamp(lost / lostBitsUnit, -128.0, 127.0)));
    });
    if (std::ranges::any_of(bits, std::identity())) primitive["extras"][exchange::hintsKey] = output.addView(bits);
}

Json describeAttribute(const VertexAttribute& attribute) {
    return describeAccessor(attribute.data.view(),
                            attribute.name == "POSITION" ? GltfOutput::Range::Stated : GltfOutput::Range::Omitted);
}

/// The largest index of a type means a restart, which glTF does not allow.
NumberType indexTypeFor(std::size_t vertexCount) {
    return vertexCount > UINT16_MAX ? NumberType::UInt32 : NumberType::UInt16;
}

Bytes withStride(const AccessorView& values, std::size_t stride) {
    Bytes padded(values.count * stride);
    for (std::size_t i = 0; i < values.count; ++i) std::ranges::copy(values.bytesOf(i), &padded[i * stride]);
    return padded;
}

}  // namespace

PrimitiveWriter::PrimitiveWriter(exchange::Model& model, const Registry& registry, const WriteOptions& options,
                                 GltfOutput& output, Losses& losses)
    : model_(model), compression_(options.meshCompression), output_(output), losses_(losses) {
    if (compression_ != MeshCompression::None) plans_ = prepareForCompression(model, registry, options);
}

int PrimitiveWriter::addAttribute(const VertexAttribute& attribute) {
    const AccessorData& data = attribute.data;
    Json accessor = describeAttribute(attribute);
    GltfOutput::Storage storage{TINYGLTF_TARGET_ARRAY_BUFFER,
                                {(data.type.size() + 3) / 4 * 4},
                                attribute.morphTarget ? "morph " + attribute.name : attribute.name};
    if (data.type.number != NumberType::Float && (attribute.name == "POSITION" || isDirection(attribute)))
        output_.json.useExtension(quantizationExtension, true);
    if (data.type.number == NumberType::Int8 && isDirection(attribute)) {
        storage.format.filter = "OCTAHEDRAL";
        if (attribute.name == "NORMAL") accessor["type"] = "VEC3";
    } else if (compression_ == MeshCompression::Meshopt && attribute.step > 0) {
        if (const std::optional<Bytes> filtered = throughExponentialFilter(data.floats(), attribute.step)) {
            storage.format.filter = "EXPONENTIAL";
            return output_.addAccessor(std::move(accessor), *filtered, storage);
        }
    }
    if (storage.format.stride == data.type.size()) return output_.addAccessor(std::move(accessor), data.bytes, storage);
    return output_.addAccessor(std::move(accessor), withStride(data.view(), storage.format.stride), storage);
}

Json PrimitiveWriter::addAttributes(std::span<const VertexAttribute> attributes) {
    Json primitive = Json::object();
    for (const VertexAttribute& attribute : attributes) {
        Json& owner = attribute.morphTarget ? primitive["targets"][*attribute.morphTarget] : primitive["attributes"];
        owner[attribute.name] = addAttribute(attribute);
    }
    return primitive;
}

void PrimitiveWriter::addIndices(const exchange::Indices& indices, std::size_t vertexCount, int mode, Json& primitive) {
    if (mode != TINYGLTF_MODE_TRIANGLES) primitive["mode"] = mode;
    if (mode == TINYGLTF_MODE_POINTS && indices.size() == vertexCount &&
        std::ranges::adjacent_find(indices, std::greater_equal()) == indices.end())
        return;
    const auto inShort = [](std::uint32_t each) { return static_cast<std::uint16_t>(each); };
    const AccessorData data = indexTypeFor(vertexCount) == NumberType::UInt16
                                  ? AccessorData::of(exchange::mapped(indices, inShort))
                                  : AccessorData::of(indices);
    const MeshoptFormat format{data.type.size(), mode == TINYGLTF_MODE_TRIANGLES ? "TRIANGLES" : "INDICES"};
    primitive["indices"] =
        output_.addAccessor(describeAccessor(data.view()), data.bytes, {TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER, format});
}

// The extension has no place for morph targets. They lie beside it, so the vertices must keep their order.
Json PrimitiveWriter::addDraco(const CompactPrimitive& given, bool keepsOrder) {
    const auto firstOfTargets =
        std::ranges::find_if(given.attributes, [](const auto& each) { return each.morphTarget.has_value(); });
    const std::span own(given.attributes.begin(), firstOfTargets);
    const std::span ofTargets(firstOfTargets, given.attributes.end());
    const EncodedDraco encoded = dracoCodec().encode(own, given.indices, keepsOrder || !ofTargets.empty());

    Json primitive = addAttributes(ofTargets);
    Json extension{{"bufferView", output_.addView(encoded.data)}};
    for (std::size_t id = 0; id < own.size(); ++id) {
        Json accessor = describeAttribute(own[id]);
        accessor["count"] = encoded.vertexCount;
        primitive["attributes"][own[id].name] = output_.json.add("accessors", accessor);
        extension["attributes"][own[id].name] = id;
    }
    primitive["indices"] =
        output_.json.add("accessors", describeAccessor({{indexTypeFor(encoded.vertexCount)}, encoded.indexCount}));
    primitive["extensions"][dracoExtension] = std::move(extension);
    output_.json.useExtension(dracoExtension, true);
    return primitive;
}

Json PrimitiveWriter::add(std::size_t position) {
    const exchange::ModelMesh& mesh = model_.meshes[position];
    std::vector<VertexAttribute> attributes = attributesOf(mesh, losses_);
    Json plain;
    if (plans_.empty()) {
        plain = addAttributes(attributes);
        addLostBits(mesh.texCoords(), plain, output_);
    } else {
        quantizeAttributes(attributes, plans_[position], compression_);
    }

    Json primitives = Json::array();
    for (const auto& [mode, indices] : {std::pair(TINYGLTF_MODE_TRIANGLES, &mesh.triangles),
                                        {TINYGLTF_MODE_LINE, &mesh.lines},
                                        {TINYGLTF_MODE_POINTS, &mesh.points}}) {
        if (indices->empty()) continue;
        if (plans_.empty()) {
            addIndices(*indices, mesh.positions.size(), mode, primitives.emplace_back(plain));
            continue;
        }
        const bool keepsOrder = plans_[position].keepsOrder;
        const CompactPrimitive compact = compactPrimitive(attributes, mesh.positions, *indices, mode, keepsOrder);
        if (compression_ == MeshCompression::Draco && mode == TINYGLTF_MODE_TRIANGLES) {
            primitives.push_back(addDraco(compact, keepsOrder));
        } else {
            addIndices(compact.indices, compact.attributes.front().data.count(), mode,
                       primitives.emplace_back(addAttributes(compact.attributes)));
        }
    }
    return primitives;
}

}  // namespace osgserial::gltf
