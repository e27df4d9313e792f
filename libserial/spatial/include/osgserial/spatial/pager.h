#pragma once

// Worlds that are larger than memory. A world is a scene; its sections are the PagedLOD and PagedGrid nodes in it; and
// a page is the content of a file that a section names, which may hold more sections. See docs/paging.md.

#include <osgserial/core/error.h>
#include <osgserial/core/reading.h>
#include <osgserial/scene/node.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

class Registry;
class Sources;

/// What a program derives from a page, and keeps for as long as that is loaded.
class PageAttachment {
public:
    virtual ~PageAttachment() = default;
    /// The most bytes that it will take. They count towards the budget.
    virtual std::uint64_t memory() const = 0;
};

/// A pointer to one is valid until the pager's next update(), wait() or forEachFinestPart().
struct Page {
    std::filesystem::path file;  ///< Empty for a page that a PagedGrid held in memory.
    const Node* section = nullptr;
    Ref<Node> content;
    std::shared_ptr<PageAttachment> attachment;
    std::filesystem::path topFolder = {};  ///< The Section::folder of the section in the world that it lies below.
};

/// A PagedLOD or a PagedGrid, and where it lies.
struct Section {
    const Node* node = nullptr;    ///< Outside a page, it must outlive the pager.
    const Page* within = nullptr;  ///< Null for the world's own scene.
    /// Where its file names start from, if that is not the folder of the page or of the world.
    const std::filesystem::path* folder = nullptr;
};

struct PagerOptions {
    static constexpr std::uint64_t usualMemoryBudget = std::uint64_t{1} << 30;

    std::filesystem::path folder = {};  ///< Of the world's own file. Pages are looked for here and in OSG_FILE_PATH.
    bool allowOutside = false;          ///< Whether they may lie elsewhere.
    std::uint64_t memoryBudget = usualMemoryBudget;  ///< Bytes, for all pages and their attachments.
    unsigned threads = 0;                            ///< 0 is one for each core, up to 4. They start when needed.

    // These run on any thread, and several at once.

    /// Throws Error if it cannot. Empty reads through `sources`. Give all calls the same Keyring, so that a
    /// password becomes a key once.
    std::function<Ref<Object>(const std::filesystem::path&)> read = {};
    /// Follows reading. If it throws Error, the page counts as damaged.
    std::function<std::shared_ptr<PageAttachment>(const Page&)> attach = {};
    /// A page is ready for the next update(), or has failed.
    std::function<void()> onArrival = {};

    // These run inside the calls to the pager.

    /// Is not called for the pages that end with the pager.
    std::function<void(const Page&)> onDrop = {};
    /// Hears once of each file that cannot be loaded, and once that the budget is too small for a view.
    std::function<void(const Warning&)> onWarning = {};

    /// Those of the world's document: pages come from its resolver, and open with its keys.
    std::shared_ptr<Sources> sources = {};
};

struct PagerStatistics {
    std::uint64_t loaded = 0;
    std::uint64_t pending = 0;     ///< Wanted, and not yet loaded.
    std::uint64_t overBudget = 0;  ///< In view, but left out for lack of memory.
    std::uint64_t failed = 0;      ///< Files that are missing or damaged.
    std::uint64_t memory = 0;      ///< Bytes that the loaded pages take.
    std::uint64_t loads = 0;       ///< Since the start, with repeats.
    bool operator==(const PagerStatistics&) const = default;
};

/// Loads the pages of one world on worker threads, the most needed first, and drops those that are out of range or
/// over the budget. Use it from one thread, in rounds: ask each section in view what it shows, then call update().
class Pager {
public:
    /// One of a PagedLOD's own children, or a page.
    struct Level {
        const Page* page = nullptr;
        std::size_t child = 0;  ///< A position in `children`, if there is no page.
    };

    /// A node that has no section in or below it.
    struct Part {
        const Ref<Node>& node;
        std::span<const Ref<Node>> above;  ///< From the root down, through the sections.
        const Matrix& toWorld;             ///< From the coordinates of its parent.
        const Page* page = nullptr;        ///< That holds it; null for the world's own scene.
    };

    using BoxTest = std::function<bool(const BoundingBoxd&)>;
    using BoxMeasure = std::function<double(const BoundingBoxd&)>;

    /// The registry must outlive it.
    Pager(const Registry& registry, PagerOptions options);
    Pager(const Pager&) = delete;
    Pager& operator=(const Pager&) = delete;
    ~Pager();

    /// What a PagedLOD shows now. `measure` is its distance or its size on screen, as its range mode calls for. A
    /// coarser level stands in for one that is not loaded.
    std::vector<Level> levelsOf(const Section& section, double measure);

    /// The loaded pages of a PagedGrid that are within its hold radius. Those in view are loaded first. The eye and the
    /// boxes are in the node's coordinates. Given the least length that a pixel covers in a box, the pages hold the
    /// grid's drawingOf() for that length, and are replaced as it changes.
    std::vector<const Page*> pagesAround(const Section& section, const Vec3d& eye, const BoxTest& isInView,
                                         const BoxMeasure& pixelSizeIn = {});

    /// Ends the round: takes in the pages that have arrived, drops others, and gives the workers their order. It never
    /// waits. Returns whether the next round could show anything else.
    bool update();

    /// Waits for the pages in view that this round has asked for. If it returns true, ask again: they may name more.
    /// A round that has waited loads nothing that is out of view.
    bool wait();

    /// Goes through the world at its finest, as far as `touches` accepts boxes in the world's coordinates, until
    /// `visit` returns false. It reads on this thread, and drops earlier pages to stay within the budget. Switches are
    /// obeyed, ProxyNodes are loaded, and nodes whose mask shares no bit with `mask` are passed over. Parts that
    /// `touches` would refuse may be visited too. Throws Error.
    void forEachFinestPart(const Ref<Node>& root, const BoxTest& touches, const std::function<bool(const Part&)>& visit,
                           std::uint32_t mask = UINT32_MAX);

    PagerStatistics statistics() const;

private:
    class Parts;
    std::unique_ptr<Parts> parts_;
};

/// For the pages of a document: they are looked for from its folder, read with its keys and these options, and added to
/// its sources. Each warning is given once. The registry must outlive the result.
PagerOptions pagerOptionsFor(const Registry& registry, const Document& document, ReadOptions options = {});

/// Whether a PagedGrid, or a PagedLOD or ProxyNode that names a file, is in or below the node.
bool hasPages(const Ref<Node>& root);

}  // namespace osgserial
#pragma GCC visibility pop
