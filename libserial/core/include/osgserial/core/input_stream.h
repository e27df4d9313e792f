#pragma once

#include <osgserial/core/cast_cache.h>
#include <osgserial/core/gl_enum.h>
#include <osgserial/core/image.h>
#include <osgserial/core/iterator.h>
#include <osgserial/core/layout_checks.h>
#include <osgserial/core/object.h>
#include <osgserial/core/remnant.h>
#include <osgserial/core/versions.h>

#include <functional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// What a field's layout reads from. OutputStream has the same calls, so one function serves both directions:
///
///     constexpr auto flashList = [](auto& io, auto& flashes) {
///         io.list(flashes, [&](auto& flash) { io.line("Flash", flash.seconds, flash.brightness); });
///     };
///
/// An item is a bool, number, vector, Matrix, GlEnum, quoted std::string, Ref to an object, string literal (a label,
/// which only text has), or one of the helpers in items.h.
class InputStream {
public:
    static constexpr bool isReading = true;

    InputStream(const InputStream&) = delete;
    InputStream& operator=(const InputStream&) = delete;
    virtual ~InputStream() = default;

    int version() const { return version_; }
    bool isBinary() const { return isBinary_; }
    InputIterator& iterator() { return iterator_; }
    /// The version of a custom domain; 0 if the file does not list it.
    virtual int domainVersion(std::string_view domain) const = 0;
    /// Whether this binary file is taken to have the variant. Text shows its layout, so there the answer is no.
    virtual bool uses(const LayoutVariant& variant) = 0;
    /// Records that the file plainly has the variant.
    virtual void found(const LayoutVariant& variant) = 0;

    template <class... Items>
    void items(Items&&... items) {
        if constexpr (requires { (read(items), ...); }) {
            (read(items), ...);
        } else {
            detail::NotAllItems<std::remove_cvref_t<Items>...>();
        }
    }

    /// The items, and in text a line end.
    template <class... Items>
    void line(Items&&... all) {
        items(all...);
    }

    /// A bool that says whether something follows. The argument is what a writer would store; the result is the file's.
    bool flag(bool /*stored*/) { return iterator_.readBool(); }

    template <class Body>
    void block(const Body& body, BlockKind kind = BlockKind::Sized) {
        iterator_.openBlock(kind);
        objectWasDropped_ = false;
        body();
        iterator_.closeBlock(kind);
        objectWasDropped_ = false;
    }

    /// The block that follows a count. It is the count's fault if `body` leaves something in it.
    template <class Body>
    void listBlock(std::size_t count, const Body& body, BlockKind kind = BlockKind::Sized) {
        const auto checkedBody = [&] {
            body();
            if (!isBinary_) iterator_.checkCount(count, false);
        };
        block(checkedBody, kind);
    }

    /// A count, then a block in which `each` handles every element.
    template <class T, class Each>
    void list(std::vector<T>& elements, const Each& each) {
        const std::size_t count = readCount();
        listBlock(count, [&] { readElements(elements, count, each); });
    }

    /// As list(), for elements that are objects and nothing else. A long one is split among threads.
    template <class T>
    void objects(std::vector<Ref<T>>& elements) {
        const std::size_t count = readCount();
        elements.clear();
        const auto take = [&](Ref<Object> object) { elements.push_back(fit<T>(std::move(object))); };
        listBlock(count, [&] { readObjects(count, take); });
    }

    /// As list(), but an empty one has no block.
    template <class T, class Each>
    void compactList(std::vector<T>& elements, const Each& each, BlockKind kind = BlockKind::Sized) {
        const std::size_t count = readCount();
        elements.clear();
        if (count > 0 || iterator_.atBlockStart())
            listBlock(
                count, [&] { readElements(elements, count, each); }, kind);
    }

    /// As list(), for numbers or vectors, which move as one span. Text has `perLine` elements to a line.
    template <Numeric T>
    void numbers(std::vector<T>& elements, std::size_t /*perLine*/) {
        const std::size_t count = readCount();
        listBlock(count, [&] { readSpan(elements, count); });
    }

    /// As numbers(), with the braces of a vector field: only in text, and none if it is empty.
    template <Numeric T>
    void compactNumbers(std::vector<T>& elements, std::size_t /*perLine*/) {
        const std::size_t count = readCount();
        elements.clear();
        if (count > 0 || iterator_.atBlockStart())
            listBlock(
                count, [&] { readSpan(elements, count); }, BlockKind::TextOnly);
    }

    /// A count that the rest of the input could satisfy.
    std::size_t readCount();

    virtual Ref<Object> readObject() = 0;
    virtual Ref<Image> readImageRecord() = 0;
    /// The slot for the old-style array with this ArrayID; null until the caller fills it.
    virtual Ref<Object>& arrayWithId(std::uint32_t id) = 0;
    /// After the root: whether the scene holds the object in several places.
    virtual bool isShared(const Object& /*object*/) { return false; }

    [[noreturn]] void fail(std::string message) const { iterator_.fail(ErrorCode::Malformed, std::move(message)); }
    /// For a use of a shared thing whose definition is not in the file. `kind` is the label of its ID.
    [[noreturn]] void failOnOrphan(std::string_view kind, std::uint32_t id) const { fail(describeOrphan(kind, id)); }

protected:
    InputStream(InputIterator& iterator, int version)
        : iterator_(iterator), version_(version), isBinary_(iterator.isBinary()) {}

    static std::string describeOrphan(std::string_view kind, std::uint32_t id);

    using ObjectTaker = std::function<void(Ref<Object>)>;
    /// Hands over each that is not dropped.
    virtual void readObjects(std::size_t count, const ObjectTaker& take);
    void readNextObject(std::size_t count, const ObjectTaker& take);

    /// Before each element of a list.
    void expectElement(std::size_t count) {
        if (!isBinary_) iterator_.checkCount(count, true);
    }

    virtual void noteStandIn(const Ref<Object>& /*standIn*/) {}

    /// Tells the list being read to leave out the element that held the last object.
    void markDropped() { objectWasDropped_ = true; }

private:
    void read(bool& value) { value = iterator_.readBool(); }
    void read(std::string& text) { text = iterator_.readString(); }
    void read(const char* label) { iterator_.readLabel(label); }
    void read(GlEnum& value) { value = static_cast<GlEnum>(iterator_.readEnum(glNames())); }
    void read(Matrix& matrix);

    template <Numeric T>
    void read(T& value) {
        iterator_.readNumbers(NumbersOf<T>::type, &value, NumbersOf<T>::count);
    }

    template <class T>
    void read(Ref<T>& slot) {
        slot = fit<T>(readObject());
    }

    /// The object itself if it is a T, and otherwise a stand-in.
    template <class T>
    Ref<T> fit(Ref<Object> object) {
        if (!object || casts_.isA<T>(*object)) return std::static_pointer_cast<T>(std::move(object));
        if constexpr (std::is_default_constructible_v<T>) {
            Ref<T> standIn = makeStandIn<T>(object);
            noteStandIn(standIn);
            return standIn;
        } else {
            fail("this field cannot hold an object of that class");
        }
    }

    template <class Helper>
    auto read(const Helper& helper) -> decltype(helper.readFrom(*this)) {
        helper.readFrom(*this);
    }

    // Grows with the elements found, so a false count costs no memory.
    template <class T, class Each>
    void readElements(std::vector<T>& elements, std::size_t count, const Each& each) {
        static_assert(!detail::Takes<Each, T>,
                      "a list's function takes its element by copy, so what it reads is lost; take it as auto&");
        elements.clear();
        for (std::size_t i = 0; i < count; ++i) {
            expectElement(count);
            T element{};
            each(element);
            if (!std::exchange(objectWasDropped_, false)) elements.push_back(std::move(element));
        }
    }

    template <Numeric T>
    void readSpan(std::vector<T>& elements, std::size_t count) {
        requireRoom(NumbersOf<T>::type, count * NumbersOf<T>::count);
        elements.resize(count);
        readListedNumbers(NumbersOf<T>::type, elements.data(), count, NumbersOf<T>::count);
    }

    void readListedNumbers(NumberType type, void* elements, std::size_t count, std::size_t numbersEach);
    void requireRoom(NumberType type, std::size_t count) const;

    InputIterator& iterator_;
    int version_;
    bool isBinary_;
    bool objectWasDropped_ = false;
    detail::CastCache casts_;
};

}  // namespace osgserial
#pragma GCC visibility pop
