#include "world_input.h"

#include <osgserial/assets/file_tree.h>
#include <osgserial/assets/survey.h>

namespace osgserial::cli {

Option WorldInput::memoryOption() {
    const auto set = [this](const std::string& text) {
        const std::optional<std::uint64_t> amount = parseAmount(text);
        if (!amount || *amount < 1 << 20)
            refuse("--memory cannot be " + inQuotes(text) + "; give at least 1M, such as 500M or 4G");
        memory = *amount;
    };
    return option("--memory", "AMOUNT", set, "The most that the pages of a paged scene may take (default: 1G)");
}

Document readWorld(const Registry& registry, const SceneInput& reader, const std::string& path,
                   const WarningSink& onWarning, std::shared_ptr<Sources> sources) {
    if (!sources) sources = reader.newSources();
    if (!isFolder(path)) return reader.read(registry, path, onWarning, sources);
    return openScene(registry, path, reader.readOptions(onWarning, sources));
}

std::filesystem::path folderOfWorld(const std::string& path) {
    return isFolder(path) ? std::filesystem::path(path) : std::filesystem::path(path).parent_path();
}

}  // namespace osgserial::cli
