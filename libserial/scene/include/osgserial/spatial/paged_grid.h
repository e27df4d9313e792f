#pragma once

#include <osgserial/scene/node.h>

#include <limits>
#include <optional>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// Slots of one size in a node's x and y. Slot (0, 0) starts at `origin`, and the others go on in every direction.
struct PageGrid {
    static constexpr double unbounded = std::numeric_limits<double>::infinity();

    Vec2d origin = {};
    Vec2d slotSize{1, 1};
    double loadRadius = 0;  ///< Slots that come this near to the eye, as seen from above, are loaded.
    double holdRadius = 0;  ///< They stay until they are further away than this.
    /// Around all pages. The tighter it is, the better a camera frames the grid, and the fewer files a query opens.
    BoundingBoxd extent{{-unbounded, -unbounded, -unbounded}, {unbounded, unbounded, unbounded}};
    /// Where a pixel covers less than this length, pages are drawn with all their detail.
    double finestDetail = unbounded;
};

/// A custom node class has a Pager load a grid of files by deriving from this too:
///
///     struct City : osgserial::Group, osgserial::PagedGrid { ... };
///
/// The pages are in the node's coordinates and under its state, beside its children.
class PagedGrid {
public:
    virtual ~PagedGrid() = default;

    virtual PageGrid grid() const = 0;

    /// Relative to the folder of the node's own file. If this is empty or there is no such file, the slot is empty,
    /// which is no error.
    virtual std::string fileOf(const Vec2i& slot) const = 0;
    /// True if fileOf() names only files that should exist, so that a missing one is reported.
    virtual bool listsItsFiles() const { return false; }

    /// A page that the node holds in the place of its file, because it has changes that are not saved. A pager asks in
    /// every round, and takes up a node that it has not seen. Its threads may still be reading the one before, so to
    /// change a page that a pager is using, change a copy.
    virtual Ref<Node> unsavedPage(const Vec2i& /*slot*/) const { return nullptr; }

    /// The least and the greatest z of a slot's page, where that is known better than from the grid's extent.
    virtual std::optional<Vec2d> heightsOf(const Vec2i& /*slot*/) const { return std::nullopt; }

    // These two run on the pager's threads, and throw Error if the page does not fit.

    /// What stands in the world for a page that has been read, or is unsaved.
    virtual Ref<Node> contentOf(const Vec2i& /*slot*/, const Ref<Node>& page) const { return page; }
    /// What the renderer holds in the place of that content. It may leave out what cannot be seen where a pixel covers
    /// `pixelSize`, which is 0, or the grid's finestDetail times a power of two.
    virtual Ref<Node> drawingOf(const Ref<Node>& content, double /*pixelSize*/) const { return content; }

    /// What the renderer puts above the pages, and not above the node's children. It asks once, and never saves it.
    virtual Ref<StateSet> pageState() const { return nullptr; }

    /// The members that hold file names, if any do, so that the commands for folders can follow and change them.
    virtual std::vector<std::string*> storedFileNames() { return {}; }
};

}  // namespace osgserial
#pragma GCC visibility pop
