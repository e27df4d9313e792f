#pragma once

// Seamless, paged terrain with holes; see docs/terrain.md. OpenSceneGraph's own osgTerrain is in scene/terrain.h.

#include <osgserial/land/tile.h>
#include <osgserial/spatial/paged_grid.h>

#include <map>
#include <string>
#include <tuple>

#pragma GCC visibility push(default)
namespace osgserial::land {

/// The column and row of a sample or a cell in a whole world. Sample (0, 0) lies at its origin.
using Sample = Vec2<std::int64_t>;

/// A kind of ground, such as grass or rock.
struct Layer : Object {
    Vec3f color{0.5F, 0.5F, 0.5F};  ///< Without a texture, its colour. With one, that texture's mean.
    Ref<Image> texture;
    Ref<Image> normalMap;  ///< Red leans to +x and green to +y.
    double size = 10;      ///< The side of one repeat of both.
};

/// A grid of tiles in other files, with z up. Its children are what stands on it and around it.
struct World : Group, PagedGrid, WorldGeometry {
    static constexpr std::size_t mostLayers = 4;

    struct Entry {
        std::string fileName;
        Vec2f heights;  ///< The least and the greatest.
        /// Changed, and not yet in its file. Only an Editor saves it.
        Ref<Tile> unsaved = {};
        bool operator==(const Entry&) const = default;
    };

    struct RowByRow {
        bool operator()(const Vec2i& a, const Vec2i& b) const { return std::tie(a.y, a.x) < std::tie(b.y, b.x); }
    };

    Layout layout;
    BoundingBoxd extent;                     ///< Around all tiles.
    std::map<Vec2i, Entry, RowByRow> tiles;  ///< By slot. A slot that is not listed is empty.
    std::vector<Ref<Layer>> layers;
    Vec3d sun;  ///< The direction towards it for which the light maps are baked. Zero if there are none.

    double loadRadius = 4000;
    double holdRadius = 5000;
    double pixelError = 2;            ///< How far on screen a level of detail may stray.
    double compositeDistance = 1000;  ///< From here on the composite map is drawn in place of the layers.
    /// False draws and queries the ground as if it had no holes. The tiles keep them.
    bool holesAreOpen = true;

    /// Gives queries the tile in a listed slot, or null. Without it they see only unsaved tiles. An Editor sets it.
    std::function<Ref<Node>(const Vec2i& slot)> loadTile;

    PageGrid grid() const override;
    std::string fileOf(const Vec2i& slot) const override;
    bool listsItsFiles() const override { return true; }
    Ref<Node> unsavedPage(const Vec2i& slot) const override;
    std::optional<Vec2d> heightsOf(const Vec2i& slot) const override;
    Ref<StateSet> pageState() const override;
    Ref<Node> contentOf(const Vec2i& slot, const Ref<Node>& page) const override;
    Ref<Node> drawingOf(const Ref<Node>& page, double pixelSize) const override;
    std::vector<std::string*> storedFileNames() override;

    // These throw Error for a tile that does not fit the world.
    BoundingBoxd bounds() const override;
    std::optional<Hit> intersect(const Ray& ray) const override;
    bool anyTriangle(const BoundingBoxd& box, const std::function<bool(const Triangle&)>& accepts) const override;
};

/// Throws Error if the layout is not valid, or a layer, a distance or the sun is not. It opens no tile.
void requireValid(const World& world);

}  // namespace osgserial::land
#pragma GCC visibility pop
