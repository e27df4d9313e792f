#include <osgserial/core/field_recorder.h>
#include <osgserial/core/image.h>
#include <osgserial/core/registry.h>
#include <osgserial/core/remnant.h>
#include <osgserial/spatial/memory_use.h>

namespace osgserial {
namespace {

class CountingIterator : public DiscardingIterator {
public:
    void writeNumbers(NumberType type, const void* /*numbers*/, std::size_t count, std::size_t /*perLine*/) override {
        bytes += count * sizeOf(type);
    }
    void writeString(std::string_view text) override { bytes += sizeof(std::string) + text.size(); }
    void writeBlob(ByteView blob) override { bytes += blob.size(); }

    std::uint64_t bytes = 0;
};

/// Has each field write itself, so that measuring needs no code of its own per class.
class FieldMeter final : public CountingIterator, public OutputStream {
public:
    explicit FieldMeter(int domainVersion)
        : OutputStream(static_cast<CountingIterator&>(*this), defaultFileVersion), domainVersion_(domainVersion) {}

    int domainVersion(std::string_view /*domain*/) const override { return domainVersion_; }
    bool uses(const LayoutVariant& /*variant*/) override { return false; }
    void writeObject(const Ref<Object>& object) override { bytes += sizeof object; }
    void writeImageRecord(const Ref<Image>& /*image*/) override {}
    bool writeArrayId(const Ref<Object>& /*array*/) override { return false; }
    void reportLoss(std::string_view /*what*/) override {}

private:
    int domainVersion_;
};

std::uint64_t memoryOfFields(const ObjectWrapper& wrapper, const Object& object) {
    FieldMeter meter(wrapper.domainVersion);
    const int version = wrapper.domain.empty() ? defaultFileVersion : wrapper.domainVersion;
    for (const Serializer& field : wrapper.fields) {
        if (field.versions.contains(version) && field.state(object, object) != FieldState::Unset)
            field.write(meter, object);
    }
    return meter.bytes;
}

}  // namespace

std::uint64_t ownMemoryOf(const Registry& registry, const Object& object) {
    constexpr std::uint64_t usualStructSize = 400;
    std::uint64_t bytes = usualStructSize;
    if (const RegisteredClass* registered = registry.findClass(object)) {
        for (const Associate& link : registered->chain) bytes += memoryOfFields(*link.wrapper, object);
    }
    if (const auto* image = dynamic_cast<const Image*>(&object)) bytes += image->data.capacity();
    if (object.provenance.remnant) {
        for (const Remnant::Piece& piece : object.provenance.remnant->pieces)
            bytes += sizeof piece + piece.content.size();
    }
    return bytes;
}

}  // namespace osgserial
