#include "annex.h"

#include <osgserial/core/file_names.h>
#include <osgserial/core/items.h>
#include <osgserial/core/remnant.h>

#include <algorithm>

#include "dialect.h"
#include "graph/graph_reader.h"
#include "graph/graph_writer.h"
#include "graph/image_record.h"

namespace osgserial::annex {
namespace {

constexpr std::uint32_t newestVersion = 3;

bool needsFirstLevel(const Entry& entry) {
    const auto* image = std::get_if<ImageEntry>(&entry.subject);
    return image != nullptr && image->bytesInRecord > 0 &&
           !static_cast<const Image&>(*entry.object).mipmapOffsets.empty();
}

/// The lowest that has all these entries, which more readers know.
std::uint32_t versionFor(const std::deque<Entry>& entries) {
    const auto isUnset = [](const Entry& entry) { return std::holds_alternative<UnsetEntry>(entry.subject); };
    if (std::ranges::any_of(entries, isUnset)) return 3;
    return std::ranges::any_of(entries, needsFirstLevel) ? 2 : 1;
}

/// A string of any bytes, spelled as a blob.
template <class T>
struct Raw {
    T& text;
    void readFrom(InputStream& in) const {
        Bytes bytes;
        in.items(blob(bytes));
        text = asText(bytes);
    }
    void writeTo(OutputStream& out) const { out.iterator().writeBlob(asBytes(text)); }
};
template <class T>
Raw(T&) -> Raw<T>;

std::string checksumOf(ByteView bytes) { return nameWithChecksum({}, bytes).substr(1); }

void carriedContent(auto& io, auto& dialect, auto& pieces) {
    io.line("Dialect", dialect);
    io.items("Pieces");
    io.list(pieces, [&](auto& piece) {
        io.line("Content", Raw{piece.content});
        io.items("Then", piece.isImageRecord);
        io.block([&] {
            if (!piece.isImageRecord) return io.items(piece.object);
            if constexpr (std::remove_reference_t<decltype(io)>::isReading) {
                piece.object = io.readImageRecord();
            } else {
                io.writeImageRecord(as<Image>(piece.object));
            }
        });
    });
}

class Writer {
public:
    Writer(GraphWriter& out, std::uint32_t version) : out_(out), version_(version) {}

    void writeBinaryForm(const Document& document) {
        const BinaryForm& form = document.header.binary;
        if (document.header.hasBlockSizes() != FileHeader::blockSizesAreUsual(document.header.version)) {
            begin("BlockSizes").line(*form.blockSizes);
        }
        if (form.bigEndian) begin("BigEndian").line(form.bigEndian);
        if (!form.compressor.empty()) begin("Compressor").line(form.compressor);
        if (form.statedVersion) begin("StatedVersion").line(*form.statedVersion);
        if (form.schema) begin("Schema").line(Raw{*form.schema});
        for (const std::string& variant : document.layoutVariants) begin("LayoutVariant").line(variant);
    }

    void writeRest(const Document::Rest& rest) { begin("Rest").line(rest.dialect, Raw{rest.content}); }

    void write(const Entry& entry, const ImageEntry& image) {
        const auto& picture = static_cast<const Image&>(*entry.object);
        if (version_ > 1 && needsFirstLevel(entry))
            begin("FirstLevel").line(entry.id, checksumOf(ByteView(picture.data).first(image.bytesInRecord)));
        begin("Image").items(entry.id);
        out_.block([&] { image_record::writeSupplement(out_, picture, image.bytesInRecord); });
    }

    void write(const Entry& entry, const FieldEntry& displaced) {
        beginField("Field", entry, displaced);
        out_.block([&] {
            out_.items("Value");
            out_.writeNamedField(*entry.object, *displaced.field);
        });
    }

    void write(const Entry& entry, const UnsetEntry& unset) {
        beginField("Unset", entry, unset);
        out_.line();
    }

    void write(const Entry& entry, RemnantEntry /*subject*/) {
        const auto* unknown = dynamic_cast<const UnknownObject*>(entry.object.get());
        begin("Unknown").items(entry.id, unknown != nullptr ? unknown->className : std::string());
        const Remnant& remnant = *entry.object->provenance.remnant;
        const std::string dialect = Dialect::statedFor(remnant, out_.version());
        out_.block([&] { carriedContent(out_, dialect, remnant.pieces); });
    }

    void end() {
        if (!isOpen_) return;
        begin("End").line();
        out_.iterator().closeBlock(BlockKind::TextOnly);
    }

private:
    OutputStream& begin(std::string_view kind) {
        if (!std::exchange(isOpen_, true)) {
            out_.iterator().promiseAnnex();
            out_.iterator().writeClassName(marker);
            out_.items(version_);
            out_.iterator().openBlock(BlockKind::TextOnly);
        }
        out_.iterator().writeWord(kind);
        return out_;
    }

    void beginField(std::string_view kind, const Entry& entry, const FieldEntry& subject) {
        begin(kind).items(entry.id, std::string(subject.layout->wrapper->name), std::string(subject.field->link->name),
                          std::string(subject.field->serializer->name));
    }

    GraphWriter& out_;
    std::uint32_t version_;
    bool isOpen_ = false;
};

bool isPlaceholder(const Object& object) {
    const auto* unknown = dynamic_cast<const UnknownObject*>(&object);
    return unknown != nullptr && unknown->className == placeholderClass;
}

class Reader {
public:
    Reader(GraphReader& in, Document& document) : in_(in), document_(document) {}

    /// False after the last one.
    bool readEntry() {
        BinaryForm& form = document_.header.binary;
        const std::string kind(in_.iterator().readWord());
        if (kind == "BlockSizes") {
            in_.items(form.blockSizes.emplace());
        } else if (kind == "BigEndian") {
            in_.items(form.bigEndian);
        } else if (kind == "Compressor") {
            in_.items(form.compressor);
        } else if (kind == "StatedVersion") {
            in_.items(form.statedVersion.emplace());
        } else if (kind == "Schema") {
            in_.items(Raw{form.schema.emplace()});
        } else if (kind == "LayoutVariant") {
            document_.layoutVariants.emplace(in_.iterator().readString());
        } else if (kind == "Rest") {
            document_.rest = Document::Rest{};
            in_.items(document_.rest->dialect, Raw{document_.rest->content});
        } else if (kind == "FirstLevel") {
            readFirstLevel();
        } else if (kind == "Image") {
            readImage();
        } else if (kind == "Field") {
            readField();
        } else if (kind == "Unset") {
            readUnset();
        } else if (kind == "Unknown") {
            readRemnant();
        } else if (kind != "End") {
            in_.fail("the annex has an entry of the unknown kind " + inQuotes(kind));
        }
        return kind != "End";
    }

private:
    /// The object that an entry is about. If an edit has removed it, the entry goes to `spare`.
    Ref<Object> subject(std::uint32_t id, const Ref<Object>& spare, bool (*fits)(const Object&)) {
        Ref<Object> object = in_.objects().find(id);
        if (in_.handEdits().isAmbiguous(id)) {
            in_.fail("this entry belongs to UniqueID " + std::to_string(id) +
                     ", which two objects have; give one another UniqueID, and a copy of the entry");
        }
        if (object && fits(*object)) return object;
        dropEntry(id, "the scene no longer has");
        return spare;
    }

    void dropEntry(std::uint32_t id, const std::string& reason) {
        const std::string name = "UniqueID " + std::to_string(id);
        in_.warn(reason + " " + name + ", so what the annex holds for it is dropped");
        in_.omit("the annex's entry for " + name);
    }

    void readFirstLevel() {
        std::uint32_t id = 0;
        std::string checksum;
        in_.items(id, checksum);
        const Ref<Image> image = as<Image>(in_.objects().find(id));
        if (image && checksumOf(image->data) != checksum) editedPixels_ = id;
    }

    void readImage() {
        std::uint32_t id = 0;
        in_.items(id);
        Image entry;
        in_.block([&] { image_record::readSupplement(in_, entry); });
        if (editedPixels_ == id) return dropEntry(id, "the mipmaps no longer fit the pixels of");
        if (const Ref<Image> image = as<Image>(in_.objects().find(id))) return completePicture(in_, *image, entry);

        // An edit may have renumbered the image. Its record still names the side copy.
        const std::string checksum = checksumOf(entry.data);
        Image* renumbered = nullptr;
        in_.objects().forEach([&](const Ref<Object>& object) {
            auto* image = dynamic_cast<Image*>(object.get());
            if (renumbered == nullptr && image != nullptr && image->storage == Image::Storage::External &&
                image->fileName.find(checksum) != std::string::npos)
                renumbered = image;
        });
        renumbered != nullptr ? completePicture(in_, *renumbered, entry) : dropEntry(id, "the scene no longer has");
    }

    static const LayoutField* findField(const ClassLayout& layout, std::string_view linkName, std::string_view name) {
        if (const LayoutField* field = layout.findInVersion(linkName, name)) return field;
        for (const LayoutField& retired : layout.outOfRange) {
            if (retired->isLostOutOfRange != nullptr && retired.link->name == linkName && retired->name == name)
                return &retired;
        }
        return nullptr;
    }

    /// Whether someone has typed this field into the object's record, although the annex has an entry for it.
    bool isInRecord(const Object& object, const ClassLayout& layout, const LayoutField& field) const {
        return !in_.isBinary() && layout.findInVersion(field.link->name, field->name) == &field &&
               !field.unsetsDefault && field->fillWhenAbsent == nullptr &&
               field->state(object, *layout.fresh) == FieldState::Changed;
    }

    FieldEntry readFieldName() {
        std::string className;
        std::string linkName;
        std::string fieldName;
        in_.items(className, linkName, fieldName);
        const ClassLayout* layout = in_.layouts().find(className);
        const LayoutField* field = layout != nullptr ? findField(*layout, linkName, fieldName) : nullptr;
        if (field == nullptr) {
            in_.iterator().fail(ErrorCode::Unsupported, "the annex holds the field " + inQuotes(fieldName) + " of " +
                                                            inQuotes(className) +
                                                            "; register a wrapper for that class");
        }
        return {layout, field};
    }

    void dropOverruledEntry(std::uint32_t id, const LayoutField& field) {
        dropEntry(id, "the text now gives the " + std::string(field->name) + " of");
    }

    void readUnset() {
        std::uint32_t id = 0;
        in_.items(id);
        const auto [layout, field] = readFieldName();
        const Ref<Object> object = subject(id, layout->wrapper->create(), layout->wrapper->isInstance);
        if ((object->provenance.presentFields & field->presenceBit) != 0) return dropOverruledEntry(id, *field);
        (*field)->codec->unset(field->valueIn(*object));
    }

    void readField() {
        std::uint32_t id = 0;
        in_.items(id);
        const FieldEntry entry = readFieldName();
        const ClassLayout* layout = entry.layout;
        const LayoutField* field = entry.field;
        const Ref<Object> spare = layout->wrapper->create();
        Ref<Object> object = subject(id, spare, layout->wrapper->isInstance);
        if (isInRecord(*object, *layout, *field)) {
            dropOverruledEntry(id, *field);
            object = spare;
        }
        in_.block([&] {
            in_.items("Value");
            in_.readNamedField(*object, *field);
        });
    }

    void readRemnant() {
        std::uint32_t id = 0;
        std::string className;
        in_.items(id, className);
        const auto fits = className.empty() ? &detail::isInstance<Object> : &isPlaceholder;
        const Ref<Object> object = subject(id, make<UnknownObject>(), fits);
        if (object->provenance.remnant) {
            in_.fail("UniqueID " + std::to_string(id) +
                     " has unknown fields both here and in its own block, and can keep only one kind; correct or "
                     "remove those in its block");
        }
        std::string dialect;
        std::vector<Remnant::Piece> pieces;
        in_.block([&] { carriedContent(in_, dialect, pieces); });
        in_.unknownContent().takeCarried(*object, className, dialect, std::move(pieces));
    }

    GraphReader& in_;
    Document& document_;
    std::optional<std::uint32_t> editedPixels_;  ///< An image whose pixels no longer fit its mipmaps.
};

}  // namespace

void write(GraphWriter& out, const Document& document, std::deque<Entry>& entries) {
    Writer writer(out, versionFor(entries));
    if (!out.isBinary()) writer.writeBinaryForm(document);
    if (document.rest && document.rest->dialect != out.iterator().dialect()) writer.writeRest(*document.rest);
    for (; !entries.empty(); entries.pop_front()) {
        const Entry& entry = entries.front();
        std::visit([&](const auto& subject) { writer.write(entry, subject); }, entry.subject);
    }
    writer.end();
}

void read(GraphReader& in, Document& document) {
    in.iterator().readWord();
    std::uint32_t version = 0;
    in.items(version);
    if (version < 1 || version > newestVersion) {
        in.iterator().fail(ErrorCode::Unsupported,
                           "the annex has format " + std::to_string(version) + ", which needs a newer osgserial");
    }
    Reader reader(in, document);
    in.iterator().openBlock(BlockKind::TextOnly);
    while (reader.readEntry()) {
    }
    in.iterator().closeBlock(BlockKind::TextOnly);
    if (in.options().dropUnknown) document.rest.reset();
}

}  // namespace osgserial::annex
