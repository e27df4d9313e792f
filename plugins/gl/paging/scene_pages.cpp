#include "paging/scene_pages.h"

#include <osgserial/scene/geometry.h>

#include "collecting/collector.h"

namespace osgserial::gl {
namespace {

std::shared_ptr<PageDrawing> drawingAttachedTo(const Page& page) {
    return std::static_pointer_cast<PageDrawing>(page.attachment);
}

}  // namespace

ScenePages::ScenePages(const FeatureContext& context, const DrawGraph& graph, std::vector<Ref<const Object>>& retired,
                       std::function<void()> forgetRetired)
    : context_(context),
      retired_(retired),
      forgetRetired_(std::move(forgetRetired)),
      own_(*context.source.registry, graph, context.files),
      pager_(*context.source.registry,
             {.folder = context.source.folder,
              .allowOutside = context.source.allowOutside,
              .memoryBudget = context.source.memoryBudget,
              .read = [this](const std::filesystem::path& file) { return readSceneFile(context_.source, file); },
              .attach = [this](const Page& page) { return std::make_shared<PageDrawing>(page, context_.source); },
              .onArrival = context.source.onPageArrival,
              .onDrop = [this](const Page& page) { release(page); },
              .onWarning = [this](const Warning& warning) { context_.problems.report(warning.message); },
              .sources = context.source.sources}) {
    context.files.paging.pages = this;
    hold(own_);
}

void ScenePages::hold(const GraphObjects& contents) {
    for (const Object* object : contents.objects()) ++holders_[object];
}

void ScenePages::collect(Collector& collector, const Page& page, const CullState& inner) {
    const std::shared_ptr<PageDrawing> drawing = drawingAttachedTo(page);
    if (collected_.insert(drawing).second) {
        drawing->files.paging.pages = this;
        drawing->files.paging.within = &page;
        hold(drawing->contents);
    }
    const std::size_t itemsBefore = collector.list().items.size();
    collector.collectGraph(drawing->graph, inner);
    if (drawing->hasMakers)
        noteWhatHandlersMade(*drawing, std::span(collector.list().items).subspan(itemsBefore), *inner.state);
    for (const std::string& warning : drawing->takeWarnings()) context_.problems.report(warning);
}

/// Pages further in have had their turn, and keep what they claimed.
void ScenePages::noteWhatHandlersMade(const PageDrawing& drawing, std::span<const DrawItem> items,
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
    own_.uploadTextures(resources, context_.files);
    for (const auto& drawing : collected_) drawing->contents.uploadTextures(resources, context_.files);
}

void ScenePages::release(const Page& page) {
    const std::shared_ptr<PageDrawing> drawing = drawingAttachedTo(page);
    if (collected_.erase(drawing) == 0) return;
    drawing->contents.withdrawPixels(context_.files);
    for (const Object* object : drawing->contents.objects()) {
        if (--holders_[object] > 0) continue;
        holders_.erase(object);
        retired_.emplace_back(drawing, object);
    }
    if (drawing->hasMakers) {
        for (const auto& [object, maker] : madeIn_) {
            if (maker == drawing.get()) retired_.emplace_back(drawing, object);
        }
    }
    retired_.push_back(make<StateSet>());  // For those that handlers made.
    forgetRetired_();
}

Ref<const Node> ScenePages::share(const Node* node) const {
    for (const auto& drawing : collected_) {
        const std::vector<const Object*>& objects = drawing->contents.objects();
        if (std::ranges::find(objects, node) != objects.end()) return {drawing, node};
    }
    return nullptr;
}

std::filesystem::path ScenePages::fileOf(const Node* root) const {
    for (const auto& drawing : collected_) {
        if (std::filesystem::path file = drawing->fileOf(root); !file.empty()) return file;
    }
    return {};
}

bool ScenePages::isAnimated() const {
    return std::ranges::any_of(collected_, [](const auto& drawing) { return drawing->graph.isAnimated(); });
}

}  // namespace osgserial::gl
