#include <osgserial/assets/legacy_statements.h>
#include <osgserial/core/remnant.h>

#include <utility>

namespace osgserial {

void keepAside(Object& holder, std::string statement, Ref<Image> image) {
    Ref<Remnant>& remnant = holder.provenance.remnant;
    if (!remnant) remnant = std::make_shared<Remnant>(Remnant{std::string(legacyDialect), {}});
    const bool isImage = image != nullptr;
    remnant->pieces.push_back({std::move(statement), std::move(image), isImage});
}

Ref<Image> externalImage(std::string fileName) {
    Ref<Image> image = make<Image>();
    image->storage = Image::Storage::External;
    image->fileName = std::move(fileName);
    return image;
}

std::optional<std::string> warningIfMissing(const Image& image, const std::optional<FileFinder>& finder) {
    const bool isUrl = image.fileName.find("://") != std::string::npos;
    if (!finder || isUrl || finder->find(image.fileName)) return std::nullopt;
    return "the image " + finder->quoted(image.fileName) +
           " is missing, so only .osg output will name it; put it beside the file or in OSG_FILE_PATH";
}

}  // namespace osgserial
