// Fills any field by having it read itself from an input that invents its values.

#include "random_graph.h"

#include <osgserial/core/input_stream.h>
#include <osgserial/osgserial.h>
#include <osgserial/scene/user_data.h>

#include <array>
#include <bit>
#include <limits>
#include <map>
#include <random>

namespace osgserial::test {
namespace {

using namespace std::string_view_literals;
using Words = std::vector<std::string_view>;

/// The fields in which a word chooses what follows.
const Words* keywordsOf(std::string_view field) {
    static const std::map<std::string_view, Words> keywords{
        {"Channels",
         {"UnknownChannel", "DoubleStepChannel", "FloatLinearChannel", "Vec3CubicBezierChannel", "Vec4StepChannel",
          "QuatSphericalLinearChannel", "MatrixLinearChannel"}},
        {"Domains", {"POINT", "LINE", "TRIANGLE", "RECTANGLE", "PLANE", "SPHERE", "BOX", "DISK"}},
        {"Layers", {"Object", "File"}},
        {"TransformUpdating", {"DraggerTransformCallback", "DraggerCallback"}},
    };
    const auto found = keywords.find(field);
    return found == keywords.end() ? nullptr : &found->second;
}

class Random {
public:
    explicit Random(std::uint32_t seed) : engine_(seed) {}

    std::uint64_t bits() { return engine_(); }
    std::uint32_t below(std::size_t limit) { return static_cast<std::uint32_t>(bits() % limit); }
    bool oneIn(std::size_t times) { return below(times) == 0; }
    auto pick(const auto& choices) { return choices[below(choices.size())]; }

    template <class T>
    T number() {
        using Limits = std::numeric_limits<T>;
        if constexpr (std::is_floating_point_v<T>) {
            using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
            return pick(std::array{T{0}, -T{0}, T{1}, Limits::quiet_NaN(), -Limits::infinity(), Limits::denorm_min(),
                                   Limits::max(), static_cast<T>(below(1000)) / 10,
                                   std::bit_cast<T>(static_cast<Bits>(bits()))});
        } else {
            return pick(std::array{T{0}, T{1}, Limits::min(), Limits::max(), static_cast<T>(bits())});
        }
    }

    std::string text() {
        static constexpr std::array pieces{"a"sv,  "Name"sv, " "sv,    "\""sv,   "\\"sv,  "{"sv,    "}"sv,     "\n"sv,
                                           "\r"sv, "\t"sv,   "\0"sv,   "\x01"sv, "<&>"sv, "--"sv,   "::"sv,    "%%"sv,
                                           "#"sv,  "7"sv,    "NULL"sv, "中"sv,   "/"sv,   "\xff"sv, "&amp;"sv, "'"sv};
        std::string result;
        for (std::uint32_t left = below(5); left > 0; --left) result += pick(pieces);
        return result;
    }

private:
    std::mt19937_64 engine_;
};

class InventingIterator : public InputIterator {
public:
    explicit InventingIterator(std::uint32_t seed) : random(seed) {}

    bool readBool() override { return !random.oneIn(3); }
    void readNumbers(NumberType type, void* numbers, std::size_t count) override {
        if (type == NumberType::UInt32 && count == 1 && field->type != FieldType::UInt) {
            *static_cast<std::uint32_t*>(numbers) = random.below(4);  // It may be a count.
            return;
        }
        withNumberType(type, [&]<class T>(T /*zero*/) {
            for (T& each : std::span(static_cast<T*>(numbers), count)) each = random.number<T>();
        });
    }
    std::uint32_t readHex(NumberType /*type*/) override { return random.number<std::uint32_t>(); }
    std::int32_t readEnum(NameTable names) override {
        return random.oneIn(8) ? random.number<std::int32_t>() : random.pick(names).value;
    }
    std::uint32_t readFlags(NameTable names) override {
        const std::int32_t first = readEnum(names);
        return static_cast<std::uint32_t>(first | readEnum(names));
    }
    std::string_view readWord() override {
        const Words* keywords = keywordsOf(field->name);
        return keywords != nullptr ? random.pick(*keywords) : readString();
    }
    std::string_view readString() override { return text_ = random.text(); }
    void readBlob(Bytes& bytes) override {
        constexpr std::uint32_t stippleSize = 128;
        for (std::uint32_t left = field->name == "Mask" ? stippleSize : random.below(9); left > 0; --left) {
            bytes.push_back(random.number<std::uint8_t>());
        }
    }

    bool isBinary() const override { return true; }
    std::string dialect() const override { return {}; }
    Position position() const override { return {}; }
    std::size_t roomFor(NumberType /*type*/) const override { return 1000; }
    void readLabel(std::string_view /*label*/) override {}
    void openBlock(BlockKind /*kind*/) override {}
    void closeBlock(BlockKind /*kind*/) override {}
    bool atBlockStart() override { return false; }
    bool atBlockEnd() override { return false; }
    bool atObject() override { return false; }
    bool atString() override { return false; }
    std::string_view peekLabel() override { return {}; }
    std::string_view peekInnerLabel() override { return {}; }
    bool canSkip() const override { return false; }
    void readUnknown(UnknownContentSink& /*sink*/) override {}
    bool atWord(std::string_view /*word*/) override { return false; }
    std::string readRest() override { return {}; }

    Random random;
    const Serializer* field = nullptr;  ///< The one being filled.

private:
    std::string text_;
};

class Inventor final : private InventingIterator, public InputStream {
public:
    Inventor(std::uint32_t seed, int version)
        : InventingIterator(seed), InputStream(static_cast<InventingIterator&>(*this), version) {}

    std::vector<Ref<Object>> inventAll() {
        std::vector<const RegisteredClass*> classes = standardRegistry().classes();
        // Those of the built-in plugins have versions of their own, and their own tests.
        std::erase_if(classes, [](const RegisteredClass* each) { return !each->wrapper->domain.empty(); });
        for (std::size_t left = classes.size(); left > 0; --left) {
            std::swap(classes[random.below(left)], classes[left - 1]);
            finished_.push_back(invent(*classes[left - 1]));
        }
        return finished_;
    }

    int domainVersion(std::string_view /*domain*/) const override { return 0; }
    bool uses(const LayoutVariant& variant) override {
        if (variant.usual.contains(version())) usualVariants.emplace(variant.name);
        return variant.usual.contains(version());
    }
    void found(const LayoutVariant& /*variant*/) override {}
    Ref<Object>& arrayWithId(std::uint32_t id) override { return arrays_[id]; }
    Ref<Object> readObject() override {
        return finished_.empty() || random.oneIn(4) ? nullptr : random.pick(finished_);
    }

    Ref<Image> readImageRecord() override {
        if (lastImage_ && random.oneIn(4)) return lastImage_;
        lastImage_ = make<Image>();
        lastImage_->name = random.text();
        lastImage_->fileName = random.text();
        lastImage_->storage = static_cast<Image::Storage>(random.below(4));
        if (lastImage_->storage <= Image::Storage::EmbeddedFile) readBlob(lastImage_->data);
        return lastImage_;
    }

    std::set<std::string, std::less<>> usualVariants;

private:
    Ref<Object> invent(const RegisteredClass& registered) {
        Ref<Object> object = registered.wrapper->create();
        arrays_.clear();
        if (const LayoutVariant* variant = registered.wrapper->variantWithoutLink) uses(*variant);
        for (const Associate& link : registered.chain) {
            for (const Serializer& each : link.wrapper->fields) {
                if (each.variant != nullptr) uses(*each.variant);
                const bool exists = link.versions.contains(version()) && each.versions.contains(version());
                if (exists && !random.oneIn(4)) fill(*object, each);
            }
        }
        return object;
    }

    // A layout may refuse what was invented, such as an array type that does not exist.
    void fill(Object& object, const Serializer& serializer) {
        field = &serializer;
        for (int attemptsLeft = 100;; --attemptsLeft) {
            try {
                return serializer.read(*this, object);
            } catch (const Error&) {
                if (attemptsLeft == 0) throw;
            }
        }
    }

    std::vector<Ref<Object>> finished_;
    std::map<std::uint32_t, Ref<Object>> arrays_;
    Ref<Image> lastImage_;
};

}  // namespace

Document randomGraph(std::uint32_t seed, int version) {
    const auto root = make<DefaultUserDataContainer>();
    Inventor inventor(seed, version);
    root->userObjects = inventor.inventAll();
    Document document = documentOf(root);
    document.header.version = version;
    document.layoutVariants = inventor.usualVariants;
    return document;
}

}  // namespace osgserial::test
