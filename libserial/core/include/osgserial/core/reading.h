#pragma once

#include <osgserial/core/bytes.h>
#include <osgserial/core/document.h>
#include <osgserial/core/error.h>
#include <osgserial/core/limits.h>
#include <osgserial/core/name_encoding.h>
#include <osgserial/core/place_override.h>
#include <osgserial/core/schema.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#pragma GCC visibility push(default)
namespace osgserial {

class Keyring;
class Registry;
class Resolver;

/// A path, or a file's bytes in memory.
struct Source {
    template <class Path, class = std::enable_if_t<std::is_convertible_v<const Path&, std::filesystem::path>>>
    Source(const Path& file) : path(file), name(path.string()) {}
    /// `label` is what messages call it.
    Source(ByteView content, std::string label = {}) : bytes(content), name(std::move(label)) {}
    Source(const Bytes& content, std::string label = {}) : bytes(content), name(std::move(label)) {}

    std::filesystem::path path;
    std::optional<ByteView> bytes;
    std::string name;
};

struct ReadOptions {
    Limits limits = {};
    /// The field order of a binary file that was written under a schema file. An embedded schema takes precedence.
    std::optional<Schema> schema = {};
    /// Versions for the custom domains that the file does not list.
    std::vector<Domain> domains = {};
    /// Leave out objects of unknown classes, unknown fields, and whatever follows the root. The other children of a
    /// Switch or LOD keep their values and ranges.
    bool dropUnknown = false;
    /// Open a file whose checksum does not fit, because it was edited on purpose.
    bool ignoreChecksum = false;
    /// For encrypted files; see encryption.h.
    std::shared_ptr<Keyring> keys = {};
    /// For one result that is made from several files: these sources, with their keys, resolver, names and place,
    /// are used instead of new ones.
    std::shared_ptr<Sources> sources = {};
    /// Where the files lie that a model consists of, such as an OBJ's materials. Empty: beside the source, and for a
    /// source in memory the resolver's top, or nowhere.
    std::optional<std::filesystem::path> folder = {};
    /// Open such files also outside that folder and OSG_FILE_PATH.
    bool allowOutside = false;
    /// Fail, instead of warning, about the parts of a model that a scene has no place for.
    bool strict = false;
    /// Take a model's coordinates as they are, instead of turning Y-up into Z-up.
    bool keepsAxes = false;
    /// Take them in the unit that the model states, instead of in metres.
    bool keepsUnits = false;
    /// Is given each object, which saves a walk through the scene. Its fields may be read only later, and if it does
    /// not end up in the scene it is left empty. The arrays and primitive sets of old file versions may be left out.
    /// Returns whether it wants more of that class.
    std::function<bool(const Ref<Object>&)> onObject = {};
    /// For large files; 0 is one for each core. Callbacks and custom classes stay on the calling thread.
    unsigned threads = 0;
    std::function<void(const Warning&)> onWarning = {};
    /// Where the file at a path, and all that it names, come from. Null is the disk. See file_system.h.
    std::shared_ptr<const Resolver> resolver = {};
    /// For finding the files that the scene names, and for showing and exporting its names.
    NameEncoding names = {};
    /// For a survey whose metadata.xml is missing or wrong.
    PlaceOverride place = {};
};

/// `options.sources`, or else new ones with its keys, limits, resolver, names and place.
std::shared_ptr<Sources> sourcesFor(const ReadOptions& options);

/// The options for the files of one result, which may be read often and on any thread. They share their sources, and
/// each has its own folder. `onWarning` is set, and passes on each warning once and one at a time, until a file has
/// refused to open: see Sources::refusal().
ReadOptions forManyFiles(ReadOptions options);

/// Reads a file of any registered format, recognised by its content. Opens no other file, except those that a
/// model in an exchange format consists of, and the copies of embedded images beside text. Throws Error.
Document readDocument(const Registry& registry, const Source& source, const ReadOptions& options = {});

}  // namespace osgserial
#pragma GCC visibility pop
