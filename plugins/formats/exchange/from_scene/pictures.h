#pragma once

#include <osgserial/core/image.h>

#include <unordered_map>

#include <exchange/neighbours.h>

namespace osgserial::exchange {

/// Adds a scene's images to a model, each once. The images must live until encode() has given the pictures their files.
class PictureCollector {
public:
    PictureCollector(std::vector<ModelPicture>& pictures, Neighbours neighbours, const Registry& registry,
                     const WriteOptions& options, Losses& losses)
        : pictures_(pictures),
          neighbours_(std::move(neighbours)),
          registry_(registry),
          options_(options),
          losses_(losses) {}

    /// Its position in the list. Empty, and a loss, if it is missing or cannot be decoded.
    std::optional<std::size_t> add(const Image& image);

    /// In pixels; empty if the picture cannot be decoded.
    std::optional<Vec2d> sizeOf(std::size_t picture) const;

    /// Comes last. Works on all cores, and gives the same files for any number.
    void encode(const std::vector<ModelMaterial>& materials);

private:
    std::optional<std::size_t> addOrReport(const Image& image);
    std::size_t positionOf(std::string name, Bytes file, const Image* pixels);
    /// Throws Error if the picture is of no use.
    bool isTranslucent(ByteView file, const Image* pixels) const;

    std::vector<ModelPicture>& pictures_;
    std::vector<const Image*> pixels_;  ///< For each picture; null if it comes from a file.
    Neighbours neighbours_;
    const Registry& registry_;
    const WriteOptions& options_;
    Losses& losses_;
    std::unordered_map<const Image*, std::optional<std::size_t>> byImage_;
    std::unordered_map<std::string, std::optional<std::size_t>> byExternalName_;
    std::unordered_multimap<std::size_t, std::size_t> byHash_;
};

}  // namespace osgserial::exchange
