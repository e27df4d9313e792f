#include <osgserial/core/error.h>
#include <osgserial/core/remnant.h>
#include <osgserial/scene/drawable.h>
#include <osgserial/spatial/visitor.h>

#include <unordered_set>

namespace osgserial {
namespace {

/// Adds the nodes among an object's unknown content, looking through further unknown objects.
void addNodesInRemnant(const Object& owner, std::vector<Ref<Node>>& nodes) {
    std::vector<const Object*> owners{&owner};
    std::unordered_set<const Object*> seen;
    for (std::size_t i = 0; i < owners.size(); ++i) {
        if (!owners[i]->provenance.remnant) continue;
        for (const Remnant::Piece& piece : owners[i]->provenance.remnant->pieces) {
            if (Ref<Node> node = as<Node>(piece.object)) nodes.push_back(std::move(node));
            if (as<UnknownObject>(piece.object) && seen.insert(piece.object.get()).second)
                owners.push_back(piece.object.get());
        }
    }
}

class FunctionVisitor final : public NodeVisitor {
public:
    explicit FunctionVisitor(const std::function<void(Node&)>& visit) : visit_(visit) {}

private:
    bool enter(Node& node) override {
        visit_(node);
        return true;
    }

    const std::function<void(Node&)>& visit_;
};

}  // namespace

std::vector<Ref<Node>> childrenOf(const Node& node) {
    std::vector<Ref<Node>> children;
    if (const Ref<Object>& original = node.provenance.standsFor) {
        if (Ref<Node> misplaced = as<Node>(original)) return {std::move(misplaced)};
        addNodesInRemnant(*original, children);
    } else if (const auto* group = dynamic_cast<const Group*>(&node)) {
        children = group->children;
    } else if (const auto* geode = dynamic_cast<const Geode*>(&node)) {
        children.assign(geode->drawables.begin(), geode->drawables.end());
    }
    std::erase(children, nullptr);
    return children;
}

void NodeVisitor::traverse(const Ref<Node>& root) {
    struct Level {
        std::vector<Ref<Node>> nodes;
        std::size_t next = 0;
    };
    std::vector<Level> levels{{{root}}};
    std::unordered_set<Ref<Node>> blocked;  // Those on the path, and with Sharing::Once all that were.
    std::uint64_t visits = 0;

    for (path_.clear(); !levels.empty();) {
        Level& level = levels.back();
        if (level.next == level.nodes.size()) {
            levels.pop_back();
            if (path_.empty()) return;
            leave(*path_.back());
            if (sharing == Sharing::EveryPath) blocked.erase(path_.back());
            path_.pop_back();
            continue;
        }
        const Ref<Node> node = level.nodes[level.next++];
        if (!node || (mask && (node->nodeMask & *mask) == 0) || !blocked.insert(node).second) continue;
        if (++visits > maxVisits) {
            throw Error(ErrorCode::LimitExceeded, "the scene has more than " + std::to_string(maxVisits) +
                                                      " instances of nodes, which is the limit");
        }
        path_.push_back(node);
        levels.push_back({enter(*node) ? childrenOf(*node) : std::vector<Ref<Node>>()});
    }
}

void detail::forEachNode(const Ref<Node>& root, const std::function<void(Node&)>& visit) {
    FunctionVisitor(visit).traverse(root);
}

}  // namespace osgserial
