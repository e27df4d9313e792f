#include "gl/renderer.h"

#include "gl/collecting/collector.h"
#include "gl/collecting/sight.h"
#include "gl/drawing/painter.h"
#include "gl/drawing/resources.h"

namespace osgserial::gl {

struct Renderer::Parts {
    explicit Parts(SceneSource given) : source(std::move(given)) {}

    const SceneSource source;
    Problems problems{source};
    SceneFiles files{source, problems};
    const DrawGraph graph{source, files, problems};
    const std::unique_ptr<Sight> sight = Sight::forScene(source, graph, problems);
    CollectorMemory memory{problems};
    Resources resources{files, problems};

    void forgetRetired() {
        bool hasStateSet = false;
        for (const Ref<const Object>& object : memory.retired) {
            resources.forget(*object);
            hasStateSet = hasStateSet || dynamic_cast<const StateSet*>(object.get()) != nullptr;
        }
        if (hasStateSet) {
            memory.states.clear();
            resources.programs.forgetStates();
        }
        memory.retired.clear();
    }
};

Renderer::Renderer(SceneSource source) {
    if (source.registry == nullptr) throw Error(ErrorCode::Misuse, "a renderer needs a registry");
    parts_ = std::make_unique<Parts>(std::move(source));
}

Renderer::~Renderer() = default;

BoundingBoxd Renderer::bounds() const { return parts_->graph[parts_->graph.root()].extent.box; }

bool Renderer::isAnimated() const { return parts_->graph.isAnimated() || parts_->resources.programs.followTime(); }

const DrawGraph& Renderer::graph() const { return parts_->graph; }

std::vector<DebugOutline> Renderer::outlines() const {
    return parts_->sight ? parts_->sight->manager().outlines() : std::vector<DebugOutline>();
}

void Renderer::survey(const View& view, const FrameSettings& settings, const ItemListener& listener) {
    Collector(view, settings, parts_->memory, listener).run(parts_->graph, parts_->sight.get());
}

FrameStatistics Renderer::draw(const View& view, const FrameSettings& settings) {
    if (!isValid(view) || settings.width <= 0 || settings.height <= 0)
        throw Error(ErrorCode::Misuse, "a frame needs a valid view and a size");
    if (!hasVersion(30)) throw Error(ErrorCode::Unsupported, "drawing needs OpenGL 3.0 or later");
    const DrawList list = Collector(view, settings, parts_->memory, {}).run(parts_->graph, parts_->sight.get());
    FrameStatistics statistics = paint(list, view, settings.time, parts_->resources);
    if (parts_->sight) parts_->sight->addCountsTo(statistics);
    parts_->forgetRetired();
    parts_->files.forgetPixels();
    return statistics;
}

}  // namespace osgserial::gl
