#pragma once

#include <osgserial/core/gl_enum.h>
#include <osgserial/core/image.h>
#include <osgserial/core/iterator.h>
#include <osgserial/core/layout_checks.h>
#include <osgserial/core/object.h>
#include <osgserial/core/versions.h>

#include <concepts>
#include <functional>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// What a field's layout writes to. The calls that it shares with InputStream are explained there.
class OutputStream {
public:
    static constexpr bool isReading = false;

    OutputStream(const OutputStream&) = delete;
    OutputStream& operator=(const OutputStream&) = delete;
    virtual ~OutputStream() = default;

    int version() const { return version_; }
    bool isBinary() const { return isBinary_; }
    OutputIterator& iterator() { return iterator_; }
    virtual int domainVersion(std::string_view domain) const = 0;
    virtual bool uses(const LayoutVariant& variant) = 0;
    /// Whether the file is meant for the release that wrote this version. Otherwise it is meant for today's readers,
    /// which take some later forms in a file of any version.
    virtual bool isForTargetVersion() const { return false; }

    template <class... Items>
    void items(const Items&... items) {
        if constexpr (requires { (write(items), ...); }) {
            (write(items), ...);
        } else {
            detail::NotAllItems<Items...>();
        }
    }

    template <class... Items>
    void line(const Items&... all) {
        items(all...);
        if (!isBinary_) iterator_.endLine();
    }

    bool flag(bool stored) {
        iterator_.writeBool(stored);
        return stored;
    }

    template <class Body>
    void block(const Body& body, BlockKind kind = BlockKind::Sized) {
        iterator_.openBlock(kind);
        body();
        iterator_.closeBlock(kind);
    }

    template <class T, class Each>
    void list(const std::vector<T>& elements, const Each& each) {
        writeCount(elements.size());
        block([&] { writeElements(elements, each); });
    }

    template <class T>
    void objects(const std::vector<Ref<T>>& elements) {
        writeCount(elements.size());
        block([&] { writeObjects(elements.size(), [&](std::size_t i) { return Ref<Object>(elements[i]); }); });
    }

    template <class T, class Each>
    void compactList(const std::vector<T>& elements, const Each& each, BlockKind kind = BlockKind::Sized) {
        writeCount(elements.size());
        if (!elements.empty()) block([&] { writeElements(elements, each); }, kind);
        line();
    }

    template <Numeric T>
    void numbers(const std::vector<T>& elements, std::size_t perLine) {
        writeCount(elements.size());
        block([&] { writeSpan(elements, perLine); });
    }

    template <Numeric T>
    void compactNumbers(const std::vector<T>& elements, std::size_t perLine) {
        writeCount(elements.size());
        if (!elements.empty()) block([&] { writeSpan(elements, perLine); }, BlockKind::TextOnly);
        line();
    }

    void writeCount(std::size_t count);

    virtual void writeObject(const Ref<Object>& object) = 0;
    /// For a reference that does not own. A walk does not follow it, and a file has NULL unless the scene owns the
    /// object.
    virtual void writeWeakObject(const Ref<Object>& /*object*/) { writeObject(nullptr); }
    virtual void writeImageRecord(const Ref<Image>& image) = 0;
    /// Writes the ArrayID of an old-style array. Returns whether it is new, so that its elements must follow.
    virtual bool writeArrayId(const Ref<Object>& array) = 0;

    /// Declares that this file has no place for something in the current field. Writing fails unless loss is allowed.
    virtual void reportLoss(std::string_view what) = 0;

protected:
    OutputStream(OutputIterator& iterator, int version)
        : iterator_(iterator), version_(version), isBinary_(iterator.isBinary()) {}

    using ObjectSource = std::function<Ref<Object>(std::size_t index)>;
    virtual void writeObjects(std::size_t count, const ObjectSource& objectAt);

private:
    // A template, so that nothing converts to bool by accident.
    void write(std::same_as<bool> auto value) { iterator_.writeBool(value); }
    void write(const std::string& text) { iterator_.writeString(text); }
    void write(const char* label) { iterator_.writeLabel(label); }
    void write(GlEnum value) { iterator_.writeEnum(static_cast<std::int32_t>(value), glNames(version_)); }
    void write(const Matrix& matrix);

    template <Numeric T>
    void write(const T& value) {
        iterator_.writeNumbers(NumbersOf<T>::type, &value, NumbersOf<T>::count, 0);
    }

    template <class T>
    void write(const Ref<T>& object) {
        writeObject(object);
    }

    template <class Helper>
    auto write(const Helper& helper) -> decltype(helper.writeTo(*this)) {
        helper.writeTo(*this);
    }

    template <class T, class Each>
    static void writeElements(const std::vector<T>& elements, const Each& each) {
        for (const T& element : elements) each(element);
    }

    template <Numeric T>
    void writeSpan(const std::vector<T>& elements, std::size_t perLine) {
        constexpr std::size_t width = NumbersOf<T>::count;
        iterator_.writeNumbers(NumbersOf<T>::type, elements.data(), elements.size() * width, perLine * width);
    }

    OutputIterator& iterator_;
    int version_;
    bool isBinary_;
};

}  // namespace osgserial
#pragma GCC visibility pop
