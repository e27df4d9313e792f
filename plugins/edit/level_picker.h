#pragma once

#include <osgserial/assets/file_finder.h>
#include <osgserial/land/world.h>
#include <osgserial/meaning/levels.h>
#include <osgserial/meaning/unknown_classes.h>

#include <map>
#include <set>
#include <unordered_map>

#include "joining.h"

namespace osgserial::edit {

/// Joins one level of detail of any number of scenes, with the files that they load.
class LevelPicker {
public:
    /// Child files must lie in or below `folder`.
    LevelPicker(const std::string& folder, int level, const Context& context);

    /// `file` is where it was read from, if anywhere. Returns what stands for the scene, which may be null.
    Ref<Node> add(const Document& scene, const std::filesystem::path& file);
    /// Puts another node in the place of what add() last returned, which must not be null.
    void replaceLast(Ref<Node> node) { tops_.back() = std::move(node); }
    bool hasRead(const std::filesystem::path& file) const;
    /// Warns about what was missing, and throws Error if that was everything.
    Document finish();

private:
    /// What takes the place of a node.
    struct Pick {
        Ref<Node> node = {};
        bool draws = false;
        bool hasHole = false;  ///< A file that would show is missing, and nothing stands in for it.
        int refinements = 0;   ///< The most that were made on any way down.

        void include(const Pick& part);
    };

    /// The file whose nodes are being picked from.
    struct Source {
        FileFinder finder;
        std::filesystem::path folder;  ///< Its own, from that of the joined scene.
        std::unordered_map<Ref<Object>, Pick> picks = {};
    };

    Pick pickFromScene(const Document& scene, const std::filesystem::path& file, int refinements);
    Pick pickFromFile(const std::string& name, const Source& parent, int refinements);
    Pick pickFromSlot(const Group& holder, const Slot& slot, Source& source, int refinements);
    Pick pick(const Ref<Node>& node, Source& source, int refinements);
    Pick pickStage(const Ref<LOD>& lod, Source& source, int refinements);
    Pick pickMembers(const Ref<ProxyNode>& proxy, Source& source, int refinements);
    Pick pickTiles(const Ref<land::World>& world, Source& source, int refinements);
    Pick pickBelow(const Ref<Node>& node, Source& source, int refinements);
    void reportGaps() const;

    std::filesystem::path folder_;
    int level_;
    const Context& context_;
    FileFinder inside_;
    Assembly assembly_;
    std::vector<Ref<Node>> tops_;
    Pick whole_;
    /// By canonical path and refinements.
    std::map<std::filesystem::path, std::map<int, Pick>> files_;
    std::set<std::filesystem::path> open_;  ///< The files on the way down to the current node.
    std::set<std::string> missing_;
    std::set<std::string> circular_;
    ClassNames unknownClasses_;
    NodeClasses classes_;
    bool hasTerrain_ = false;
    unsigned depth_ = 0;
};

}  // namespace osgserial::edit
