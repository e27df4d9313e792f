#include "placed_tiles.h"

#include <draco/compression/decode.h>
#include <meshoptimizer.h>
#include <osgserial/core/files.h>
#include <osgserial/math/matrices.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <nlohmann/json.hpp>

#include "support/catch.h"

namespace osgserial::test {
namespace {

Matrix matrixOfColumns(const std::vector<double>& numbers) {
    REQUIRE(numbers.size() == 16);
    Matrix matrix;
    for (std::size_t i = 0; i < 4; ++i)
        matrix.rows[i] = {numbers[4 * i], numbers[4 * i + 1], numbers[4 * i + 2], numbers[4 * i + 3]};
    return matrix;
}

Matrix moveBy(const std::vector<double>& offset) {
    return matrixOfColumns({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, offset.at(0), offset.at(1), offset.at(2), 1});
}

template <class Number>
Number numberAt(ByteView bytes, std::size_t offset) {
    if (offset + sizeof(Number) > bytes.size()) FAIL("a number lies outside its buffer");
    Number number{};
    std::memcpy(&number, bytes.data() + offset, sizeof number);
    return number;
}

class GlbVertices {
public:
    GlbVertices(ByteView file, const Matrix& toEarth, PlacedTile& tile) : tile_(tile) {
        REQUIRE(asText(file).starts_with("glTF"));
        const std::size_t jsonSize = numberAt<std::uint32_t>(file, 12);
        gltf_ = nlohmann::json::parse(asText(file.subspan(20, jsonSize)));
        buffer_ = file.subspan(std::min(28 + jsonSize, file.size()));
        const Matrix yUpToZUp = matrixOfColumns({1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1});
        for (const auto& node : element("scenes", gltf_.at("scene")).at("nodes"))
            addNode(element("nodes", node), yUpToZUp * toEarth);
    }

private:
    const nlohmann::json& element(const char* list, const nlohmann::json& index) const {
        return gltf_.at(list).at(index.get<std::size_t>());
    }

    ByteView bytesOf(const nlohmann::json& range) const {
        return buffer_.subspan(range.value("byteOffset", 0UL), range.at("byteLength").get<std::size_t>());
    }

    static Matrix matrixOf(const nlohmann::json& node) {
        if (node.contains("matrix")) return matrixOfColumns(node["matrix"]);
        const auto scale = node.value("scale", std::vector<double>{1, 1, 1});
        const auto turn = node.value("rotation", std::vector<double>{0, 0, 0, 1});
        return scalingMatrix({scale[0], scale[1], scale[2]}) * rotationMatrix({turn[0], turn[1], turn[2], turn[3]}) *
               moveBy(node.value("translation", std::vector<double>{0, 0, 0}));
    }

    void addNode(const nlohmann::json& node, const Matrix& above) {
        const Matrix toEarth = matrixOf(node) * above;
        for (const auto& child : node.value("children", nlohmann::json::array()))
            addNode(element("nodes", child), toEarth);
        if (!node.contains("mesh")) return;
        for (const auto& primitive : element("meshes", node["mesh"]).at("primitives")) {
            REQUIRE(primitive.value("mode", 4) == 4);
            tile_.triangles += element("accessors", primitive.at("indices")).at("count").get<std::size_t>() / 3;
            const std::vector<Vec3d> points =
                primitive.contains("extensions")
                    ? dracoPositions(primitive["extensions"].at("KHR_draco_mesh_compression"))
                    : positions(element("accessors", primitive.at("attributes").at("POSITION")));
            for (const Vec3d& point : points) tile_.vertices.push_back(transformPoint(point, toEarth));
        }
    }

    std::vector<Vec3d> dracoPositions(const nlohmann::json& extension) const {
        const std::string_view packed = asText(bytesOf(element("bufferViews", extension.at("bufferView"))));
        draco::DecoderBuffer buffer;
        buffer.Init(packed.data(), packed.size());
        const auto mesh = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        REQUIRE(mesh.ok());
        const auto* attribute = mesh.value()->GetAttributeByUniqueId(extension.at("attributes").at("POSITION"));
        std::vector<Vec3d> points;
        for (draco::PointIndex i(0); i < mesh.value()->num_points(); ++i) {
            std::array<double, 3> point{};
            attribute->ConvertValue(attribute->mapped_index(i), 3, point.data());
            points.push_back({point[0], point[1], point[2]});
        }
        return points;
    }

    Bytes contentOf(const nlohmann::json& view) const {
        if (!view.contains("extensions")) return {bytesOf(view).begin(), bytesOf(view).end()};
        const nlohmann::json& packed = view["extensions"].at("EXT_meshopt_compression");
        const std::size_t count = packed.at("count"), stride = packed.at("byteStride");
        const ByteView source = bytesOf(packed);
        Bytes bytes(count * stride);
        REQUIRE(meshopt_decodeVertexBuffer(bytes.data(), count, stride, source.data(), source.size()) == 0);
        if (packed.value("filter", "NONE") == "EXPONENTIAL") meshopt_decodeFilterExp(bytes.data(), count, stride);
        return bytes;
    }

    std::vector<Vec3d> positions(const nlohmann::json& accessor) const {
        constexpr int floats = 5126, unsignedShorts = 5123;
        const int type = accessor.at("componentType");
        REQUIRE((type == floats || (type == unsignedShorts && !accessor.value("normalized", false))));
        const nlohmann::json& view = element("bufferViews", accessor.at("bufferView"));
        const Bytes bytes = contentOf(view);
        const std::size_t size = type == floats ? 4 : 2, stride = view.value("byteStride", 3 * size);
        const auto number = [&](std::size_t at) -> double {
            return type == floats ? numberAt<float>(bytes, at) : static_cast<float>(numberAt<std::uint16_t>(bytes, at));
        };
        std::vector<Vec3d> points(accessor.at("count").get<std::size_t>());
        std::size_t at = accessor.value("byteOffset", 0UL);
        for (Vec3d& point : points) {
            point = {number(at), number(at + size), number(at + 2 * size)};
            at += stride;
        }
        return points;
    }

    PlacedTile& tile_;
    nlohmann::json gltf_;
    ByteView buffer_;
};

void placeContent(ByteView file, Matrix toEarth, PlacedTile& tile) {
    if (asText(file).starts_with("b3dm")) {
        const auto table = nlohmann::json::parse(asText(file.subspan(28, numberAt<std::uint32_t>(file, 12))));
        if (table.contains("RTC_CENTER")) toEarth = moveBy(table["RTC_CENTER"]) * toEarth;
        std::size_t start = 28;
        for (std::size_t length = 12; length < 28; length += 4) start += numberAt<std::uint32_t>(file, length);
        file = file.subspan(start);
    }
    const GlbVertices added(file, toEarth, tile);
}

std::string withoutEscapes(std::string uri) {
    for (std::size_t at = uri.find('%'); at != std::string::npos; at = uri.find('%', at + 1))
        uri.replace(at, 3, 1, static_cast<char>(std::stoi(uri.substr(at + 1, 2), nullptr, 16)));
    return uri;
}

PlacedTile placeRootOf(const std::filesystem::path& file, const Matrix& above);

PlacedTile placeTile(const nlohmann::json& json, const std::filesystem::path& folder, const Matrix& above) {
    const Matrix toEarth = json.contains("transform") ? matrixOfColumns(json["transform"]) * above : above;
    const std::vector<double> box = json.at("boundingVolume").at("box");
    PlacedTile tile;
    for (std::size_t i = 0; i < 3; ++i) tile.box.rows[i] = {box.at(3 * i + 3), box.at(3 * i + 4), box.at(3 * i + 5), 0};
    tile.box = tile.box * moveBy(box) * toEarth;
    if (json.contains("content")) {
        tile.content = json["content"].at("uri");
        const std::filesystem::path file = folder / withoutEscapes(tile.content);
        if (file.extension() == ".json") {
            tile.children.push_back(placeRootOf(file, toEarth));
        } else {
            placeContent(readFile(file), toEarth, tile);
        }
    }
    for (const auto& child : json.value("children", nlohmann::json::array()))
        tile.children.push_back(placeTile(child, folder, toEarth));
    return tile;
}

PlacedTile placeRootOf(const std::filesystem::path& file, const Matrix& above) {
    return placeTile(nlohmann::json::parse(readFile(file)).at("root"), file.parent_path(), above);
}

}  // namespace

PlacedTile placeTileset(const std::filesystem::path& file) { return placeRootOf(file, {}); }

}  // namespace osgserial::test
