#include <osgserial/inspect/outline.h>

#include <osgserial/core/remnant.h>
#include <osgserial/scene/node.h>

#include <algorithm>

namespace osgserial {
namespace {

bool mayBeNode(const Ref<Object>& object) { return as<Node>(object) || as<UnknownObject>(object); }

}  // namespace

void forEachOutlineRow(const ObjectIndex& index, const OutlineOptions& options,
                       const std::function<bool(const OutlineRow&)>& visit) {
    struct Level {
        const Object* holder = nullptr;
        std::vector<Reference> references;
        std::size_t next = 0;
    };
    struct Listing {
        std::size_t depth = 0;
        std::size_t childCount = 0;
        bool isOnPath = true;
    };
    if (!index.root()) return;
    const bool showsAllObjects = options.showsAllObjects || !mayBeNode(index.root());
    std::unordered_map<const Object*, Listing> listings;
    std::vector<Level> levels{{nullptr, {{index.root(), {}, {}}}}};

    while (!levels.empty()) {
        Level& level = levels.back();
        const std::size_t shown = std::min(level.references.size(), options.maxSiblings);
        if (level.next == shown) {
            listings[level.holder].isOnPath = false;
            levels.pop_back();
            continue;
        }
        OutlineRow row{level.references[level.next++], levels.size() - 1};
        row.isLastSibling = level.next == level.references.size();
        row.omittedSiblings = level.next == shown ? level.references.size() - shown : 0;

        const Object* object = row.reference.object.get();
        const auto earlier = listings.find(object);
        // A listing that the depth limit cut off entirely does not count.
        if (earlier != listings.end() && (earlier->second.depth < options.maxDepth || row.depth == options.maxDepth)) {
            row.visit = earlier->second.isOnPath ? OutlineRow::Visit::Cycle : OutlineRow::Visit::Repeat;
            row.childCount = earlier->second.childCount;
        } else {
            std::vector<Reference> children = referencesOf(index.registry(), *object);
            if (!showsAllObjects)
                std::erase_if(children, [](const Reference& each) { return !mayBeNode(each.object); });
            row.childCount = children.size();
            listings[object] = {row.depth, children.size()};
            if (row.depth == options.maxDepth) children.clear();
            levels.push_back({object, std::move(children)});
        }
        if (!visit(row)) return;
    }
}

}  // namespace osgserial
