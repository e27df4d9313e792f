#include "earlier_files.h"

#include <algorithm>
#include <functional>

namespace osgserial::tiling {
namespace fs = std::filesystem;
namespace {

/// Also removes the folders that this empties. `kept` has the portableHash() of each name that stays.
void removeOthersIn(const Site& site, const fs::path& folder, const std::function<bool(std::string_view)>& isOurName,
                    std::vector<std::uint64_t> kept, FolderReport& report) {
    std::ranges::sort(kept);
    walkTree(folder, [&](const TreeEntry& file) {
        if (file.kind != TreeEntry::Kind::File || file.isLinked || !isOurName(file.name)) return;
        if (std::ranges::binary_search(kept, portableHash(file.name))) return;
        std::error_code error;
        fs::remove(folder / file.name, error);
        if (error) {
            const Diagnostic problem{"it is from an earlier run, and cannot be removed: " + error.message(),
                                     folder / file.name};
            return addFailure(site, {file.name, {ErrorCode::Io, problem}}, report);
        }
        fs::path above = fs::path(file.name).parent_path();
        while (!above.empty() && fs::remove(folder / above, error)) above = above.parent_path();
    });
}

}  // namespace

void removeEarlierFiles(const Site& site, const SourceFiles& roots, std::vector<std::uint64_t> outputs,
                        FolderReport& report) {
    const fs::path& top = site.request.output;
    removeOthersIn(site, top / tilesetContentFolder, TilesetOutput::isOwnUri, std::move(outputs), report);
    std::vector<std::uint64_t> records;
    for (const auto& root : roots) records.push_back(portableHash(digitsOf(root->id)));
    removeOthersIn(site, top / tilesetRecordFolder, isDigitsOfHash, std::move(records), report);
}

}  // namespace osgserial::tiling
