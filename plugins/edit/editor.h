#pragma once

// The changes that are made only on request. Their code is a module, since it needs meshoptimizer and stb's encoders.

#include <osgserial/core/document.h>
#include <osgserial/core/error.h>
#include <osgserial/core/limits.h>
#include <osgserial/core/math.h>
#include <osgserial/core/module.h>

#include <filesystem>
#include <functional>
#include <limits>
#include <optional>
#include <set>
#include <vector>

namespace osgserial {
class Registry;
}

namespace osgserial::edit {

using Paths = std::vector<std::filesystem::path>;

/// A level of detail is the number of refinements from the coarsest.
constexpr int finestLevel = std::numeric_limits<int>::max();

enum class Dxt { Dxt1, Dxt3, Dxt5 };

struct TextureCompression {
    Dxt opaque = Dxt::Dxt1;
    Dxt translucent = Dxt::Dxt5;  ///< Never Dxt1.
    int smallestSide = 1;         ///< A texture with a shorter side stays as it is.
    bool operator==(const TextureCompression&) const = default;
};

struct Placement {
    Matrix linear = {};  ///< Turns and scales.
    /// Where the pivot goes. Empty: it stays.
    std::optional<Vec3d> position = {};
    /// The pivot is the centre of OpenSceneGraph's bounding sphere, instead of the origin.
    bool isAboutCenter = false;
    bool operator==(const Placement&) const = default;
};

/// Which state sets stop blending.
enum class MakeOpaque { None, WithOpaqueTextures, All };

/// In the order in which they are made.
struct Edits {
    std::optional<Placement> placement = {};
    MakeOpaque makeOpaque = MakeOpaque::None;
    bool overallNormal = false;
    bool addMissingColors = false;
    std::optional<double> simplify = {};  ///< The share of triangles to keep.
    bool smooth = false;
    bool optimize = false;
    std::optional<int> maxTextureSize = {};
    std::optional<TextureCompression> compressTextures = {};
    bool decodeImages = false;  ///< Embedded image files become pixels.
    bool operator==(const Edits&) const = default;
};

struct Context {
    const Registry& registry;
    std::function<Document(const std::filesystem::path&)> read;  ///< All that it gives share their sources.
    std::function<void(const Warning&)> onWarning;
    Limits limits = {};
    /// Take in files from outside a document's folder and OSG_FILE_PATH.
    bool allowOutside = false;
};

/// All calls throw Error.
class Editor {
public:
    virtual ~Editor() = default;

    /// The scene with one level in place of each LOD, and with the files of PagedLODs and ProxyNodes taken in.
    virtual Document pickLevel(const Document& scene, const std::filesystem::path& file, int level,
                               const Context& context) const = 0;
    /// The same for all the tiles among `files`, which lie in or below `folder`.
    virtual Document joinSurvey(const std::filesystem::path& folder, const Paths& files, int level,
                                const Context& context) const = 0;
    /// The canonical paths of the scenes that this one loads. One that cannot be read loads none.
    virtual std::set<std::filesystem::path> filesLoadedBy(const std::filesystem::path& file,
                                                          const Context& context) const = 0;
    /// The scenes side by side. The result has the folder of the first.
    virtual Document merge(const std::vector<Document>& parts, const Context& context) const = 0;
    /// Warns about whatever it has to leave as it is.
    virtual void apply(const Edits& edits, Document& document, const Context& context) const = 0;
};

inline const Editor& editor() {
    static const Editor& module = loadModule<Editor>("edit", "changing a scene");
    return module;
}

}  // namespace osgserial::edit
