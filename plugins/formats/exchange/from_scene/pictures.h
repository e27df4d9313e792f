#pragma once

#include <osgserial/core/image.h>

#include <unordered_map>

#include <exchange/neighbours.h>

namespace osgserial::exchange {

/// Adds a scene's images to a model, each once. PNG and JPEG files keep their bytes, and all else becomes PNG.
class PictureCollector {
public:
    PictureCollector(std::vector<ModelPicture>& pictures, Neighbours neighbours, const Registry& registry,
                     const Limits& limits, Losses& losses)
        : pictures_(pictures),
          neighbours_(std::move(neighbours)),
          registry_(registry),
          limits_(limits),
          losses_(losses) {}

    /// Its position in the list. Empty, and a loss, if it is missing or cannot be decoded.
    std::optional<std::size_t> add(const Image& image);

    /// In pixels; empty if the picture cannot be decoded.
    std::optional<Vec2d> sizeOf(std::size_t picture) const;

private:
    std::optional<ModelPicture> pictureOf(const Image& image);
    ModelPicture pictureOfFile(const std::string& name, Bytes file) const;
    ModelPicture pictureOfPixels(const std::string& name, const Image& pixels) const;
    std::optional<std::size_t> positionOf(ModelPicture picture);

    std::vector<ModelPicture>& pictures_;
    Neighbours neighbours_;
    const Registry& registry_;
    const Limits& limits_;
    Losses& losses_;
    std::unordered_map<const Image*, std::optional<std::size_t>> byImage_;
    std::unordered_map<std::string, std::optional<std::size_t>> byExternalName_;
    std::unordered_multimap<std::size_t, std::size_t> byHash_;
};

}  // namespace osgserial::exchange
