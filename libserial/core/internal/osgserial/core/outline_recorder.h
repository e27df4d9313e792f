#pragma once

#include <osgserial/core/document.h>
#include <osgserial/core/field_outline.h>
#include <osgserial/core/mesh_expansion.h>
#include <osgserial/core/output_stream.h>
#include <osgserial/core/owned_objects.h>
#include <osgserial/core/serializer.h>

#include <set>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial::comparison {

/// Arranges the items of a field in an Outline.
class OutlineBuilder : public OutputIterator {
public:
    bool isBinary() const override { return false; }
    std::string dialect() const override { return {}; }
    void writeBool(bool value) override;
    void writeNumbers(NumberType type, const void* numbers, std::size_t count, std::size_t perLine) override;
    void writeHex(NumberType type, std::uint32_t value) override;
    void writeEnum(std::int32_t value, NameTable names) override;
    void writeFlags(std::uint32_t value, NameTable names) override;
    void writeWord(std::string_view word) override;
    void writeString(std::string_view text) override;
    void writeBlob(ByteView bytes) override;
    void writeLabel(std::string_view label) override;
    void openBlock(BlockKind kind) override;
    void closeBlock(BlockKind kind) override;
    void endLine() override;
    void writeUnknown(std::string_view content) override;
    void writeRest(std::string_view rest) override { writeUnknown(rest); }
    std::vector<std::string> finish() override { return {}; }

protected:
    void start(Outline& outline, FieldType type);
    void addReference(ObjectUse reference);

    Outline* outline_ = nullptr;

private:
    struct Block {
        std::size_t opener = noIndex;  ///< The row before its brace, or that of the block around it.
        std::size_t firstRow = 0;
        bool isList = false;
        std::uint32_t length = 0;  ///< As announced.
        std::size_t entries = 0;   ///< So far.
    };

    void add(Outline::Item item, std::string_view bytes);

    std::vector<Block> blocks_;
    bool isRowOpen_ = false;
    bool isAfterReference_ = false;
    bool isSequence_ = false;  ///< Each element gets a row, although text may have them all on one line.
};

/// Looks into any field by having it write itself for a file with the given header.
class OutlineRecorder final : private OutlineBuilder, public OutputStream {
public:
    using Variants = std::set<std::string, std::less<>>;

    /// What it is given must outlive it. Without `owned`, it records every weak reference.
    OutlineRecorder(const FileHeader& header, const Variants& variants, bool isForTarget, OwnedObjects* owned = nullptr,
                    const ExpandedMeshes* expanded = nullptr)
        : OutputStream(static_cast<OutlineBuilder&>(*this), header.version),
          header_(header),
          variants_(variants),
          isForTarget_(isForTarget),
          owned_(owned),
          expanded_(expanded) {}

    void record(const Serializer& field, const Object& object, Outline& outline);

    int domainVersion(std::string_view domain) const override { return header_.domainVersion(domain); }
    bool uses(const LayoutVariant& variant) override;
    bool isForTargetVersion() const override { return isForTarget_; }
    void writeObject(const Ref<Object>& object) override;
    void writeWeakObject(const Ref<Object>& object) override;
    void writeImageRecord(const Ref<Image>& image) override { writeObject(image); }
    bool writeArrayId(const Ref<Object>& array) override;
    void reportLoss(std::string_view /*what*/) override { outline_->isIncomplete = true; }

    /// To the object that a file has in its place.
    static ObjectUse referenceTo(const Ref<Object>& object, const ExpandedMeshes* expanded = nullptr);

private:
    const FileHeader& header_;
    const Variants& variants_;
    bool isForTarget_;
    OwnedObjects* owned_;
    const ExpandedMeshes* expanded_;
    /// A layout may make an object just to write it. Held, so that no later one takes its address and so its identity.
    std::vector<Ref<Object>> unread_;
};

}  // namespace osgserial::comparison
#pragma GCC visibility pop
