#include "renderer.h"

#include "collecting/collector.h"
#include "collecting/visible_set.h"
#include "drawing/painter.h"
#include "drawing/resources.h"
#include "paging/scene_pages.h"
#include "passes/impostor_pictures.h"

namespace osgserial::gl {

struct GlRenderer::Parts {
    explicit Parts(SceneSource given) : source(std::move(given)) {
        if (!files.paging.hasSections) return;
        resources.buffers.shareOnlySmallBuffers();
        resources.backlog.keepShort();
        pages.emplace(FeatureContext{source, files, problems}, graph, memory.retired, [this] { forgetRetired(); });
    }

    const SceneSource source;
    Problems problems{source};
    SceneFiles files{source, problems};
    const DrawGraph graph{source, files, problems};
    const std::unique_ptr<VisibleSet> visibleSet = VisibleSet::forScene(source, graph, problems);
    CollectorMemory memory{problems};
    Resources resources{files, problems};
    std::optional<ScenePages> pages;

    void forgetStates() {
        memory.states.clear();
        resources.programs.forgetStates();
    }

    void forgetRetired() {
        bool hasStateSet = false;
        for (const Ref<const Object>& object : memory.retired) {
            resources.forget(*object);
            if (pages) pages->noteRetired(*object);
            hasStateSet = hasStateSet || dynamic_cast<const StateSet*>(object.get()) != nullptr;
        }
        if (hasStateSet) forgetStates();
        memory.retired.clear();
    }

    DrawList collect(const View& view, const FrameSettings& settings, const ItemListener& listener) {
        try {
            return Collector(view, settings, source.limits, memory, listener).run(graph, visibleSet.get());
        } catch (const Error&) {
            forgetStates();  // They would count against the next frame.
            if (memory.impostors) memory.impostors->redrawAll();
            throw;
        }
    }

    FrameStatistics drawWhatIsLoaded(const View& view, const FrameSettings& settings) {
        const DrawList list = collect(view, settings, {});
        if (pages) pages->uploadTextures(resources);
        FrameStatistics statistics = paint(list, view, settings.time, resources);
        if (visibleSet) visibleSet->addCountsTo(statistics);
        forgetRetired();
        files.forgetPixels();
        return statistics;
    }
};

GlRenderer::GlRenderer(SceneSource source) {
    if (source.registry == nullptr) throw Error(ErrorCode::Misuse, "a renderer needs a registry");
    parts_ = std::make_unique<Parts>(std::move(source));
}

GlRenderer::~GlRenderer() = default;

BoundingBoxd GlRenderer::bounds() const { return parts_->graph[parts_->graph.root()].extent.box; }

const Animator& GlRenderer::animator() const { return parts_->graph.animator(); }

bool GlRenderer::isAnimated() const {
    return parts_->graph.isAnimated() || parts_->resources.programs.followTime() ||
           (parts_->pages && parts_->pages->isAnimated());
}

bool GlRenderer::isPaged() const { return parts_->pages.has_value(); }

Ref<const Node> GlRenderer::retain(const Node* node) const {
    return parts_->pages ? parts_->pages->share(node) : nullptr;
}

std::filesystem::path GlRenderer::fileOf(const Node* root) const {
    const std::filesystem::path named = parts_->files.fileOf(root);
    return named.empty() && parts_->pages ? parts_->pages->fileOf(root) : named;
}

const DrawGraph& GlRenderer::graph() const { return parts_->graph; }

std::vector<DebugOutline> GlRenderer::outlines() const {
    return parts_->visibleSet ? parts_->visibleSet->manager().outlines() : std::vector<DebugOutline>();
}

void GlRenderer::collect(const View& view, const FrameSettings& settings, const ItemListener& listener) {
    parts_->collect(view, settings, listener);
}

FrameStatistics GlRenderer::draw(const View& view, const FrameSettings& settings) {
    if (!isValid(view) || settings.width <= 0 || settings.height <= 0)
        throw Error(ErrorCode::Misuse, "a frame needs a valid view and a size");
    if (!hasVersion(30)) throw Error(ErrorCode::Unsupported, "drawing needs OpenGL 3.0 or later");
    if (!parts_->pages) return parts_->drawWhatIsLoaded(view, settings);

    Pager& pager = parts_->pages->pager();
    const auto hasNewPages = [&] { return settings.waitsForPages && pager.wait(); };
    FrameStatistics statistics;
    do {
        // Each level names the next, and collecting finds those without painting.
        for (bool isAsking = settings.waitsForPages; isAsking; isAsking = pager.wait())
            collect(view, settings, [](const auto&...) {});
        statistics = parts_->drawWhatIsLoaded(view, settings);
    } while (hasNewPages());
    statistics.needsAnotherFrame = !settings.moreViewportsFollow && pager.update();
    statistics.pages = pager.statistics();
    return statistics;
}

}  // namespace osgserial::gl
