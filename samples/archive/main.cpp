// Checks and draws a scene or a survey that lies in a tar file, without unpacking it. Its tiles, textures and fonts
// come from the archive too.
//
//     tar --format=ustar -cf scenes.tar -C samples scenes
//     from_archive scenes.tar scenes/island.osgt island.png

#include <osgserial/assets/survey.h>
#include <osgserial/core/file_system.h>
#include <osgserial/core/files.h>
#include <osgserial/inspect/check.h>
#include <osgserial/osgserial.h>
#include <osgserial/rendering/render.h>

#include <charconv>
#include <iostream>
#include <map>

namespace {

/// Each file is a header of one block, and then its content in whole blocks.
class TarFile final : public osgserial::Resolver {
public:
    explicit TarFile(osgserial::Bytes bytes) : bytes_(std::move(bytes)) {
        constexpr std::size_t block = 512;
        for (std::string_view rest = osgserial::asText(bytes_); rest.size() >= block && rest.front() != '\0';) {
            const auto field = [header = rest](std::size_t offset, std::size_t length) {
                const std::string_view text = header.substr(offset, length);
                return std::string(text.substr(0, text.find('\0')));
            };
            const std::string digits = field(124, 12), folder = field(345, 155);
            std::size_t size = 0;
            std::from_chars(digits.data(), digits.data() + digits.size(), size, 8);
            const std::size_t length = block + (size + block - 1) / block * block;
            if (field(257, 6) != "ustar" || length > rest.size())
                throw osgserial::Error(osgserial::ErrorCode::Malformed, "this is no whole archive in ustar format");
            if (field(156, 1) == "0") files_[folder + "/" + field(0, 100)] = rest.substr(block, size);
            rest.remove_prefix(length);
        }
    }

    std::vector<std::string> names() const override {
        std::vector<std::string> all;
        all.reserve(files_.size());
        for (const auto& [name, content] : files_) all.push_back(name);
        return all;
    }

    osgserial::Bytes read(const std::string& name) const override {
        const std::string_view content = files_.at(name);
        return {content.begin(), content.end()};
    }

private:
    osgserial::Bytes bytes_;
    std::map<std::string, std::string_view> files_;
};

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 4) {
        std::cerr << "usage: from_archive ARCHIVE.tar SCENE_OR_FOLDER PICTURE.png\n";
        return 2;
    }
    const osgserial::Registry& registry = osgserial::standardRegistry();
    const auto warn = [](const osgserial::Warning& warning) { std::cerr << warning.toString() << '\n'; };
    const auto archive = std::make_shared<TarFile>(osgserial::readFile(argv[1]));

    // The document remembers the resolver, so no later call needs to be told.
    const osgserial::Document scene = osgserial::openScene(registry, argv[2], {.onWarning = warn, .resolver = archive});
    for (const osgserial::Finding& problem : osgserial::checkScene(registry, scene).problems)
        std::cout << osgserial::printable(problem.message) << '\n';
    osgserial::savePicture(registry, *osgserial::render(registry, scene, {}, warn), argv[3], scene.sources);
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
