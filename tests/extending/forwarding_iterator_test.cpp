#include <osgserial/core/encoding.h>
#include <osgserial/core/forwarding_iterator.h>

#include "support/scenes.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

struct ReversingInput : ForwardingInputIterator {
    using ForwardingInputIterator::ForwardingInputIterator;
    std::string_view readString() override {
        const std::string_view stored = inner().readString();
        return text.assign(stored.rbegin(), stored.rend());
    }
    std::string text;
};

struct ReversingOutput : ForwardingOutputIterator {
    using ForwardingOutputIterator::ForwardingOutputIterator;
    void writeString(std::string_view text) override { inner().writeString(std::string(text.rbegin(), text.rend())); }
};

/// Another encoding behind a stamp, through the given iterators.
template <class Input, class Output>
struct Wrapping : Encoding {
    Wrapping(const Encoding& encoding, std::string_view ownSpelling) : wrapped(encoding), spelling(ownSpelling) {}

    std::string_view name() const override { return stamp; }
    std::string_view description() const override { return {}; }
    std::span<const std::string_view> extensions() const override { return {}; }
    bool isBinary() const override { return wrapped.isBinary(); }
    bool recognises(ByteView file) const override { return asText(file).starts_with(stamp); }

    OpenedInput openInput(ByteView file, const InputSettings& settings) const override {
        OpenedInput opened = wrapped.openInput(file.subspan(stamp.size()), settings);
        opened.iterator = std::make_unique<Input>(std::move(opened.iterator), spelling);
        return opened;
    }
    std::unique_ptr<OutputIterator> openOutput(ByteSink& sink, const FileHeader& header,
                                               const Registry& registry) const override {
        sink.append(asBytes(stamp));
        return std::make_unique<Output>(wrapped.openOutput(sink, header, registry), spelling);
    }

    static constexpr std::string_view stamp = "wrapping";
    const Encoding& wrapped;
    std::string_view spelling;
};

template <class Input, class Output>
Registry registryWrapping(const std::string& format, std::string_view spelling) {
    Registry registry = standardRegistry();
    registry.add(std::make_shared<Wrapping<Input, Output>>(*registry.findEncoding(format), spelling));
    return registry;
}

}  // namespace

TEST_CASE("forwarding iterators change no byte by themselves") {
    const std::string format = EACH_ENCODING;
    const Registry registry = registryWrapping<ForwardingInputIterator, ForwardingOutputIterator>(format, "");
    const Document scene = readDocument(sourceFolder() / "samples/scenes/fair.osgt");
    const Bytes file = writeToMemory(registry, scene, {.format = "wrapping", .verify = true});
    CHECK((asText(file) == "wrapping" + save(scene, format)));
}

TEST_CASE("forwarding iterators that respell strings keep unknown content apart") {
    const Registry registry = registryWrapping<ReversingInput, ReversingOutput>(EACH_ENCODING, "reversed");
    const Document scene =
        parseBody(R"(osg::Group { UniqueID 1 Name "pier" Children 1 { my::Sign { UniqueID 2 Text "stop" } } })");
    const Bytes file = writeToMemory(registry, scene, {.format = "wrapping"});
    CHECK(contains(asText(file), "reip"));
    CHECK(contains(asText(file), "Carried"));
    CHECK(save(readDocument(registry, file), "osgt") == save(scene, "osgt"));
}

}  // namespace osgserial::test
