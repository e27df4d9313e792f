#include "page_tree.h"

#include <osgserial/math/boxes.h>
#include <osgserial/platform/worker_pool.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <exception>
#include <mutex>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "page_mesh.h"
#include "sampling.h"

namespace osgserial::overview {
namespace {

constexpr std::size_t mostRootsOfPage = 32;
/// Along the longer side of the top page. A page may have a quarter more, since roots reach beyond its quadrant.
constexpr int topTexels = 1024;
/// So a client at 16 pixels of screen-space error shows a texel on two pixels at most.
constexpr double texelsPerError = 8;

/// Roots are sampled in the order of the tree, and whoever finishes the last part of a page makes that page. So only a
/// few surfaces of each level wait at any time.
class PageTree {
public:
    PageTree(const Registry& registry, const Survey& survey, OverviewOptions options)
        : registry_(registry), survey_(survey), options_(std::move(options)), placeOfRoot_(survey.roots.size()) {
        options_.reading.sources = sourcesFor(options_.reading);
        locateRoots();
        std::vector<std::size_t> all(survey.roots.size());
        std::iota(all.begin(), all.end(), 0);
        plan("0", all, {});
    }

    Overview run() {
        std::unordered_map<std::string_view, std::size_t> byName;
        for (std::size_t i = 0; i < survey_.roots.size(); ++i) byName.emplace(survey_.roots[i].name, i);
        const TreeListing listing = [&](const TreeVisitor& visit) {
            for (const OverviewPage& page : pages_) {
                for (const std::size_t root : page.roots) visit(entryOfRoot(root));
            }
        };
        BatchOptions batch = options_.batch;
        batch.isCancelled = [this] { return isCancelled(); };
        const BatchWork work = [&](const TreeEntry& file, const auto& onWarning) -> BatchConclusion {
            takeIn(byName.at(file.name), onWarning);
            return [] {};
        };
        BatchReport report = runBatch(survey_.folder, listing, work, batch);
        if (failure_) std::rethrow_exception(failure_);
        return {std::move(pages_), std::move(report)};
    }

private:
    /// Among the parts of a page.
    struct Place {
        std::size_t page = 0;
        std::size_t part = 0;
    };

    struct Progress {
        Place place;
        std::vector<Surface> parts = {};
        std::size_t finished = 0;
    };

    bool isCancelled() const { return hasFailed_ || (options_.batch.isCancelled && options_.batch.isCancelled()); }

    PointMap moveOf(std::size_t root) const {
        return [this, root](std::span<Vec3d> points) {
            if (options_.move) options_.move(root, points);
        };
    }

    TreeEntry entryOfRoot(std::size_t root) const {
        const std::string& name = survey_.roots[root].name;
        return {.name = name, .size = FileVersion::of(survey_.folder / name).value_or(FileVersion()).size};
    }

    /// In the coordinates of the pages. Empty if that fails, which is reported when the root is sampled.
    BoundingBoxd boxOfRoot(std::size_t root) const try {
        BoundingSphered bound = survey_.roots[root].bound;
        if (!(bound.radius > 0) && !isCancelled()) {
            OverviewOptions quiet = options_;
            quiet.reading.onWarning = {};
            bound = measureRoot(registry_, survey_.folder / survey_.roots[root].name, quiet);
        }
        if (!(bound.radius > 0)) return {};
        std::array points{bound.center, bound.center + Vec3d{bound.radius, 0, 0}};
        moveOf(root)(points);
        const Vec3d reach = Vec3d{1, 1, 1} * lengthOf(points[1] - points[0]);
        return isFinite(inFloats(points[0] + reach)) ? BoundingBoxd{points[0] - reach, points[0] + reach}
                                                     : BoundingBoxd();
    } catch (const Error&) {
        return {};
    }

    void locateRoots() {
        std::vector<BoundingBoxd> boxes(survey_.roots.size());
        parallelFor(boxes.size(), options_.batch.jobs, [&](std::size_t root) { boxes[root] = boxOfRoot(root); });
        BoundingBoxd site;
        for (const BoundingBoxd& box : boxes) enclose(site, box);
        for (const BoundingBoxd& box : boxes) middles_.push_back(middleOf(isEmpty(box) ? site : box));
        width_ = std::max({site.maximum.x - site.minimum.x, site.maximum.y - site.minimum.y, 1.0});
    }

    /// In four at the middle, which keeps distant blocks apart, or in two along a corridor.
    std::array<std::vector<std::size_t>, 4> divide(const std::vector<std::size_t>& roots) const {
        BoundingBoxd box;
        for (const std::size_t root : roots) enclose(box, {middles_[root], middles_[root]});
        const Vec3d middle = middleOf(box), size = box.maximum - box.minimum;
        std::array<std::vector<std::size_t>, 4> parts;
        for (const std::size_t root : roots) {
            const bool isEast = 2 * size.x > size.y && middles_[root].x > middle.x;
            const bool isNorth = 2 * size.y > size.x && middles_[root].y > middle.y;
            parts[(isEast ? 1U : 0U) + (isNorth ? 2U : 0U)].push_back(root);
        }
        if (parts[0].size() < roots.size()) return parts;
        const auto half = roots.begin() + std::ssize(roots) / 2;  // They lie above each other.
        return {{{roots.begin(), half}, {half, roots.end()}}};
    }

    void plan(const std::string& name, const std::vector<std::size_t>& roots, Place place) {
        const std::size_t page = pages_.size();
        pages_.push_back({name});
        progress_.push_back({place});
        if (roots.size() <= mostRootsOfPage) {
            pages_[page].roots = roots;
            for (std::size_t part = 0; part < roots.size(); ++part) placeOfRoot_[roots[part]] = {page, part};
            return;
        }
        for (const std::vector<std::size_t>& part : divide(roots)) {
            if (part.empty()) continue;
            const std::size_t number = pages_[page].pages.size();
            pages_[page].pages.push_back(pages_.size());
            plan(name + std::to_string(number), part, {page, number});
        }
    }

    void takeIn(std::size_t root, const std::function<void(const Warning&)>& onWarning) {
        const std::filesystem::path file = survey_.folder / survey_.roots[root].name;
        OverviewOptions own = options_;
        own.reading.onWarning = [&](Warning warning) {
            if (warning.file.empty()) warning.file = file.string();
            onWarning(warning);
        };
        Surface surface;
        try {
            surface = sampleRoot(registry_, file, moveOf(root), width_ / topTexels, own);
        } catch (...) {
            deliver(placeOfRoot_[root], {});
            throw;
        }
        // A page hands over one level before the root would refine, but not while that is under 128 pixels wide: a
        // window would hold thousands of roots.
        const double side = std::max(surface.map.columns, surface.map.rows) * surface.map.texelSize;
        surface.error = std::min(2 * surface.error, side / 8);
        deliver(placeOfRoot_[root], std::move(surface));
    }

    void deliver(Place place, Surface surface) try {
        OverviewPage& page = pages_[place.page];
        Progress& progress = progress_[place.page];
        {
            const std::lock_guard lock(mutex_);
            progress.parts.resize(page.pages.size() + page.roots.size());
            progress.parts[place.part] = std::move(surface);
            if (++progress.finished < progress.parts.size()) return;
        }
        Surface whole = finishPage(page, std::exchange(progress.parts, {}));
        if (place.page != 0) deliver(progress.place, std::move(whole));
    } catch (...) {
        const std::lock_guard lock(mutex_);
        if (!hasFailed_.exchange(true)) failure_ = std::current_exception();
    }

    Surface finishPage(OverviewPage& page, std::vector<Surface> parts) const {
        Surface whole;
        std::vector<HeightMap> maps;
        for (Surface& part : parts) {
            whole.error = std::max(whole.error, part.error);
            whole.isLit = whole.isLit || part.isLit;
            maps.push_back(std::move(part.map));
        }
        whole.map = HeightMap::merged(std::move(maps), topTexels + topTexels / 4);
        Document scene{.root = {}, .sources = options_.reading.sources};
        if (!whole.map.texels.empty()) {
            const PageMesh mesh = meshOfMap(registry_, whole.map, whole.isLit);
            whole.error = std::max({whole.error, texelsPerError * whole.map.texelSize, mesh.error});
            page.box = mesh.box;
            scene.root = mesh.node;
        }
        page.error = whole.error;
        if (options_.onPage) options_.onPage(page, std::move(scene));
        return whole;
    }

    const Registry& registry_;
    const Survey& survey_;
    OverviewOptions options_;
    std::vector<Vec3d> middles_;
    double width_ = 0;  ///< Of the whole site.
    std::vector<OverviewPage> pages_;
    std::vector<Place> placeOfRoot_;

    std::mutex mutex_;
    std::vector<Progress> progress_;  ///< Of each page.
    std::atomic<bool> hasFailed_ = false;
    std::exception_ptr failure_;
};

}  // namespace

Overview makeAllPages(const Registry& registry, const Survey& survey, const OverviewOptions& options) {
    return PageTree(registry, survey, options).run();
}

}  // namespace osgserial::overview
