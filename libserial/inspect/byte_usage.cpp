#include <osgserial/core/is_any_of.h>
#include <osgserial/core/output_stream.h>
#include <osgserial/core/remnant.h>
#include <osgserial/inspect/info.h>
#include <osgserial/scene/array.h>
#include <osgserial/scene/shader.h>

#include <algorithm>
#include <map>

namespace osgserial {
namespace {

constexpr std::uint64_t wordSize = 4;
constexpr std::uint64_t blockSizeSize = 8;

class CountingIterator : public OutputIterator {
public:
    bool isBinary() const override { return true; }
    std::string dialect() const override { return {}; }
    void writeBool(bool /*value*/) override { ++bytes; }
    void writeNumbers(NumberType type, const void* /*numbers*/, std::size_t count, std::size_t /*perLine*/) override {
        bytes += count * sizeOf(type);
    }
    void writeHex(NumberType type, std::uint32_t /*value*/) override { bytes += sizeOf(type); }
    void writeEnum(std::int32_t /*value*/, NameTable /*names*/) override { bytes += wordSize; }
    void writeFlags(std::uint32_t /*value*/, NameTable /*names*/) override { bytes += wordSize; }
    void writeWord(std::string_view word) override { writeString(word); }
    void writeString(std::string_view text) override { bytes += wordSize + text.size(); }
    void writeBlob(ByteView blob) override { writeString(asText(blob)); }
    void writeLabel(std::string_view /*label*/) override {}
    void openBlock(BlockKind kind) override { bytes += kind == BlockKind::TextOnly ? 0 : blockSizeSize; }
    void closeBlock(BlockKind /*kind*/) override {}
    void endLine() override {}
    void writeUnknown(std::string_view content) override { bytes += content.size(); }
    void writeRest(std::string_view /*rest*/) override {}
    std::vector<std::string> finish() override { return {}; }

    std::uint64_t bytes = 0;
};

/// Measures an object's fields by writing them to a counter. The objects that they refer to are not included.
class FieldSizer final : private CountingIterator, public OutputStream {
public:
    explicit FieldSizer(const Registry& registry)
        : OutputStream(static_cast<CountingIterator&>(*this), defaultFileVersion), registry_(registry) {}

    std::uint64_t bytesOf(const Object& object) {
        bytes = 0;
        const RegisteredClass* registered = registry_.findClass(object);
        if (registered == nullptr) return 0;
        Ref<Object>& fresh = freshObjects_[registered];
        if (!fresh && registered->wrapper->create != nullptr) fresh = registered->wrapper->create();
        for (const Associate& link : registered->chain) {
            if (link.versions.contains(version())) addFields(*link.wrapper, object, fresh ? *fresh : object);
        }
        return bytes;
    }

    int domainVersion(std::string_view domain) const override {
        const auto found = registry_.domains().find(std::string(domain));
        return found != registry_.domains().end() ? found->second : 0;
    }
    bool uses(const LayoutVariant& /*variant*/) override { return false; }
    void writeObject(const Ref<Object>& /*object*/) override {}
    void writeImageRecord(const Ref<Image>& /*image*/) override {}
    bool writeArrayId(const Ref<Object>& /*array*/) override { return false; }
    void reportLoss(std::string_view /*what*/) override {}

private:
    void addFields(const ObjectWrapper& link, const Object& object, const Object& fresh) {
        for (const Serializer& field : link.fields) {
            const int linkVersion = link.domain.empty() ? version() : link.domainVersion;
            if (field.belongsToVariant || !field.versions.contains(linkVersion)) continue;
            const FieldState state = field.state(object, fresh);
            const bool isOptional = field.type <= FieldType::Image;
            if (isOptional) writeBool(true);
            if (state == FieldState::Changed || (state == FieldState::Default && !isOptional))
                field.write(*this, object);
        }
    }

    const Registry& registry_;
    std::map<const RegisteredClass*, Ref<Object>> freshObjects_;
};

std::uint64_t& shareFor(const Object& object, ByteUsage& usage) {
    if (isAnyOf<Array>(object)) return usage.arrays;
    if (isAnyOf<PrimitiveSet>(object)) return usage.primitives;
    if (isAnyOf<Image>(object)) return usage.images;
    if (isAnyOf<Shader, ShaderBinary, AssemblyProgram>(object)) return usage.shaders;
    return isAnyOf<UnknownObject>(object) ? usage.unknown : usage.other;
}

std::uint64_t unknownBytesIn(const Object& object) {
    std::uint64_t bytes = 0;
    if (const Ref<Remnant>& remnant = object.provenance.remnant) {
        for (const Remnant::Piece& piece : remnant->pieces) bytes += piece.content.size();
    }
    return bytes;
}

}  // namespace

ByteUsage byteUsageOf(const ObjectIndex& index) {
    ByteUsage usage;
    FieldSizer sizer(index.registry());
    std::map<std::string, ClassUsage> classes;
    for (const Ref<Object>& object : index.objects()) {
        const std::string name = index.classOf(*object);
        const std::uint64_t recordHeader = wordSize + name.size() + blockSizeSize + wordSize;
        std::uint64_t bytes = index.usesOf(*object) * recordHeader + sizer.bytesOf(*object);
        if (const auto image = as<Image>(object)) bytes += image->fileName.size() + image->data.size();
        shareFor(*object, usage) += bytes;
        usage.unknown += unknownBytesIn(*object);

        ClassUsage& ofClass = classes[name];
        ++ofClass.objects;
        ofClass.bytes += bytes + unknownBytesIn(*object);
    }
    for (auto& [name, ofClass] : classes) {
        ofClass.name = name;
        ofClass.isKnown = index.registry().findClass(name) != nullptr;
        usage.classes.push_back(std::move(ofClass));
    }
    std::ranges::stable_sort(usage.classes, std::greater(), &ClassUsage::bytes);
    return usage;
}

}  // namespace osgserial
