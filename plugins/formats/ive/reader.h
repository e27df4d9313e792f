#pragma once

#include <osgserial/assets/file_finder.h>
#include <osgserial/core/field_trail.h>
#include <osgserial/core/image.h>
#include <osgserial/core/losses.h>
#include <osgserial/core/reading.h>
#include <osgserial/scene/array.h>

#include <array>
#include <concepts>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "input.h"
#include "record_table.h"

namespace osgserial::ive {

/// A layout that some writers left and others did not, under one version. Each is named for the usual one.
enum class Guess {
    ScaleOfTransform,
    PivotOfPath,
    FormatOfCoordinateSystem,
    ParametersOfFragmentProgram,
    RangeModeOfPagedLod,
    DatabasePath,
    TextWithoutBox,
    EmptyUniformWithoutArray,
    LightingAndNotHighlights,
    ByteAfterRayTracing,
};

/// A bit for each Guess.
using Guesses = std::uint32_t;

template <class T>
concept Enumeration = std::is_enum_v<T>;

/// One attempt to read a file's root. `in(a, b)` reads values by their C++ types; layouts.h has the exceptions.
class Reader : public Input {
public:
    Reader(const Input& payload, std::uint32_t version, Guesses unusual, const ReadOptions& options);

    /// Throws Error. It has no effect beyond this reader.
    Ref<Object> readRoot();
    /// Hands over the warnings and the losses, and returns the first loss.
    std::optional<Diagnostic> report();

    std::uint32_t version() const { return version_; }
    bool isUsual(Guess guess);
    Guesses guessesMade() const { return guessesMade_; }

    template <class... Values>
    void operator()(Values&&... values) {
        (read(values), ...);
    }

    template <class T>
    T get() {
        T value{};
        read(value);
        return value;
    }

    void expectTag(std::uint32_t tag, std::string_view name);

    /// The record of a base class, with its tag.
    template <class Base>
    void base(Base& object) {
        static const Record& record = recordOf(typeid(Base));
        expectTag(record.tag, record.name);
        record.readInto(*this, object);
    }

    /// A record without an ID.
    template <class T>
    Ref<T> unshared() {
        return std::static_pointer_cast<T>(readRecord(kindOf<T>, detail::isInstance<T>));
    }

    /// An ID, and its record if it is new. Null for an object that is still being read, if `mayLeadBack`.
    Ref<Object> shared(Kind kind, bool mayLeadBack = false);

    /// An array whose type has been read. Null if it has no elements.
    Ref<Array> arrayOfType(std::size_t type);

    /// The image of that file, which is the same for the same name. If the file is missing, this is null and the holder
    /// keeps the name after `statement`, as in .osg. Without a statement there is always an image.
    Ref<Image> imageFile(const std::string& name, Object& holder, std::string_view statement);

    /// For memory or time that the file asks for without holding as many bytes.
    void claim(std::uint64_t bytes);
    /// `what` is a plural.
    void lose(const std::string& what, std::string_view example = {});
    void warn(std::string message);

private:
    using Test = bool (*)(const Object&);

    Ref<Object> readRecord(Kind kind, Test fits);
    [[noreturn]] void failOnTag(const std::string& problem) const;

    void read(bool& value) { value = take<std::uint8_t>() != 0; }
    void read(std::string& text) { text = asText(take(takeCount())); }
    void read(Matrix& matrix) { read(matrix.rows); }
    void read(Ref<Array>& array) { array = arrayOfType(take<std::uint8_t>()); }

    template <Numeric T>
    void read(T& value) {
        value = take<T>();
    }

    template <Enumeration Enum>
    void read(Enum& value) {
        value = static_cast<Enum>(take<std::int32_t>());
    }

    template <class T, std::size_t Size>
    void read(std::array<T, Size>& values) {
        for (T& value : values) read(value);
    }

    template <class T>
    void read(std::vector<T>& list) {
        if constexpr (Numeric<T>) {
            list.resize(takeCount(sizeof(T)));
            takeNumbers(list.data(), sizeOf(NumbersOf<T>::type), list.size() * NumbersOf<T>::count);
        } else {
            for (std::uint32_t left = takeCount(); left > 0; --left) read(list.emplace_back());
        }
    }

    template <class T>
    void read(Ref<T>& object) {
        if constexpr (kindOf<T> == Kind::Unshared) {
            object = unshared<T>();
        } else {
            const Ref<Object> found = shared(kindOf<T>);
            object = as<T>(found);
            if (found && !object) fail("this field cannot hold an object of that class");
        }
    }

    void read(const std::invocable<Reader&> auto& layout) { layout(*this); }

    struct ImageFile {
        Ref<Image> image;
        std::optional<std::string> warning;  ///< If it is missing. Empty once it has been given.
    };

    const ReadOptions& options_;
    std::uint32_t version_;
    Guesses unusual_;
    Guesses guessesMade_ = 0;
    FieldTrail trail_;
    std::string_view recordName_;
    std::map<std::pair<Kind, std::int32_t>, Ref<Object>> sharedObjects_;  ///< Null while it is being read.
    std::optional<FileFinder> finder_;                                    ///< Empty if the file has no folder.
    std::map<std::string, ImageFile> imageFiles_;
    std::uint64_t claimedBytes_ = 0;
    std::vector<Warning> warnings_;
    Losses losses_;
    std::optional<Diagnostic> firstLoss_;
};

}  // namespace osgserial::ive
