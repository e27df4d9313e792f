#pragma once

#include <osgserial/core/document.h>
#include <osgserial/core/output_stream.h>
#include <osgserial/core/serializer.h>

#include <limits>
#include <string>
#include <vector>

namespace osgserial {

/// The objects that one field refers to, old-style arrays included.
struct FieldRecord {
    std::vector<Ref<Object>> objects;
};

/// Takes every item, and keeps none.
class DiscardingIterator : public OutputIterator {
public:
    bool isBinary() const override { return true; }
    std::string dialect() const override { return {}; }
    void writeBool(bool /*value*/) override {}
    void writeNumbers(NumberType /*type*/, const void* /*numbers*/, std::size_t /*count*/,
                      std::size_t /*perLine*/) override {}
    void writeHex(NumberType /*type*/, std::uint32_t /*value*/) override {}
    void writeEnum(std::int32_t /*value*/, NameTable /*names*/) override {}
    void writeFlags(std::uint32_t /*value*/, NameTable /*names*/) override {}
    void writeWord(std::string_view /*word*/) override {}
    void writeString(std::string_view /*text*/) override {}
    void writeBlob(ByteView /*bytes*/) override {}
    void writeLabel(std::string_view /*label*/) override {}
    void openBlock(BlockKind /*kind*/) override {}
    void closeBlock(BlockKind /*kind*/) override {}
    void endLine() override {}
    void writeUnknown(std::string_view /*content*/) override {}
    void writeRest(std::string_view /*rest*/) override {}
    std::vector<std::string> finish() override { return {}; }
};

/// Finds the objects in any field by having it write itself, so that walking needs no code of its own per class.
class FieldRecorder final : private DiscardingIterator, public OutputStream {
public:
    explicit FieldRecorder(const FileHeader& header)
        : OutputStream(static_cast<DiscardingIterator&>(*this), header.version) {}

    FieldRecord recordOf(const Serializer& field, const Object& object) {
        record_ = {};
        if (field.state(object, object) != FieldState::Unset) field.write(*this, object);
        return std::move(record_);
    }

    /// The latest, in which a layout shows the objects that it holds today.
    int domainVersion(std::string_view /*domain*/) const override { return std::numeric_limits<int>::max(); }
    bool uses(const LayoutVariant& /*variant*/) override { return false; }
    void writeObject(const Ref<Object>& object) override { record_.objects.push_back(object); }
    void writeImageRecord(const Ref<Image>& image) override { record_.objects.push_back(image); }
    bool writeArrayId(const Ref<Object>& array) override {
        record_.objects.push_back(array);
        return false;
    }
    void reportLoss(std::string_view /*what*/) override {}

private:
    FieldRecord record_;
};

}  // namespace osgserial
