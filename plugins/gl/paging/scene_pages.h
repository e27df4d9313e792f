#pragma once

#include "collecting/cull_state.h"
#include "paging/page_drawing.h"

namespace osgserial::gl {

/// The pages of one renderer's scene: their pager, and who holds which of the things that OpenGL remembers.
class ScenePages {
public:
    /// All must outlive this. It decodes the images of the scene itself, so that no frame reads a file. The objects of
    /// a page that is dropped go to `retired`, which `forgetRetired` must then empty.
    ScenePages(const FeatureContext& context, const DrawGraph& graph, std::vector<Ref<const Object>>& retired,
               std::function<void()> forgetRetired);

    Pager& pager() { return pager_; }
    void collect(Collector& collector, const Page& page, const CullState& inner);
    /// Of the pages that have been collected for the first time.
    void uploadTextures(Resources& resources);
    /// A handler has retired it.
    void noteRetired(const Object& object) { madeIn_.erase(&object); }

    /// Keeps the node's page alive. Null for a node that is in none.
    Ref<const Node> share(const Node* node) const;
    /// As Renderer::fileOf().
    std::filesystem::path fileOf(const Node* root) const;
    bool isAnimated() const;

private:
    void hold(const GraphObjects& contents);
    void noteWhatHandlersMade(const PageDrawing& drawing, std::span<const DrawItem> items, const State& inherited);
    void release(const Page& page);

    const FeatureContext context_;
    std::vector<Ref<const Object>>& retired_;
    std::function<void()> forgetRetired_;
    GraphObjects own_;
    std::unordered_set<std::shared_ptr<PageDrawing>> collected_;
    /// How many graphs have each object. The pages of a grid may share some.
    std::unordered_map<const Object*, std::uint32_t> holders_;
    std::unordered_map<const Object*, const PageDrawing*> madeIn_;
    Pager pager_;
};

}  // namespace osgserial::gl
