#pragma once

// Changing a scene, and making one scene of many. Every call throws Error, and warns about what it leaves as it is.
//
//     Document site = edit::joinSurvey(registry, "Production_5");
//     edit::apply(registry, site, {.optimize = true, .maxTextureSize = 1024});
//     writeDocument(registry, site, "site.glb");
//
// The ReadOptions of a call are for the files that it takes in: tiles, textures and metadata.

#include <osgserial/core/document.h>
#include <osgserial/core/math.h>
#include <osgserial/core/reading.h>

#include <filesystem>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial::edit {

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
    /// For a translation of tiles that are each moved by themselves: the files that the scene loads do not move along,
    /// unless a transform lies above them.
    bool leavesFiles = false;
    bool operator==(const Placement&) const = default;
};

/// Which state sets stop blending.
enum class MakeOpaque { None, WithOpaqueTextures, All };

/// Sets a field, as setField() does, in each object that fits `name` and has that field.
struct Assignment {
    std::string name;
    std::string field;
    std::string value;
    bool operator==(const Assignment&) const = default;
};

/// Replaces the start of file names, in whole folders. Each `*` of `to` takes what that of `from` stood for.
struct PathChange {
    std::string from;
    std::string to;
    bool operator==(const PathChange&) const = default;
};

/// Edits of any class that has a wrapper. A name is in UTF-8, and is a pattern such as `tree_*`, a class such as
/// `osg::Material`, or both: `osg::Material:Red*`. It is an Error if one of these edits matches nothing.
struct NamedEdits {
    /// Takes out the nodes that fit, or if there are none the other objects that do.
    std::vector<std::string> remove = {};
    std::vector<Assignment> set = {};
    std::vector<PathChange> repath = {};
    bool operator==(const NamedEdits&) const = default;
};

/// In the order in which they are made, but for `byName`, which comes first, and `atlas`, which precedes `optimize`.
struct Edits {
    std::optional<Placement> placement = {};
    MakeOpaque makeOpaque = MakeOpaque::None;
    bool overallNormal = false;           ///< All normals become 0,0,1.
    bool addMissingColors = false;        ///< Meshes without colours become white.
    std::optional<double> simplify = {};  ///< The share of triangles to keep: above 0, and at most 1.
    bool smooth = false;
    bool optimize = false;  ///< Shares equal state, and batches static geometry.
    std::optional<int> maxTextureSize = {};
    std::optional<TextureCompression> compressTextures = {};
    bool decodeImages = false;  ///< Embedded image files become pixels.
    NamedEdits byName = {};
    bool atlas = false;  ///< Packs small textures into a few large ones.
    bool operator==(const Edits&) const = default;
};

void apply(const Registry& registry, Document& document, const Edits& edits, const ReadOptions& options = {});

/// A level of detail is the number of refinements from the coarsest, which is 0.
constexpr int finestLevel = std::numeric_limits<int>::max();

/// Where a child file is missing or damaged, the nearest other level stands in, with a warning. With `read.strict` that
/// is an ErrorCode::WouldLoseData.
struct JoinOptions {
    int level = finestLevel;
    /// Warn, instead of failing, where no other level can stand in.
    bool allowHoles = false;
    ReadOptions read = {};
    /// Is told each file before it is read, for showing progress.
    std::function<void(const std::filesystem::path&)> onFile = {};
    /// May change the scene of each such file before it is joined. An Error makes the file count as damaged.
    std::function<void(Document&, const std::filesystem::path&)> onScene = {};
};

/// The scene with one level in place of each LOD, and with the files of PagedLODs and ProxyNodes taken in. It uses up
/// the nodes of `scene`. `file` is where that was read from, so that a child which leads back there is noticed.
Document pickLevel(const Registry& registry, Document&& scene, const JoinOptions& options = {},
                   const std::filesystem::path& file = {});

/// The same for all the tiles of a folder, with the survey's reference system and origin as user values of the root.
Document joinSurvey(const Registry& registry, const std::filesystem::path& folder, const JoinOptions& options = {});

/// The scenes as children of one group, with names of files that work from `folder`, where the result is to be written.
/// It is as private as any of them. Read them all with one ReadOptions::sources to have it as encrypted, too.
Document merge(const Registry& registry, const std::vector<Document>& parts, const std::filesystem::path& folder,
               const ReadOptions& options = {});

}  // namespace osgserial::edit
#pragma GCC visibility pop
