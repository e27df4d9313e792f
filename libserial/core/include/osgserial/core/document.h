#pragma once

#include <osgserial/core/error.h>
#include <osgserial/core/object.h>
#include <osgserial/core/versions.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

class Sources;

enum class ContentType { Scene = 1, Image = 2, Object = 3 };

/// A version counter for third-party classes.
struct Domain {
    std::string name;
    std::int32_t version = 0;
    bool operator==(const Domain&) const = default;
};

/// What only a binary file can say about itself. Text carries it along, so that the way back gives the same file.
struct BinaryForm {
    std::optional<bool> blockSizes;  ///< Empty: as is usual for the version.
    bool bigEndian = false;
    std::string compressor;             ///< A CompressorChain; empty for none.
    std::optional<int> level;           ///< The compressor's, for writing. No file records it.
    std::optional<std::string> schema;  ///< The embedded schema, as the file spelled it.
    /// A development build may state a version next to the one whose layout it wrote.
    std::optional<std::int32_t> statedVersion;

    bool operator==(const BinaryForm&) const = default;
};

struct FileHeader {
    ContentType content = ContentType::Scene;
    int version = defaultFileVersion;
    std::vector<Domain> domains;
    BinaryForm binary;

    /// Blocks have had sizes since version 99.
    static constexpr bool blockSizesAreUsual(int version) { return version >= 99; }
    bool hasBlockSizes() const { return binary.blockSizes.value_or(blockSizesAreUsual(version)); }

    /// 0 if the domain is not listed.
    int domainVersion(std::string_view name) const;
};

/// What decided how a file laid out its fields. Unknown content is right only under the same. See Remnant.
struct RemnantOrigin {
    FileHeader header;
    std::set<std::string, std::less<>> layoutVariants;
};

/// What protected a file, or lay around it. Writing repeats the encryption and the checksum unasked.
struct Packaging {
    std::string compressor;  ///< The CompressorChain around the whole file, as in scene.osgt.gz.
    bool isEncrypted = false;
    std::string checksum;  ///< The MD5 digits that the header had; empty if none.
};

/// For Document::omission: `WHAT would be left out`.
inline Diagnostic omissionOf(std::string_view what, Position position = {}) {
    return {.message = std::string(what) + " would be left out", .position = position};
}

/// A root object, and what its file said about it: enough to write the same file again.
struct Document {
    /// What followed the root in its file.
    struct Rest {
        std::string dialect;
        std::string content;
        bool operator==(const Rest&) const = default;
    };

    Ref<Object> root;
    FileHeader header = {};
    std::string format = {};                                 ///< The name of the Format that it was read from.
    std::set<std::string, std::less<>> layoutVariants = {};  ///< The name of each LayoutVariant that its binary had.
    std::optional<Rest> rest = {};
    /// The first thing that its file held and it does not, such as a comment. Replacing that file would lose it.
    std::optional<Diagnostic> omission = {};
    Packaging packaging = {};
    std::uint32_t highestId = 0;  ///< Objects added later are numbered from here on.
    std::string folder = {};      ///< Where the names of its external files start from; empty for the current one.
    /// The files that it was made from, with the keys that opened them. Null for a new document.
    std::shared_ptr<Sources> sources = {};
    /// Those of the unknown content in its own file. When it is written, its header follows any other such content.
    std::set<std::shared_ptr<const RemnantOrigin>> origins = {};
};

}  // namespace osgserial
#pragma GCC visibility pop
