#include "paging/scene_pages.h"

#include <osgserial/scene/geometry.h>

#include "collecting/collector.h"

namespace osgserial::gl {
namespace {

std::shared_ptr<PageDrawing> drawingAttachedTo(const Page& page) {
    return std::static_pointer_cast<PageDrawing>(page.attachment);
}

}  // namespace

ScenePages::ScenePages(const Backstage& backstage, const DrawGraph& graph, std::vector<Ref<const Object>>& retired,
                       std::function<void()> forgetRetired)
    : backstage_(backstage),
      retired_(retired),
      forgetRetired_(std::move(forgetRetired)),
      own_(*backstage.source.registry, graph, backstage.files),
      pager_(*backstage.source.registry,
             {.folder = backstage.source.folder,
              .allowOutside = backstage.source.allowOutside,
              .memoryBudget = backstage.source.memoryBudget,
              .read = [this](const std::filesystem::path& file) { return readSceneFile(backstage_.source, file); },
              .attach = [this](const Page& page) { return std::make_shared<PageDrawing>(page, backstage_.source); },
              .onArrival = backstage.source.onPageArrival,
              .onDrop = [this](const Page& page) { release(page); },
              .onWarning = [this](const Warning& warning) { backstage_.problems.report(warning.message); },
              .sources = backstage.source.sources}) {
    backstage.files.paging.pages = this;
    hold(own_);
}

void ScenePages::hold(const Holdings& holdings) {
    for (const Object* object : holdings.objects()) ++holders_[object];
}

void ScenePages::collect(Collector& collector, const Page& page, const Surroundings& inner) {
    const std::shared_ptr<PageDrawing> drawing = drawingAttachedTo(page);
    if (collected_.insert(drawing).second) {
        drawing->files.paging.pages = this;
        drawing->files.paging.within = &page;
        hold(drawing->holdings);
    }
    const std::size_t itemsBefore = collector.list().items.size();
    collector.collectGraph(drawing->graph, inner);
    if (drawing->hasMakers)
        noteWhatActorsMade(*drawing, std::span(collector.list().items).subspan(itemsBefore), *inner.state);
    for (const std::string& warning : drawing->takeWarnings()) backstage_.problems.report(warning);
}

/// Pages further in have had their turn, and keep what they claimed.
void ScenePages::noteWhatActorsMade(const PageDrawing& drawing, std::span<const DrawItem> items,
                                    const State& inherited) {
    const auto note = [&](const Object* object) {
        if (!holders_.contains(object)) madeIn_.try_emplace(object, &drawing);
    };
    for (const DrawItem& item : items) {
        note(item.geometry);
        for (const auto& setting : item.state->attributes) {
            if (valueIn(inherited.attributes, setting.key) != setting.value) note(setting.value);
        }
    }
}

void ScenePages::uploadTextures(Resources& resources) {
    own_.uploadTextures(resources, backstage_.files);
    for (const auto& drawing : collected_) drawing->holdings.uploadTextures(resources, backstage_.files);
}

void ScenePages::release(const Page& page) {
    const std::shared_ptr<PageDrawing> drawing = drawingAttachedTo(page);
    if (collected_.erase(drawing) == 0) return;
    drawing->holdings.withdrawPixels(backstage_.files);
    for (const Object* object : drawing->holdings.objects()) {
        if (--holders_[object] > 0) continue;
        holders_.erase(object);
        retired_.emplace_back(drawing, object);
    }
    if (drawing->hasMakers) {
        for (const auto& [object, maker] : madeIn_) {
            if (maker == drawing.get()) retired_.emplace_back(drawing, object);
        }
    }
    retired_.push_back(make<StateSet>());  // For those that actors made.
    forgetRetired_();
}

Ref<const Node> ScenePages::share(const Node* node) const {
    for (const auto& drawing : collected_) {
        const std::vector<const Object*>& objects = drawing->holdings.objects();
        if (std::ranges::find(objects, node) != objects.end()) return {drawing, node};
    }
    return nullptr;
}

bool ScenePages::isAnimated() const {
    return std::ranges::any_of(collected_, [](const auto& drawing) { return drawing->graph.isAnimated(); });
}

}  // namespace osgserial::gl
