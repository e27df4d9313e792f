#include <draco/compression/expert_encode.h>
#include <draco/compression/mesh/mesh_edgebreaker_decoder.h>
#include <draco/compression/mesh/mesh_sequential_decoder.h>
#include <draco/compression/point_cloud/point_cloud_kd_tree_decoder.h>
#include <draco/compression/point_cloud/point_cloud_sequential_decoder.h>
#include <draco/core/varint_decoding.h>
#include <osgserial/core/error.h>

#include <bit>
#include <charconv>
#include <cmath>
#include <string_view>
#include <unordered_map>

#include "draco_codec.h"

namespace osgserial::gltf {
namespace {

constexpr std::array<std::pair<draco::DataType, NumberType>, 7> dracoTypes{{{draco::DT_INT8, NumberType::Int8},
                                                                            {draco::DT_UINT8, NumberType::UInt8},
                                                                            {draco::DT_INT16, NumberType::Int16},
                                                                            {draco::DT_UINT16, NumberType::UInt16},
                                                                            {draco::DT_INT32, NumberType::Int32},
                                                                            {draco::DT_UINT32, NumberType::UInt32},
                                                                            {draco::DT_FLOAT32, NumberType::Float}}};

/// Draco has no limits of its own. This asks before each of the two stages that allocate what the data claims.
template <class Decoder>
class LimitedDecoder final : public Decoder {
public:
    explicit LimitedDecoder(const DracoCodec::Allow& allow) : allow_(allow) {}

private:
    bool DecodeGeometryData() override {
        if constexpr (std::is_base_of_v<draco::MeshDecoder, Decoder>) {
            // The counts of faces and of vertices come first, in either order.
            draco::DecoderBuffer ahead = *this->buffer();
            std::uint8_t traversal = 0;
            if (std::is_same_v<Decoder, draco::MeshEdgebreakerDecoder> && !ahead.Decode(&traversal)) return false;
            for (int i = 0; i < 2; ++i) {
                std::uint32_t count = 0;
                if (!draco::DecodeVarint(&count, &ahead)) return false;
                allow_(count, 3 * sizeof count);
            }
        }
        return Decoder::DecodeGeometryData();
    }

    bool DecodeAllAttributes() override {
        const draco::PointCloud& points = *this->point_cloud();
        for (int i = 0; i < points.num_attributes(); ++i)
            allow_(points.num_points(), static_cast<std::uint64_t>(points.attribute(i)->byte_stride()));
        return Decoder::DecodeAllAttributes();
    }

    const DracoCodec::Allow& allow_;
};

template <class Decoder>
bool decodeWith(draco::DecoderBuffer buffer, draco::Mesh& mesh, const DracoCodec::Allow& allow) {
    return LimitedDecoder<Decoder>(allow).Decode(draco::DecoderOptions(), &buffer, &mesh).ok();
}

std::optional<AccessorData> dataOf(const draco::PointAttribute& attribute, std::uint32_t count) {
    const auto known =
        std::ranges::find(dracoTypes, attribute.data_type(), [](const auto& each) { return each.first; });
    if (known == dracoTypes.end() || attribute.num_components() == 0) return std::nullopt;
    AccessorData data{{known->second, static_cast<std::size_t>(attribute.num_components())}};
    const std::size_t size = data.type.size();
    if (!attribute.is_mapping_identity() && attribute.indices_map_size() < count) return std::nullopt;
    data.bytes.resize(count * size);
    for (std::uint32_t point = 0; point < count; ++point) {
        const draco::AttributeValueIndex value = attribute.mapped_index(draco::PointIndex(point));
        if (value.value() >= attribute.size()) return std::nullopt;
        std::memcpy(&data.bytes[point * size], attribute.GetAddress(value), size);
    }
    return data;
}

draco::GeometryAttribute::Type kindOf(std::string_view name) {
    using Attribute = draco::GeometryAttribute;
    if (name == "POSITION") return Attribute::POSITION;
    if (name == "NORMAL") return Attribute::NORMAL;
    if (name.starts_with("TEXCOORD_")) return Attribute::TEX_COORD;
    return name.starts_with("COLOR_") ? Attribute::COLOR : Attribute::GENERIC;
}

/// Vertices with equal values share one, which is how Draco sees that a surface goes on across a seam.
std::unique_ptr<draco::PointAttribute> attributeOf(const VertexAttribute& given) {
    const AccessorView values = given.data.view();
    const auto type = std::ranges::find(dracoTypes, values.type.number, [](const auto& each) { return each.second; });
    auto attribute = std::make_unique<draco::PointAttribute>();
    attribute->Init(kindOf(given.name), static_cast<std::int8_t>(values.type.width), type->first,
                    values.type.isNormalized, values.count);
    attribute->buffer()->Write(0, given.data.bytes.data(), given.data.bytes.size());
    attribute->SetExplicitMapping(values.count);
    std::unordered_map<std::string_view, std::uint32_t> firsts(values.count);
    for (std::uint32_t i = 0; i < values.count; ++i) {
        const std::uint32_t first = firsts.try_emplace(asText(values.bytesOf(i)), i).first->second;
        attribute->SetPointMapEntry(draco::PointIndex(i), draco::AttributeValueIndex(first));
    }
    return attribute;
}

/// Draco drops a triangle whose corners share a position, although a skin may pull them apart.
void separateCorners(const draco::Mesh::Face& face, draco::PointAttribute& positions) {
    const auto at = [&](std::size_t corner) { return positions.mapped_index(face[corner]); };
    if (at(0) != at(1) && at(1) != at(2) && at(2) != at(0)) return;
    for (const draco::PointIndex& point : face)
        positions.SetPointMapEntry(point, draco::AttributeValueIndex(point.value()));
}

/// A float in hexadecimal, and without a point, which Draco would read by the locale.
std::string exactText(double number) {
    int exponent = 0;
    const auto mantissa = static_cast<std::uint32_t>(std::ldexp(std::frexp(std::abs(number), &exponent), 24));
    std::array<char, 8> digits{};
    const std::string hex(digits.data(), std::to_chars(digits.begin(), digits.end(), mantissa, 16).ptr);
    return (number < 0 ? "-0x" : "0x") + hex + 'p' + std::to_string(exponent - 24);
}

/// Has Draco quantize to the very grid that the values lie on. If they do not all, it stores their floats.
void useGridOf(const VertexAttribute& attribute, int id, draco::ExpertEncoder& encoder) {
    const std::span<const float> numbers = attribute.data.floats();
    const std::size_t width = attribute.data.type.width;
    std::vector<float> origin(width, HUGE_VALF);
    for (std::size_t i = 0; i < numbers.size(); ++i) origin[i % width] = std::min(origin[i % width], numbers[i]);
    double most = 1;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const double steps = (static_cast<double>(numbers[i]) - origin[i % width]) / attribute.step;
        if (steps != std::floor(steps) || steps >= 0x1p23) return;  // Draco rounds in floats.
        most = std::max(most, steps);
    }
    const auto bits = static_cast<int>(std::bit_width(static_cast<std::uint32_t>(most)));
    std::string originText;
    for (const float each : origin) originText += exactText(each) + ' ';
    // SetAttributeExplicitQuantization() would round these to six decimals.
    draco::Options options;
    options.SetInt("quantization_bits", bits);
    options.SetString("quantization_origin", originText);
    options.SetString("quantization_range", exactText(attribute.step * ((1 << bits) - 1)));
    encoder.options().SetAttributeOptions(id, options);
}

class Draco final : public DracoCodec {
    std::optional<DecodedDraco> decode(ByteView data, const Allow& allow) const override {
        draco::DecoderBuffer buffer;
        buffer.Init(asText(data).data(), data.size());
        draco::DecoderBuffer ahead = buffer;
        draco::DracoHeader header{};
        if (!draco::PointCloudDecoder::DecodeHeader(&ahead, &header).ok() ||
            std::pair<int, int>(header.version_major, header.version_minor) < std::pair(2, 2))
            return std::nullopt;
        const bool isMesh = header.encoder_type == draco::TRIANGULAR_MESH;
        const bool isSequential = header.encoder_method == 0;
        const auto decodeInto =
            isMesh
                ? (isSequential ? decodeWith<draco::MeshSequentialDecoder> : decodeWith<draco::MeshEdgebreakerDecoder>)
                : (isSequential ? decodeWith<draco::PointCloudSequentialDecoder>
                                : decodeWith<draco::PointCloudKdTreeDecoder>);
        draco::Mesh mesh;
        if (!decodeInto(buffer, mesh, allow)) return std::nullopt;

        DecodedDraco decoded;
        for (int i = 0; i < mesh.num_attributes(); ++i) {
            std::optional<AccessorData> values = dataOf(*mesh.attribute(i), mesh.num_points());
            if (!values) return std::nullopt;
            decoded.attributes[mesh.attribute(i)->unique_id()] = std::move(*values);
        }
        std::vector<std::uint32_t> indices;
        indices.reserve(std::size_t{3} * mesh.num_faces());
        for (std::uint32_t face = 0; face < mesh.num_faces(); ++face) {
            for (const draco::PointIndex& point : mesh.face(draco::FaceIndex(face))) indices.push_back(point.value());
        }
        if (isMesh) decoded.triangles = AccessorData::of(indices);
        return decoded;
    }

    EncodedDraco encode(std::span<const VertexAttribute> attributes, std::span<const std::uint32_t> triangles,
                        bool keepsOrder) const override {
        draco::Mesh mesh;
        mesh.set_num_points(static_cast<std::uint32_t>(attributes.front().data.count()));
        for (const VertexAttribute& attribute : attributes) mesh.AddAttribute(attributeOf(attribute));
        draco::PointAttribute& positions =
            *mesh.attribute(mesh.GetNamedAttributeId(draco::GeometryAttribute::POSITION));
        for (std::size_t i = 0; i < triangles.size(); i += 3) {
            using Point = draco::PointIndex;
            const draco::Mesh::Face face{Point(triangles[i]), Point(triangles[i + 1]), Point(triangles[i + 2])};
            separateCorners(face, positions);
            mesh.AddFace(face);
        }

        constexpr int speed = 3;  // That of Draco's own command.
        constexpr int normalBits = 10;
        draco::ExpertEncoder encoder(mesh);
        encoder.SetSpeedOptions(speed, speed);
        encoder.SetEncodingMethod(keepsOrder ? draco::MESH_SEQUENTIAL_ENCODING : draco::MESH_EDGEBREAKER_ENCODING);
        encoder.SetTrackEncodedProperties(true);
        for (int id = 0; const VertexAttribute& attribute : attributes) {
            if (attribute.name == "NORMAL")
                encoder.SetAttributeQuantization(id, normalBits);
            else if (attribute.step > 0)
                useGridOf(attribute, id, encoder);
            ++id;
        }
        draco::EncoderBuffer buffer;
        if (const draco::Status status = encoder.EncodeToBuffer(&buffer); !status.ok())
            throw Error(ErrorCode::Unsupported,
                        "Draco cannot encode a mesh (" + status.error_msg_string() + "); try meshopt");
        const ByteView data = asBytes({buffer.data(), buffer.size()});
        return {{data.begin(), data.end()}, encoder.num_encoded_points(), 3 * encoder.num_encoded_faces()};
    }
};

}  // namespace
}  // namespace osgserial::gltf

OSGSERIAL_MODULE(osgserial::gltf::DracoCodec, osgserial::gltf::Draco)
