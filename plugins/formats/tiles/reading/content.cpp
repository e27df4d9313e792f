#include "reading/content.h"

#include <osgserial/core/format.h>
#include <osgserial/core/registry.h>
#include <osgserial/math/matrices.h>
#include <osgserial/spatial/vectors.h>

#include <array>
#include <bit>

#include "reading/json_reading.h"
#include "reading/placing.h"

namespace osgserial::tiles {
namespace {

Vec3d vectorIn(const nlohmann::json& object, const std::string& name) {
    const std::vector<double> n = numbersIn(object, name, 3);
    return {n[0], n[1], n[2]};
}

/// Tables are padded with spaces, and by some programs with zeros.
ByteView withoutPadding(ByteView table) {
    return table.first(asText(table).find_last_not_of(std::string_view(" \0", 2)) + 1);
}

Vec3d centreInFeatureTable(ByteView text, ByteView binary) {
    if (text.empty()) return {};
    const nlohmann::json table = parseJsonObject(text);
    const nlohmann::json& centre = memberOf(table, "RTC_CENTER");
    if (!centre.is_object()) return centre.is_null() ? Vec3d() : vectorIn(table, "RTC_CENTER");
    const ByteView floats = partOf(binary, countIn(centre, "byteOffset"), 12, "RTC_CENTER");
    const auto at = [&](std::size_t offset) {
        return std::bit_cast<float>(static_cast<std::uint32_t>(wordOf(floats, offset)));
    };
    return inDoubles(Vec3f{at(0), at(4), at(8)});
}

Vec3d centreInGltf(ByteView file) {
    const ByteView text = asText(file).starts_with("glTF") ? partOf(file, 20, wordOf(file, 12), "the JSON") : file;
    if (asText(text).find("CESIUM_RTC") == std::string_view::npos) return {};
    const nlohmann::json model = parseJsonObject(text);
    const nlohmann::json& extension = memberOf(memberOf(model, "extensions"), "CESIUM_RTC");
    return extension.is_null() ? Vec3d() : vectorIn(extension, "center");
}

class ContentReader {
public:
    ContentReader(UpAxis upAxis, const Registry& registry, const ReadOptions& options)
        : upAxis_(upAxis), registry_(registry), options_(options) {
        options_.keepsAxes = upAxis != UpAxis::Y;
    }

    Ref<Node> read(ByteView file, const Matrix& toScene, unsigned depth) {
        const std::string_view magic = asText(file).substr(0, 4);
        if (magic == "b3dm") return readBatchedModel(file, toScene);
        if (magic == "cmpt") return readComposite(file, toScene, depth);
        if (magic == "pnts") throw Error(ErrorCode::Unsupported, "point clouds (pnts) cannot be read");
        if (magic == "i3dm") throw Error(ErrorCode::Unsupported, "instanced models (i3dm) cannot be read");
        return readGltf(file, toScene);
    }

    Losses losses;

private:
    Ref<Node> readGltf(ByteView file, Matrix toScene) const {
        const auto& format = dynamic_cast<const FileFormat&>(*registry_.findFormat("gltf"));
        if (!asText(file).starts_with("glTF") && !format.recognises(file))
            throw Error(ErrorCode::UnknownFormat,
                        "this is no glTF, b3dm or cmpt: it starts with " + inQuotes(asText(file).substr(0, 16)));
        const Ref<Node> model = as<Node>(format.read(file, registry_, options_).root);
        if (upAxis_ == UpAxis::Y) return placedModel(model, toScene);

        // The reader of glTF has added CESIUM_RTC as for a model with Y up.
        const Vec3d centre = centreInGltf(file);
        toScene = Matrix::translation(centre) * toScene;
        if (upAxis_ == UpAxis::X)
            toScene = Matrix{{{{0, 0, 1, 0}, {0, 1, 0, 0}, {-1, 0, 0, 0}, {0, 0, 0, 1}}}} * toScene;
        return placedModel(model, Matrix::translation({-centre.x, -centre.z, centre.y}) * toScene);
    }

    Ref<Node> readBatchedModel(ByteView file, const Matrix& toScene) {
        partOf(file, 0, wordOf(file, 8), "the b3dm");
        // The two headers from before 1.0 are shorter, so that text lies where a length would: `"` or more.
        constexpr std::uint64_t text = 0x22000000;
        std::uint64_t offset = 28;
        std::array sizes{wordOf(file, 12), wordOf(file, 16), wordOf(file, 20), wordOf(file, 24)};
        if (sizes[2] >= text) {
            offset = 20;
            sizes = {0, 0, sizes[1], 0};
        } else if (sizes[3] >= text) {
            offset = 24;
            sizes = {0, 0, sizes[0], sizes[1]};
        }
        std::array<ByteView, 4> tables;
        for (std::size_t i = 0; i < tables.size(); offset += sizes[i++])
            tables[i] = partOf(file, offset, sizes[i], i < 2 ? "the feature table" : "the batch table");
        losses.add("batch tables", withoutPadding(tables[2]).size() > std::string_view("{}").size());
        const Vec3d centre = centreInFeatureTable(withoutPadding(tables[0]), tables[1]);
        if (!isFinite(centre)) throw Error(ErrorCode::Malformed, "RTC_CENTER is no point");
        return readGltf(file.subspan(offset), Matrix::translation(centre) * toScene);
    }

    Ref<Node> readComposite(ByteView file, const Matrix& toScene, unsigned depth) {
        constexpr unsigned deepest = 16;
        if (depth == deepest) throw Error(ErrorCode::Malformed, "composites lie more than 16 deep");
        const auto group = make<Group>();
        for (std::uint64_t offset = 16, left = wordOf(file, 12); left > 0; --left) {
            const ByteView part = partOf(file, offset, wordOf(file, offset + 8), "a part of the composite");
            group->children.push_back(read(part, toScene, depth + 1));
            offset += part.size();
        }
        return group;
    }

    const UpAxis upAxis_;
    const Registry& registry_;
    ReadOptions options_;
};

}  // namespace

Ref<Node> readContent(ByteView file, UpAxis upAxis, const Matrix& toScene, const Registry& registry,
                      const ReadOptions& options) {
    ContentReader reader(upAxis, registry, options);
    Ref<Node> content = reader.read(file, toScene, 0);
    reader.losses.report(options);
    return content;
}

}  // namespace osgserial::tiles
