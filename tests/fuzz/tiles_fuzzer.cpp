// Reads any bytes as a tileset and its first pages, and as each kind of file that a tileset names.

#include <osgserial/assets/references.h>
#include <osgserial/core/file_system.h>
#include <osgserial/osgserial.h>

#include <string>
#include <vector>

namespace osgserial {
namespace {

constexpr std::string_view fixedTileset = R"({"asset": {"version": "1.1", "gltfUpAxis": "Z"}, "root": {
    "boundingVolume": {"sphere": [0, 0, 0, 1]}, "geometricError": 1, "children": [
    {"boundingVolume": {"sphere": [0, 0, 0, 1]}, "content": {"uri": "tile.b3dm"}},
    {"boundingVolume": {"region": [0, 0, 1, 1, 0, 1]}, "implicitTiling": {"subdivisionScheme": "QUADTREE",
     "availableLevels": 4, "subtreeLevels": 2, "subtrees": {"uri": "tree.subtree"}}}]}})";

struct FuzzedFiles final : Resolver {
    std::vector<std::string> names() const override {
        return {"fixed.json", "tileset.json", "tile.b3dm", "tree.subtree"};
    }
    Bytes read(const std::string& name) const override {
        const ByteView file = name == "fixed.json" ? asBytes(fixedTileset) : bytes;
        return {file.begin(), file.end()};
    }

    ByteView bytes;
};

void tryAsTiles(ByteView file) {
    const auto files = std::make_shared<FuzzedFiles>();
    files->bytes = file;
    const ReadOptions options{.limits = {.maxInflatedBytes = 1 << 20, .maxInstances = 10'000}, .resolver = files};
    std::vector<std::string> pages{"tileset.json", "fixed.json"};
    for (std::size_t i = 0; i < pages.size() && i < 24; ++i) {
        try {
            const Document page = readDocument(standardRegistry(), pages[i], options);
            for (const FileReference& reference : fileReferencesOf(standardRegistry(), page.root))
                pages.push_back(reference.fullName());
        } catch (const Error&) {
            // A refusal is a right answer.
        }
    }
}

}  // namespace
}  // namespace osgserial

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    osgserial::tryAsTiles({data, size});
    return 0;
}
