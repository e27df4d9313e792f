#include "default_reader.h"

#include <osgserial/core/input_stream.h>
#include <osgserial/core/registry.h>

#include <limits>

namespace osgserial::described {
namespace {

class DefaultInput final : public InputStream {
public:
    explicit DefaultInput(InputIterator& iterator) : InputStream(iterator, defaultFileVersion) {}

    int domainVersion(std::string_view /*domain*/) const override { return std::numeric_limits<int>::max(); }
    bool uses(const LayoutVariant& /*variant*/) override { return false; }
    void found(const LayoutVariant& /*variant*/) override {}
    Ref<Object> readObject() override { refuseObject(); }
    Ref<Image> readImageRecord() override { refuseObject(); }
    Ref<Object>& arrayWithId(std::uint32_t /*id*/) override { refuseObject(); }

private:
    [[noreturn]] void refuseObject() const { fail("a default cannot hold an object"); }
};

}  // namespace

DefaultReader::DefaultReader(const Registry& registry) {
    for (const auto& format : registry.formats()) {
        if (format->name() == "osgt") encoding_ = std::dynamic_pointer_cast<const Encoding>(format);
    }
    if (!encoding_) throw Error(ErrorCode::Misuse, "class descriptions need the registry's osgt encoding");
}

void DefaultReader::read(std::string_view text, const ValueCodec& codec, void* value) const {
    const std::string file =
        "#Ascii Object #Version " + std::to_string(defaultFileVersion) + " #Generator - - " + std::string(text) + "\n";
    const Registry noClasses;
    const OpenedInput opened = encoding_->openInput(asBytes(file), {.registry = noClasses});
    DefaultInput in(*opened.iterator);
    codec.read(in, value);
    if (const std::string_view surplus = in.iterator().peekWord(); !surplus.empty())
        in.fail("expected the end of the value, found " + inQuotes(surplus));
}

bool readsDefault(const InputStream& in) { return dynamic_cast<const DefaultInput*>(&in) != nullptr; }

}  // namespace osgserial::described
