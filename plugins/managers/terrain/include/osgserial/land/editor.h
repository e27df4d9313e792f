#pragma once

#include <osgserial/core/reading.h>
#include <osgserial/land/world.h>

#include <filesystem>
#include <memory>

#pragma GCC visibility push(default)
namespace osgserial::land {

/// Opens a world to look things up in it and to change it, and loads tiles as it needs them. A change reaches all tiles
/// that share the place, and whoever draws or queries world(). Use it from one thread. Every call may throw Error,
/// as one does that names a sample or cell outside the world.
class Editor {
public:
    /// The registry must outlive it. The options' keys also encrypt again what was encrypted.
    Editor(const Registry& registry, const std::filesystem::path& worldFile, ReadOptions options = {});
    Editor(const Editor&) = delete;
    Editor& operator=(const Editor&) = delete;
    ~Editor();

    /// While the editor lives, queries on it load the tiles that they need.
    const Ref<World>& world() const;

    /// Between the samples too. Empty in an open hole and outside the world.
    std::optional<double> heightAt(double x, double y);

    float height(const Sample& sample);
    void setHeight(const Sample& sample, float height);
    bool isHole(const Sample& cell);
    void setHole(const Sample& cell, bool isHole);
    /// The weights of the layers, from 0 to 1.
    Vec4f blend(const Sample& sample);
    void setBlend(const Sample& sample, const Vec4f& weights);

    /// Has save() bake all light maps anew. Call it after changing the world's sun or children.
    void relight();

    /// Bakes the shadows that new heights cast, then writes the tiles that changed and the world, each whole and in the
    /// form that its file had. Returns the number of tiles. If it throws, what is not yet written stays unsaved.
    std::size_t save();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace osgserial::land
#pragma GCC visibility pop
