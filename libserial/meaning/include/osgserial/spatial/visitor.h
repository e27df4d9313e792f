#pragma once

#include <osgserial/scene/node.h>

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// Walks a scene depth first: the children of groups, the drawables of geodes, and the nodes inside unknown classes.
/// It does not recurse, so depth is no concern, and it never follows a cycle.
class NodeVisitor {
public:
    enum class Sharing {
        Once,       ///< A node with several parents is entered from the first only.
        EveryPath,  ///< It is entered once for each instance.
    };

    virtual ~NodeVisitor() = default;

    void traverse(const Ref<Node>& root);

    Sharing sharing = Sharing::Once;
    /// Nodes whose mask has no bit in common with this one are passed over. Empty: none are.
    std::optional<std::uint32_t> mask;
    /// A small file can hold a billion instances. Entering more nodes than this throws Error.
    std::uint64_t maxVisits = 200'000'000;

protected:
    /// Returns whether to go on into the node's children.
    virtual bool enter(Node& node) = 0;
    /// Follows every enter(), after the children.
    virtual void leave(Node& /*node*/) {}

    /// From the root down to the node being entered or left.
    std::span<const Ref<Node>> path() const { return path_; }

private:
    std::vector<Ref<Node>> path_;
};

/// The nodes that a visitor goes into from this one. There are no null entries.
std::vector<Ref<Node>> childrenOf(const Node& node);

namespace detail {

void forEachNode(const Ref<Node>& root, const std::function<void(Node&)>& visit);

}  // namespace detail

/// Calls `visit(T&)` once for every node of that type: `forEachNode<Geometry>(scene, [](Geometry& mesh) { ... });`
template <class T = Node, class Visit>
void forEachNode(const Ref<Node>& root, const Visit& visit) {
    detail::forEachNode(root, [&](Node& node) {
        if (auto* typed = dynamic_cast<T*>(&node)) visit(*typed);
    });
}

}  // namespace osgserial
#pragma GCC visibility pop
