#pragma once

#include <memory>

#include "frame.h"

namespace osgserial {
struct DebugOutline;
}

namespace osgserial::gl {

class DrawGraph;
struct DrawItem;

/// Hears of an item with its box, in its own coordinates, and the nodes from the top of the DrawGraph down to it.
using ItemListener = std::function<void(const DrawItem&, const BoundingBoxd&, const std::vector<const Node*>& path)>;

/// Draws one scene as OpenSceneGraph does, and keeps its meshes, textures and programs in OpenGL. To show a scene that
/// has changed, make a new one. The same compatibility context must be current for draw() and for the destructor.
class Renderer {
public:
    /// Needs no context yet.
    explicit Renderer(SceneSource source);
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    /// Around all that can be drawn, in the scene's coordinates: what to give to framed() or overviewOf().
    BoundingBoxd bounds() const;

    /// Whether the picture depends on FrameSettings::time. Shaders count once they have been drawn.
    bool isAnimated() const;

    /// Whether parts of the scene are loaded only as views need them.
    bool isPaged() const;
    /// The nodes of a page end when a frame drops it. This keeps one alive; it is null for a node that is in no page.
    Ref<const Node> share(const Node* node) const;

    /// Clears and fills the bound framebuffer, from its lower left corner. That should have depth and stencil buffers.
    /// It expects OpenGL's default state, and leaves that behind.
    FrameStatistics draw(const View& view, const FrameSettings& settings);

    /// Goes through what draw() would draw. It needs no context, and waits for no page.
    void survey(const View& view, const FrameSettings& settings, const ItemListener& listener);
    const DrawGraph& graph() const;
    /// The scene manager's cells, zones and portals. None without a manager.
    std::vector<DebugOutline> outlines() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace osgserial::gl
