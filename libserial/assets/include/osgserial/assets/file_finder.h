#pragma once

#include <osgserial/core/document.h>
#include <osgserial/core/sources.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// How far a file is from the name that led to it, the nearest first. OpenSceneGraph is sure to find only the first.
enum class NameMatch {
    AsNamed,         ///< With either slash, from the scene's folder or one in OSG_FILE_PATH.
    OtherCase,       ///< `WALL.PNG` led to `wall.png`.
    OtherEncoding,   ///< The scene spells it in its NameEncoding, and the folder in UTF-8.
    FromTopFolder,   ///< `textures/wall.png` in `models/house.osgb` led to `textures/` beside `models/`.
    WithoutFolders,  ///< `D:\art\textures\wall.png` led to `textures/wall.png`.
};

/// The end of a sentence that starts with "the file is found": `only in another letter case`.
std::string_view describe(NameMatch match);

struct FoundFile {
    std::filesystem::path path;
    NameMatch match = NameMatch::AsNamed;
};

/// Finds and reads the files that a scene names, however the machine that made it spelled them. It never fetches a URL.
/// See docs/named-files.md. Threads may share it.
///
///     const std::optional<Bytes> texture = FileFinder::of(document).read(image.fileName);
class FileFinder {
public:
    /// Looks in these folders, in order. `sources` say where files come from and how names are spelled, and come to
    /// include what is read.
    explicit FileFinder(const std::vector<std::filesystem::path>& folders, std::shared_ptr<Sources> sources = {});

    /// Looks in the scene's folder, in those of the environment variable OSG_FILE_PATH, and in the one of
    /// Sources::folders() that holds the scene.
    static FileFinder forSceneIn(const std::filesystem::path& folder, std::shared_ptr<Sources> sources = {});
    static FileFinder of(const Document& document) { return forSceneIn(document.folder, document.sources); }

    /// For a scene that this one's leads to, such as a page. It looks in `folder` first, and then as this one does.
    FileFinder forAnotherSceneIn(const std::filesystem::path& folder) const;

    std::optional<FoundFile> lookUp(std::string_view name) const;
    std::optional<std::filesystem::path> find(std::string_view name) const;

    /// Whether a file lies in or below one of the folders, with links followed.
    bool isInside(const std::filesystem::path& file) const;
    /// A scene can name any file on the machine, so using one that is not inside is an ErrorCode::NotAllowed.
    void requireInside(const std::filesystem::path& file, std::string_view name) const;

    /// As find(), for a file whose content is to be used, and which must therefore be inside.
    std::optional<std::filesystem::path> locate(std::string_view name, bool allowOutside = false) const;
    /// What locate() leads to, decrypted.
    std::optional<Bytes> read(std::string_view name, bool allowOutside = false) const;

    /// As locate(), with links followed, for a caller that goes on without the file and says why. A missing one is an
    /// ErrorCode::Io, and either message can follow `the page "a.osgb" is left out: `.
    std::filesystem::path require(std::string_view name, bool allowOutside = false) const;

    /// The name by which any program finds the file from the first folder.
    std::string nameOf(const std::filesystem::path& file) const;

    Sources& sources() const { return *sources_; }
    /// A name as a message shows it.
    std::string quoted(std::string_view name) const;

private:
    struct Folder {
        std::filesystem::path path;
        NameMatch match = NameMatch::AsNamed;
    };

    std::vector<Folder> folders_;
    std::shared_ptr<Sources> sources_;
};

/// What a name leads to once its scene lies elsewhere.
enum class Reach {
    Same,  ///< The same file, a copy of it, or nothing both times.
    Missing,
    Different,
};

Reach reachOf(std::string_view name, const FileFinder& before, const FileFinder& after);

}  // namespace osgserial
#pragma GCC visibility pop
