#pragma once

#include <osgserial/rendering/renderer.h>

#include <memory>

namespace osgserial::gl {

class DrawGraph;
struct DrawItem;

/// Is given an item with its box, in its own coordinates, and the nodes from the top of the DrawGraph down to it.
using ItemListener = std::function<void(const DrawItem&, const BoundingBoxd&, const std::vector<const Node*>& path)>;

class GlRenderer final : public Renderer {
public:
    explicit GlRenderer(SceneSource source);
    GlRenderer(const GlRenderer&) = delete;
    GlRenderer& operator=(const GlRenderer&) = delete;
    ~GlRenderer() override;

    BoundingBoxd bounds() const override;
    const Animator& animator() const override;
    bool isAnimated() const override;
    bool isPaged() const override;
    FrameStatistics draw(const View& view, const FrameSettings& settings) override;
    void forEachMeshInView(const View& view, const FrameSettings& settings,
                           const std::function<void(const DrawnMesh&)>& visit) override;
    Ref<const Node> retain(const Node* node) const override;
    std::filesystem::path fileOf(const Node* root) const override;
    std::optional<OrientedBox> boxOf(std::span<const Ref<Node>> path, const FrameSettings& settings) const override;
    std::vector<DebugOutline> outlines() const override;

    /// Goes through all that draw() would draw. It needs no context, and waits for no page.
    void collect(const View& view, const FrameSettings& settings, const ItemListener& listener);

private:
    const DrawGraph& graph() const;

    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace osgserial::gl
