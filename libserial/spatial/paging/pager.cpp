#include <osgserial/core/sources.h>
#include <osgserial/spatial/pager.h>

#include "paging/finest_walk.h"

namespace osgserial {

class Pager::Parts {
public:
    Parts(const Registry& registry, PagerOptions options) : store(registry, std::move(options)) {}

    paging::PageStore store;
    paging::PageScheduler scheduler{store};
};

Pager::Pager(const Registry& registry, PagerOptions options)
    : parts_(std::make_unique<Parts>(registry, std::move(options))) {}

Pager::~Pager() = default;

std::vector<Pager::Level> Pager::levelsOf(const Section& section, double measure) {
    if (dynamic_cast<const PagedLOD*>(section.node) == nullptr)
        throw Error(ErrorCode::Misuse, "only a PagedLOD has levels to page");
    return paging::chooseLevels(parts_->store, parts_->scheduler, section, measure);
}

std::vector<const Page*> Pager::pagesAround(const Section& section, const Vec3d& eye, const BoxTest& isInView,
                                            const BoxMeasure& pixelSizeIn) {
    if (dynamic_cast<const PagedGrid*>(section.node) == nullptr)
        throw Error(ErrorCode::Misuse, "only a PagedGrid has slots to page");
    return paging::chooseSlots(parts_->store, parts_->scheduler, section, eye, isInView, pixelSizeIn);
}

bool Pager::update() { return parts_->scheduler.update(); }

bool Pager::wait() { return parts_->scheduler.wait(); }

void Pager::forEachFinestPart(const Ref<Node>& root, const BoxTest& touches,
                              const std::function<bool(const Part&)>& visit, std::uint32_t mask) {
    paging::FinestWalk(parts_->store, parts_->scheduler, touches, visit, mask).run(root);
}

PagerStatistics Pager::statistics() const { return parts_->store.statistics; }

PagerOptions pagerOptionsFor(const Registry& registry, const Document& document, ReadOptions options) {
    if (!options.sources) options.sources = document.sources;
    options = forManyFiles(std::move(options));
    options.threads = 1;  // Several pages are read at once.
    return {.folder = document.folder,
            .allowOutside = options.allowOutside,
            .read = [&registry,
                     options](const std::filesystem::path& file) { return readDocument(registry, file, options).root; },
            .onWarning = options.onWarning,
            .sources = options.sources};
}

}  // namespace osgserial
