#include <osgserial/meaning/levels.h>
#include <osgserial/spatial/facing.h>
#include <osgserial/spatial/paged_grid.h>

#include "collecting/collector.h"
#include "detail/pixel_size.h"
#include "paging/scene_pages.h"

namespace osgserial::gl {
namespace {

class SectionHandler : public NodeHandler {
public:
    SectionHandler(const SceneFiles& files, const Node& node)
        : paging_(files.paging), folder_(files.folderOf(node)), node_(node) {}

protected:
    ScenePages& pages() const { return *paging_.pages; }
    Section section() const { return {&node_, paging_.within, folder_}; }

private:
    const PagingLink& paging_;
    const std::filesystem::path* folder_;
    const Node& node_;
};

class PagedLevelsHandler final : public SectionHandler {
public:
    using SectionHandler::SectionHandler;

    void collect(Collector& collector, const DrawNode& entry, const CullState& inner) override {
        const std::vector<Pager::Level> levels = pages().pager().levelsOf(section(), collector.measureOf(entry, inner));
        if (levels.empty()) ++collector.list().outOfRange;
        for (const Pager::Level& level : levels) {
            if (level.page != nullptr) {
                pages().collect(collector, *level.page, inner);
            } else if (level.child < entry.childCount) {
                collector.collectChild(entry, level.child, inner);
            }
        }
    }
};

class PagedGridHandler final : public SectionHandler {
public:
    PagedGridHandler(const SceneFiles& files, const Node& node, const StateSet* pageState)
        : SectionHandler(files, node), pageState_(pageState) {}

    void collect(Collector& collector, const DrawNode& entry, const CullState& inner) override {
        const auto isInView = [&](const BoundingBoxd& box) {
            const BoundingSphered sphere = extentOf(box).sphere;
            return inner.frustum->sees(inner.toEye(sphere.center), sphere.radius * inner.scale);
        };
        const auto pixelSizeIn = [&](const BoundingBoxd& box) { return pixelSizeForDetailIn(box, collector, inner); };
        CullState abovePages = inner;
        if (pageState_ != nullptr) collector.enterState(*pageState_, abovePages);
        for (const Page* page : pages().pager().pagesAround(section(), eyeOf(inner.modelView), isInView, pixelSizeIn))
            pages().collect(collector, *page, abovePages);
        collector.collectInside(entry, inner);
    }

private:
    const StateSet* pageState_;
};

/// Where the grid has no end, what is in reach of its origin.
BoundingBoxd framingBoxOf(const PageGrid& grid) {
    const Vec3d origin{grid.origin.x, grid.origin.y, 0}, reach{grid.loadRadius, grid.loadRadius, 0};
    BoundingBoxd box = grid.extent;
    for (const auto axis : {&Vec3d::x, &Vec3d::y, &Vec3d::z}) {
        if (!std::isfinite(box.minimum.*axis)) box.minimum.*axis = origin.*axis - reach.*axis;
        if (!std::isfinite(box.maximum.*axis)) box.maximum.*axis = origin.*axis + reach.*axis;
    }
    return isFinite(box.minimum) && isFinite(box.maximum) ? box : BoundingBoxd();
}

class PagingFeature final : public Feature {
public:
    explicit PagingFeature(const FeatureContext& context) : files_(context.files), problems_(context.problems) {}

    bool handlesClassOf(const Node& node) const override {
        return dynamic_cast<const PagedLOD*>(&node) != nullptr || dynamic_cast<const PagedGrid*>(&node) != nullptr;
    }

    std::unique_ptr<NodeHandler> handlerFor(const DrawGraph& /*graph*/, DrawNode& entry) override {
        const auto* levels = dynamic_cast<const PagedLOD*>(entry.node);
        if (levels != nullptr && std::ranges::all_of(levels->fileNames, &std::string::empty)) return nullptr;
        files_.paging.hasSections = true;
        if (levels != nullptr) return std::make_unique<PagedLevelsHandler>(files_, *levels);

        const auto& grid = dynamic_cast<const PagedGrid&>(*entry.node);
        entry.extent = enclosing({entry.extent, extentOf(framingBoxOf(grid.grid()))});
        entry.isCullable = false;
        try {
            const Ref<StateSet>& pageState = files_.paging.pageStates.emplace_back(grid.pageState());
            return std::make_unique<PagedGridHandler>(files_, *entry.node, pageState.get());
        } catch (const Error& error) {
            problems_.report(*entry.node, "is drawn without its pages: " + error.diagnostic().message);
            return nullptr;
        }
    }

private:
    SceneFiles& files_;
    Problems& problems_;
};

}  // namespace

std::unique_ptr<Feature> makePagingFeature(const FeatureContext& context) {
    return std::make_unique<PagingFeature>(context);
}

}  // namespace osgserial::gl
