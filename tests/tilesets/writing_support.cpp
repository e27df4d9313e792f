#include "writing_support.h"

#include <osgserial/math/boxes.h>
#include <osgserial/meaning/primitives.h>
#include <osgserial/spatial/shown.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

namespace osgserial::test::writing {
namespace fs = std::filesystem;
namespace {

struct WrittenTile {
    BoundingBoxd box;
    double error = 0;
    bool adds = false;
    fs::path content = {};
    std::vector<WrittenTile> children = {};
};

WrittenTile tilesetAt(const fs::path& file);

WrittenTile tileOf(const nlohmann::json& entry, const fs::path& folder) {
    const auto box = entry.at("boundingVolume").at("box").get<std::vector<double>>();
    const Vec3d middle{box.at(0), box.at(1), box.at(2)}, half{box.at(3), box.at(7), box.at(11)};
    WrittenTile tile{{middle - half, middle + half}, entry.at("geometricError"), entry.value("refine", "") == "ADD"};
    if (entry.contains("content")) tile.content = folder / entry.at("content").at("uri").get<std::string>();
    for (const auto& child : entry.value("children", nlohmann::json::array()))
        tile.children.push_back(tileOf(child, folder));
    if (tile.content.extension() != ".json") return tile;
    WrittenTile external = tilesetAt(tile.content);
    CHECK((tile.children.empty() && external.box == tile.box && external.error == tile.error));
    return external;
}

WrittenTile tilesetAt(const fs::path& file) {
    const auto tileset = nlohmann::json::parse(readFile(file));
    CHECK(tileset.at("geometricError").get<double>() >= tileset.at("root").at("geometricError").get<double>());
    return tileOf(tileset.at("root"), file.parent_path());
}

Document sceneIn(const fs::path& content) {
    constexpr std::size_t b3dmHeader = 48;
    const Bytes file = readFile(content);
    return readDocument(standardRegistry(), ByteView(file).subspan(content.extension() == ".b3dm" ? b3dmHeader : 0));
}

std::string outlineOf(const WrittenTile& tile, bool isBelowContent) {
    std::string own, below;
    BoundingBoxd needed;
    if (!tile.content.empty()) {
        const std::vector<Vec3d> vertices = verticesOf(sceneIn(tile.content));
        needed = boxAround(vertices);
        std::set<long> numbers;
        for (const Vec3d& vertex : vertices) {
            if (vertex.y > 0.2) numbers.insert(std::lround(vertex.x));
        }
        for (const long number : numbers) own += (own.empty() ? "" : "+") + std::to_string(number);
    }
    for (const WrittenTile& child : tile.children) {
        CHECK(child.error <= tile.error);
        enclose(needed, child.box);
        below += (below.empty() ? "" : " ") + outlineOf(child, isBelowContent || !tile.content.empty());
    }
    CHECK(boxAround(needed, tile.box) == tile.box);
    CHECK(lengthOf(needed.minimum - tile.box.minimum) + lengthOf(needed.maximum - tile.box.maximum) < 0.05);
    CHECK(tile.children.empty() == (tile.error == 0));
    CHECK((!tile.content.empty() || tile.adds || !isBelowContent));
    if (below.empty() || (tile.content.empty() && !tile.adds)) return own + below;
    return own + ":" + std::to_string(std::lround(tile.error)) + (tile.adds ? "[" + below + "]" : "(" + below + ")");
}

}  // namespace

Ref<Node> mesh(int number) {
    const auto x = static_cast<float>(number);
    const auto geometry = make<Geometry>();
    geometry->vertexArray = make<Vec3Array>(std::vector<Vec3f>{{x, 0, 0}, {x + 1, 0, 0}, {x, 1, 0}});
    geometry->primitiveSets = {
        make<DrawElementsUInt>(PrimitiveSet::Mode::Triangles, std::vector<std::uint32_t>{0, 1, 2})};
    const auto geode = make<Geode>();
    geode->drawables = {geometry};
    return geode;
}

Ref<Group> groupOf(std::vector<Ref<Node>> children) {
    auto group = make<Group>();
    group->children = std::move(children);
    return group;
}

Ref<PagedLOD> paged(const Ref<Node>& coarse, const std::vector<std::string>& files, float pixels) {
    auto lod = make<PagedLOD>();
    lod->rangeMode = LOD::RangeMode::PixelSizeOnScreen;
    lod->userBound = {{}, 100};
    if (coarse) {
        lod->children = {coarse};
        lod->fileNames = {""};
        lod->ranges = {{0, pixels}};
    }
    lod->fileNames.insert(lod->fileNames.end(), files.begin(), files.end());
    lod->ranges.resize(lod->fileNames.size(), {pixels, 1e30F});
    lod->priorities.resize(lod->fileNames.size());
    return lod;
}

Job::Job() {
    write("in/metadata.xml", "<ModelMetadata><SRS>ENU:47,8</SRS><SRSOrigin>0,0,0</SRSOrigin></ModelMetadata>");
}

void Job::put(const std::string& name, const Ref<Node>& scene) const {
    write("in/" + name, save(documentOf(scene), "osgb"));
}

FolderReport Job::convert(ConvertOptions options, const FolderOptions& folder, const std::string& output) const {
    options.write.format = "3dtiles";
    return convertFolder(standardRegistry(), path() / "in", path() / output, options, folder);
}

std::string Job::outline(const std::string& output) const {
    return outlineOf(tilesetAt(path() / output / "tileset.json"), false);
}

std::vector<Document> Job::contents(bool onlyLeaves, const std::string& output) const {
    std::vector<Document> scenes;
    for (std::vector waiting{tilesetAt(path() / output / "tileset.json")}; !waiting.empty();) {
        const WrittenTile tile = std::move(waiting.back());
        waiting.pop_back();
        if (!tile.content.empty() && (!onlyLeaves || tile.children.empty())) scenes.push_back(sceneIn(tile.content));
        waiting.insert(waiting.end(), tile.children.begin(), tile.children.end());
    }
    return scenes;
}

std::map<std::string, std::string> Job::bytesIn(const std::string& output) const {
    std::map<std::string, std::string> bytes;
    for (const std::string& name : files()) {
        if (name.starts_with(output + "/")) bytes[name.substr(output.size() + 1)] = read(name);
    }
    return bytes;
}

std::vector<Vec3d> verticesOf(const Document& scene) {
    std::vector<Vec3d> vertices;
    forEachShown(scene.root, {}, [&](const Shown& item) {
        const VertexPositions positions(item.geometry);
        for (std::size_t i = 0; i < positions.size(); ++i)
            vertices.push_back(
                transformPoint(positions.find(static_cast<std::int64_t>(i)).value_or(Vec3d()), item.toWorld));
    });
    return vertices;
}

}  // namespace osgserial::test::writing
