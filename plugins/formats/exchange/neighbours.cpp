#include <exchange/neighbours.h>
#include <osgserial/assets/image_files.h>
#include <osgserial/core/file_names.h>

#include <algorithm>

namespace osgserial::exchange {
namespace fs = std::filesystem;
namespace {

std::string addUnderPlainName(Destination& destination, const std::string& name, Bytes content) {
    std::string plain = safeFileName(name);
    std::ranges::replace_if(
        plain, [](char each) { return each == ' ' || each == '#'; }, '_');
    return addSideFile(destination.sideFiles, destination.path.parent_path(), plain, std::move(content),
                       destination.namesByContent)
        .string();
}

}  // namespace

Neighbours::Neighbours(const std::optional<fs::path>& folder, bool allowOutside, std::shared_ptr<Sources> sources)
    : finder_(folder ? FileFinder::forSceneIn(*folder, std::move(sources)) : FileFinder({}, std::move(sources))),
      allowOutside_(allowOutside) {}

Bytes Neighbours::readOrReport(std::string_view name, const std::string& kind, Losses& losses) const {
    try {
        Bytes content = finder_.read(name, allowOutside_).value_or(Bytes());
        if (content.empty()) losses.add(kind + " whose file is missing", 1, name);
        return content;
    } catch (const Error& error) {
        if (isAboutSecret(error)) throw;
        const bool isOutside = error.code() == ErrorCode::NotAllowed;
        losses.add(kind + (isOutside ? " that need --allow-outside" : " whose file cannot be read"), 1, name);
        return {};
    }
}

std::string addNeighbour(Destination& destination, std::string_view ending, Bytes content) {
    return addUnderPlainName(destination, destination.path.stem().string() + std::string(ending), std::move(content));
}

// With the output's name in front, the tiles of a folder never compete for a name.
std::string addNeighbour(Destination& destination, ModelPicture& picture) {
    const std::string owner = destination.path.stem().string();
    std::string name = picture.name.empty() ? "texture" : fs::path(safeFileName(picture.name)).stem().string();
    if (!name.starts_with(owner)) name = owner + "_" + name;
    name += "." + std::string(fileExtensionOf(imageFormatOf(picture.file).value()));
    return addUnderPlainName(destination, name, std::move(picture.file));
}

}  // namespace osgserial::exchange
