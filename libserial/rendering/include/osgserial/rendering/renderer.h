#pragma once

// Drawing in an OpenGL context that the program owns, such as its window's. Without one, use a Canvas.
//
//     const auto renderer = makeRenderer(sceneSourceOf(registry, document));
//     renderer->draw(overviewOf(renderer->bounds(), aspect), {.width = width, .height = height});

#include <osgserial/core/image.h>
#include <osgserial/rendering/frame.h>
#include <osgserial/rendering/scene_source.h>
#include <osgserial/spatial/spatial_index.h>
#include <osgserial/spatial/view.h>

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

struct Geometry;

/// A box that may be rotated.
struct OrientedBox {
    BoundingBoxd box;
    Matrix toWorld;

    /// The axis-aligned box around it.
    BoundingBoxd inWorld() const;
};

/// A mesh as one frame draws it: posed, and with shapes and text turned into triangles.
struct DrawnMesh {
    const Geometry& geometry;
    const BoundingBoxd& box;  ///< In the geometry's coordinates.
    const Matrix& modelView;
    /// From the root down. The renderer may add nodes of its own at both ends.
    const std::vector<const Node*>& path;
};

/// Draws one scene as OpenSceneGraph does, and keeps its meshes, textures and programs in OpenGL. To show a scene that
/// has changed, make a new one. Only draw(), and the destructor after it, need a context: the same one each time, with
/// the compatibility profile of OpenGL 3.0 or later.
class Renderer {
public:
    virtual ~Renderer() = default;

    /// Around all that can be drawn, in the scene's coordinates: what to give to framed() or overviewOf().
    virtual BoundingBoxd bounds() const = 0;
    /// For the scene's clips and their lengths.
    virtual const Animator& animator() const = 0;
    /// Whether the picture depends on FrameSettings::time. Shaders count once they have been drawn.
    virtual bool isAnimated() const = 0;
    /// Whether parts of the scene are loaded only as views need them.
    virtual bool isPaged() const = 0;

    /// Clears and fills the bound framebuffer, from its lower left corner. That should have depth and stencil buffers.
    /// It expects OpenGL's default state, and leaves that behind. Throws Error, before it draws anything, if the view
    /// passes the limit "instances" or "triangles". The renderer can then still draw other views.
    virtual FrameStatistics draw(const View& view, const FrameSettings& settings) = 0;

    /// Visits what draw() would draw with the pages that are loaded. It passes over head-up displays, what is drawn
    /// into textures, and what writes no colour.
    virtual void forEachMeshInView(const View& view, const FrameSettings& settings,
                                   const std::function<void(const DrawnMesh&)>& visit) = 0;
    /// A frame may free the nodes of a page. This keeps one alive; it is null for a node that is in no page.
    virtual Ref<const Node> retain(const Node* node) const = 0;
    /// The page, or the file of a ProxyNode, whose root this is. Empty for any other node.
    virtual std::filesystem::path fileOf(const Node* root) const = 0;
    /// The box of one instance of a node, at the settings' time. `path` leads from a child of the root down to the
    /// node. Empty if that has no place in the world.
    virtual std::optional<OrientedBox> boxOf(std::span<const Ref<Node>> path, const FrameSettings& settings) const = 0;
    /// The scene manager's cells, zones and portals. None without a manager.
    virtual std::vector<DebugOutline> outlines() const = 0;
};

/// An OpenGL framebuffer object with the buffers that a Renderer needs. Its context must be current for every call.
class Framebuffer {
public:
    virtual ~Framebuffer() = default;

    /// Its OpenGL name.
    virtual unsigned name() const = 0;
    virtual void bind() const = 0;
    /// RGBA bytes with no padding, bottom row first, with the samples of each pixel averaged.
    virtual Ref<Image> read() const = 0;
};

/// Throws Error if the `gl` module is not installed.
std::unique_ptr<Renderer> makeRenderer(SceneSource source);

/// With `samples` to a pixel, or as many as the driver has. Throws Error if the driver cannot hold that size.
std::unique_ptr<Framebuffer> makeFramebuffer(int width, int height, int samples);

}  // namespace osgserial
#pragma GCC visibility pop
