#pragma once

// Which children does a node have, and which of them show?

#include <osgserial/meaning/roles.h>
#include <osgserial/scene/drawable.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// What lies below a node in a picture: the children of a group, the drawables of a geode, the nodes inside an unknown
/// class, or a CustomDrawing's drawing. The first two are not copied, so the node must outlive this.
class Children {
public:
    Children() = default;
    Children(const Node& node, const NodeClass& kind);

    std::size_t size() const { return drawables_ != nullptr ? drawables_->size() : nodes().size(); }
    /// May be null.
    Ref<Node> operator[](std::size_t position) const {
        return drawables_ != nullptr ? (*drawables_)[position] : nodes()[position];
    }

private:
    const std::vector<Ref<Node>>& nodes() const { return children_ != nullptr ? *children_ : made_; }

    const std::vector<Ref<Node>>* children_ = nullptr;
    const std::vector<Ref<Drawable>>* drawables_ = nullptr;
    std::vector<Ref<Node>> made_;
};

/// Whether a Switch, a MultiSwitch or a Sequence shows that child as the file stands. True for other roles. `values`
/// takes the place of a switch's own.
bool isSwitchedOn(const Node& parent, NodeRole role, std::size_t child, const std::vector<bool>* values = nullptr);

/// For each of its Children, whether the node shows it. A LOD shows what is in range at `measure`, or without one its
/// finest level; its children stand in for levels that are in other files. Masks are not looked at.
std::vector<bool> shownChildrenOf(const Node& node, const NodeClass& kind, std::size_t count,
                                  std::optional<double> measure = {});

/// Where a billboard puts a child.
Vec3d positionOfChild(const Node& billboard, std::size_t child);

/// A member of a group, in the order of a LOD's ranges. It can have neither a child nor a file.
struct Slot {
    std::optional<std::size_t> child = {};  ///< A position in `children`.
    std::string_view fileName = {};         ///< As the node holds it. Empty too for a file that is never loaded.
};

/// In a PagedLOD or a ProxyNode, the children belong to the entries without a file name, in order. Where there are more
/// children than that, the files were written in, and each child has the entry at its position.
std::vector<Slot> slotsOf(const Group& group);

/// Whether it is a PagedLOD or a ProxyNode with a file that a viewer loads.
bool loadsFiles(const Node& node);

/// The nodes that load files into the coordinates of the root, with no transform above them, and the groups on the way
/// to those. Each comes once.
std::vector<Ref<Group>> groupsLoadingFilesInPlace(const Ref<Object>& root);

/// Whether a child of the node holds what is in the file. `fileName` is the member itself.
bool includesFile(const Object& owner, const std::string& fileName);

/// What a reader looks for: a name that a PagedLOD or a ProxyNode holds, after that node's DatabasePath.
std::string nameInDatabase(const Object& owner, std::string_view fileName);

}  // namespace osgserial
#pragma GCC visibility pop
