#include "reader.h"

#include <osgserial/assets/legacy_statements.h>
#include <osgserial/core/sources.h>

#include <charconv>

namespace osgserial::ive {
namespace {

std::string tagText(std::uint32_t tag) {
    std::array<char, 8> digits{};
    const std::string number(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), tag, 16).ptr);
    const Record* record = findRecord(tag);
    return "the tag 0x" + number + (record != nullptr ? " of " + std::string(record->name) : "");
}

template <class T>
Ref<Array> readElements(Reader& in) {
    const auto array = make<ArrayOf<T>>();
    in(array->elements);
    return array->elements.empty() ? nullptr : array;
}

/// An image is a flag and a tag. A node has a whole ID before its tag.
bool holdsImage(Input payload) {
    return payload.remaining() >= 5 && payload.take<std::uint8_t>() == 1 &&
           payload.peek() == recordOf(typeid(Image)).tag;
}

}  // namespace

Reader::Reader(const Input& payload, std::uint32_t version, Guesses unusual, const ReadOptions& options)
    : Input(payload), options_(options), version_(version), unusual_(unusual), trail_(options.limits.maxDepth) {
    if (options.folder) finder_ = FileFinder::forSceneIn(*options.folder, options.sources);
    losses_.names = options.sources ? options.sources->names() : options.names;
}

Ref<Object> Reader::readRoot() {
    try {
        if (!holdsImage(*this)) return shared(Kind::Node);
        take(1);
        return unshared<Image>();
    } catch (const Error& error) {
        Diagnostic diagnostic = error.diagnostic();
        if (diagnostic.position.unit == Position::Unit::None) diagnostic.position = position();
        diagnostic.fieldPath = recordName_;
        throw Error(error.code(), std::move(diagnostic));
    }
}

std::optional<Diagnostic> Reader::report() {
    if (!take(remaining()).empty()) lose("bytes after the scene");
    for (const Warning& warning : warnings_) options_.onWarning(warning);
    losses_.report(options_);
    return firstLoss_;
}

bool Reader::isUsual(Guess guess) {
    const Guesses bit = 1U << static_cast<unsigned>(guess);
    guessesMade_ |= bit;
    return (unusual_ & bit) == 0;
}

void Reader::failOnTag(const std::string& problem) const {
    fail(problem + "; the file is damaged, or OpenSceneGraph reported an error while it wrote it");
}

void Reader::expectTag(std::uint32_t tag, std::string_view name) {
    const auto found = take<std::uint32_t>();
    if (found != tag) failOnTag("expected the record of " + std::string(name) + ", found " + tagText(found));
}

Ref<Object> Reader::readRecord(Kind kind, Test fits) {
    const auto tag = take<std::uint32_t>();
    const Record* record = findRecord(tag);
    if (record == nullptr) failOnTag("no record has " + tagText(tag));
    const Input atTag = *this;
    Ref<Object> object;
    if (record->readNew != nullptr && record->kind == kind) {
        const std::string_view outer = std::exchange(recordName_, record->name);
        trail_.within(nullptr, [&] { object = record->readNew(*this); });
        recordName_ = outer;
    }
    if (object && fits(*object)) return object;
    Input::operator=(atTag);
    failOnTag(tagText(tag) + " does not belong here");
}

Ref<Object> Reader::shared(Kind kind, bool mayLeadBack) {
    const auto id = take<std::int32_t>();
    if (id < 0 && kind >= Kind::Layer) return nullptr;
    const auto [entry, isNew] = sharedObjects_.try_emplace({kind, id});
    Ref<Object>& object = entry->second;
    if (isNew) object = readRecord(kind, detail::isInstance<Object>);
    if (!object && !mayLeadBack) failOnTag("the object with ID " + std::to_string(id) + " would contain itself");
    return object;
}

Ref<Array> Reader::arrayOfType(std::size_t type) {
    // A type's position here is its number in files.
    constexpr Ref<Array> (*types[])(Reader&) = {
        readElements<std::int32_t>,  readElements<std::uint8_t>, readElements<std::uint16_t>,
        readElements<std::uint32_t>, readElements<Vec4ub>,       readElements<float>,
        readElements<Vec2f>,         readElements<Vec3f>,        readElements<Vec4f>,
        readElements<Vec2s>,         readElements<Vec3s>,        readElements<Vec4s>,
        readElements<Vec2b>,         readElements<Vec3b>,        readElements<Vec4b>,
        readElements<Vec2d>,         readElements<Vec3d>,        readElements<Vec4d>};
    if (type == std::size(types))
        fail("OpenSceneGraph wrote only half of each number in this 64-bit array", ErrorCode::Unsupported);
    if (type > std::size(types)) failOnTag("array type " + std::to_string(type) + " does not exist");
    return types[type](*this);
}

Ref<Image> Reader::imageFile(const std::string& name, Object& holder, std::string_view statement) {
    if (name.empty()) return nullptr;
    auto& [image, warning] = imageFiles_[name];
    if (!image) {
        image = externalImage(name);
        warning = warningIfMissing(*image, finder_);
    }
    if (!warning || statement.empty()) return image;
    if (!warning->empty()) warn(std::exchange(*warning, {}));
    keepAside(holder, std::string(statement) + " ", image);
    return nullptr;
}

void Reader::claim(std::uint64_t bytes) {
    const std::uint64_t limit = options_.limits.maxInflatedBytes;
    if (bytes > limit - claimedBytes_) {
        fail(
            "the file's numbers ask for more than " + std::to_string(limit) + " bytes, which is the limit \"inflated\"",
            ErrorCode::LimitExceeded);
    }
    claimedBytes_ += bytes;
}

void Reader::lose(const std::string& what, std::string_view example) {
    losses_.add(what, 1, example);
    if (!firstLoss_) firstLoss_ = omissionOf(what, position());
}

void Reader::warn(std::string message) {
    warnings_.push_back({.message = std::move(message), .position = position(), .fieldPath = std::string(recordName_)});
}

}  // namespace osgserial::ive
