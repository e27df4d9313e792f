#pragma once

// The library with all that is built in. Reading and writing are one call each, and throw Error:
//
//     const auto scene = osgserial::readNode("tile.osgb");
//     osgserial::write(scene, "tile.osgt");
//
// The classes of a scene are in <osgserial/scene/...>. To use classes or formats of your own, add them to a
// makeStandardRegistry() and pass that as the first argument.

#include <osgserial/core/clone.h>
#include <osgserial/core/image.h>
#include <osgserial/core/object_walk.h>
#include <osgserial/core/reading.h>
#include <osgserial/core/registry.h>
#include <osgserial/core/writing.h>
#include <osgserial/scene/node.h>

#pragma GCC visibility push(default)
namespace osgserial {

/// A registry with OpenSceneGraph's classes, the three encodings, the compressors and the image codecs.
Registry makeStandardRegistry();

/// The same, made on first use and then shared.
const Registry& standardRegistry();

/// A new document, of the content type that fits its root.
Document documentOf(Ref<Object> root);

/// With all that the file said about itself: write this back to get the same file.
Document readDocument(const Source& source, const ReadOptions& options = {});

/// Only the root. It is an error if that is not of the type asked for. readImage() also decodes a PNG, a JPEG or any
/// other image file that a codec knows.
Ref<Object> readObject(const Source& source, const ReadOptions& options = {});
Ref<Node> readNode(const Source& source, const ReadOptions& options = {});
Ref<Image> readImage(const Source& source, const ReadOptions& options = {});

Ref<Object> readObject(const Registry& registry, const Source& source, const ReadOptions& options = {});
Ref<Node> readNode(const Registry& registry, const Source& source, const ReadOptions& options = {});
Ref<Image> readImage(const Registry& registry, const Source& source, const ReadOptions& options = {});

void write(const Document& document, const std::filesystem::path& path, const WriteOptions& options = {});
void write(const Ref<Object>& root, const std::filesystem::path& path, const WriteOptions& options = {});
void write(const Registry& registry, const Document& document, const std::filesystem::path& path,
           const WriteOptions& options = {});
void write(const Registry& registry, const Ref<Object>& root, const std::filesystem::path& path,
           const WriteOptions& options = {});

Bytes writeToMemory(const Document& document, const WriteOptions& options = {});
Bytes writeToMemory(const Ref<Object>& root, const WriteOptions& options = {});
Bytes writeToMemory(const Registry& registry, const Ref<Object>& root, const WriteOptions& options = {});

template <class T>
Ref<T> clone(const Ref<T>& root) {
    return clone(standardRegistry(), root);
}

template <class T = Object>
Ref<T> findByName(const Ref<Object>& root, std::string_view name) {
    return findByName<T>(standardRegistry(), root, name);
}

}  // namespace osgserial
#pragma GCC visibility pop
