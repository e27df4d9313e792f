#pragma once

// The annex follows the root, where OpenSceneGraph has stopped reading. It holds what a file's own records have no
// place for, keyed by UniqueID. docs/annex.md specifies it.

#include <osgserial/core/class_layout.h>
#include <osgserial/core/document.h>
#include <osgserial/core/image.h>

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string_view>
#include <variant>

namespace osgserial {

class GraphReader;
class GraphWriter;

namespace annex {

constexpr std::string_view marker = "osgserial::Annex";
/// Stands in the graph, without fields, for an object whose content is in the annex.
constexpr std::string_view placeholderClass = "osgserial::Carried";

/// Stands for NULL in a file for readers that do not know that word yet, but skip an unknown class.
constexpr std::string_view nullClass = "osgserial::Null";

struct ImageEntry {
    std::size_t bytesInRecord = 0;
};
struct FieldEntry {
    const ClassLayout* layout = nullptr;
    const LayoutField* field = nullptr;
};
struct UnsetEntry : FieldEntry {};
struct RemnantEntry {};

/// Something to say about an object that has been written.
struct Entry {
    std::uint32_t id = 0;
    Ref<Object> object;
    std::variant<ImageEntry, FieldEntry, UnsetEntry, RemnantEntry> subject;
};

/// Writes nothing if there is nothing to say. Writing an entry may define objects, and so add to `entries`.
void write(GraphWriter& out, const Document& document, std::deque<Entry>& entries);
void read(GraphReader& in, Document& document);

/// Completes an image from its `Image` entry. Edits to the record, or to the side copy that it names, win over the
/// entry.
void completePicture(GraphReader& in, Image& image, Image& entry);

}  // namespace annex
}  // namespace osgserial
