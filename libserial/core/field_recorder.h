#pragma once

#include <osgserial/core/document.h>
#include <osgserial/core/output_stream.h>
#include <osgserial/core/serializer.h>

#include <string>
#include <vector>

namespace osgserial {

/// What one field would put in a file: its values as bytes, and the objects it refers to.
struct FieldRecord {
    bool isSet = false;
    std::string values;
    std::vector<Ref<Object>> objects;
};

/// Collects the items of a field.
class RecordingIterator : public OutputIterator {
public:
    bool isBinary() const override { return true; }
    std::string dialect() const override { return {}; }
    void writeBool(bool value) override { append(&value, sizeof value); }
    void writeNumbers(NumberType type, const void* numbers, std::size_t count, std::size_t /*perLine*/) override {
        append(numbers, count * sizeOf(type));
    }
    void writeHex(NumberType /*type*/, std::uint32_t value) override { append(&value, sizeof value); }
    void writeEnum(std::int32_t value, NameTable /*names*/) override { append(&value, sizeof value); }
    void writeFlags(std::uint32_t value, NameTable /*names*/) override { append(&value, sizeof value); }
    void writeWord(std::string_view word) override { writeBlob(asBytes(word)); }
    void writeString(std::string_view text) override { writeBlob(asBytes(text)); }
    void writeBlob(ByteView bytes) override {
        const std::size_t size = bytes.size();
        append(&size, sizeof size);
        append(bytes.data(), size);
    }
    void writeLabel(std::string_view /*label*/) override {}
    void openBlock(BlockKind /*kind*/) override {}
    void closeBlock(BlockKind /*kind*/) override {}
    void endLine() override {}
    void writeUnknown(std::string_view content) override { writeString(content); }
    void writeRest(std::string_view rest) override { writeString(rest); }
    std::vector<std::string> finish() override { return {}; }

    FieldRecord record;
    bool keepsValues = true;

private:
    void append(const void* bytes, std::size_t size) {
        if (keepsValues && size > 0) record.values.append(static_cast<const char*>(bytes), size);
    }
};

/// Looks into any field by having it write itself, so that walking and comparing need no code of their own per class.
class FieldRecorder final : private RecordingIterator, public OutputStream {
public:
    /// With `onlyObjects`, values are not kept, and old-style arrays count as objects instead of values.
    FieldRecorder(const FileHeader& header, bool onlyObjects)
        : OutputStream(static_cast<RecordingIterator&>(*this), header.version), header_(header) {
        keepsValues = !onlyObjects;
    }

    FieldRecord recordOf(const Serializer& field, const Object& object) {
        record = {};
        record.isSet = field.state(object, object) != FieldState::Unset;
        if (record.isSet) field.write(*this, object);
        return std::move(record);
    }

    int domainVersion(std::string_view domain) const override { return header_.domainVersion(domain); }
    bool uses(const LayoutVariant& /*variant*/) override { return false; }
    void writeObject(const Ref<Object>& object) override { record.objects.push_back(object); }
    void writeImageRecord(const Ref<Image>& image) override { record.objects.push_back(image); }
    bool writeArrayId(const Ref<Object>& array) override {
        if (!keepsValues) record.objects.push_back(array);
        return keepsValues;
    }
    void reportLoss(std::string_view /*what*/) override {}

private:
    const FileHeader& header_;
};

}  // namespace osgserial
