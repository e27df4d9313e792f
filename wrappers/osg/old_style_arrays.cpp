#include "old_style.h"

#include <osgserial/core/text.h>

#include <algorithm>
#include <typeinfo>

#include "blank_objects.h"
#include "osg/array_lines.h"

namespace osgserial {
namespace {

/// OpenSceneGraph writes an array object where it reads an array record.
constexpr LayoutVariant arrayObjectsInUserFields{
    .name = "array-objects", .possible = {.first = firstVersionWithArrayObjects}, .alsoInText = true};

struct ArrayType {
    std::string_view name;
    int firstVersion;
    const std::type_info* type;
    Ref<Array> (*read)(InputStream&);
    void (*write)(OutputStream&, const Array&);
    std::size_t (*size)(const Array&);
};

template <class T>
constexpr ArrayType arrayOf(std::string_view name, int firstVersion = 0) {
    const auto read = [](InputStream& in) -> Ref<Array> {
        const auto array = make<ArrayOf<T>>();
        in.numbers(array->elements, elementsPerLine<T>);
        return array;
    };
    const auto write = [](OutputStream& out, const Array& array) {
        out.numbers(static_cast<const ArrayOf<T>&>(array).elements, elementsPerLine<T>);
    };
    const auto size = [](const Array& array) { return static_cast<const ArrayOf<T>&>(array).elements.size(); };
    return {name, firstVersion, &typeid(ArrayOf<T>), read, write, size};
}

/// A type's position here is its number in files.
constexpr ArrayType arrayTypes[] = {
    arrayOf<std::int8_t>("ByteArray"),     arrayOf<std::uint8_t>("UByteArray"), arrayOf<std::int16_t>("ShortArray"),
    arrayOf<std::uint16_t>("UShortArray"), arrayOf<std::int32_t>("IntArray"),   arrayOf<std::uint32_t>("UIntArray"),
    arrayOf<float>("FloatArray"),          arrayOf<double>("DoubleArray"),      arrayOf<Vec2b>("Vec2bArray"),
    arrayOf<Vec3b>("Vec3bArray"),          arrayOf<Vec4b>("Vec4bArray"),        arrayOf<Vec4ub>("Vec4ubArray"),
    arrayOf<Vec2s>("Vec2sArray"),          arrayOf<Vec3s>("Vec3sArray"),        arrayOf<Vec4s>("Vec4sArray"),
    arrayOf<Vec2f>("Vec2fArray"),          arrayOf<Vec3f>("Vec3fArray"),        arrayOf<Vec4f>("Vec4fArray"),
    arrayOf<Vec2d>("Vec2dArray"),          arrayOf<Vec3d>("Vec3dArray"),        arrayOf<Vec4d>("Vec4dArray"),
    arrayOf<Vec2ub>("Vec2ubArray", 99),    arrayOf<Vec3ub>("Vec3ubArray", 99),  arrayOf<Vec2us>("Vec2usArray", 99),
    arrayOf<Vec3us>("Vec3usArray", 99),    arrayOf<Vec4us>("Vec4usArray", 99),  arrayOf<Vec2i>("Vec2iArray", 110),
    arrayOf<Vec3i>("Vec3iArray", 110),     arrayOf<Vec4i>("Vec4iArray", 110),   arrayOf<Vec2ui>("Vec2uiArray", 110),
    arrayOf<Vec3ui>("Vec3uiArray", 110),   arrayOf<Vec4ui>("Vec4uiArray", 110),
};

constexpr auto arrayTypeNames = [] {
    Names<std::int32_t, std::size(arrayTypes)> table{};
    for (std::size_t i = 0; i < table.size(); ++i) table[i] = {arrayTypes[i].name, static_cast<std::int32_t>(i)};
    return table;
}();

const ArrayType* typeOf(const Array& array) {
    const auto* found =
        std::ranges::find_if(arrayTypes, [&](const ArrayType& each) { return *each.type == typeid(array); });
    return found == std::end(arrayTypes) || array.described ? nullptr : found;
}

/// The binding is left aside: a Geometry stores it itself, and elsewhere it means nothing.
bool hasOnlyElements(const Array& array) {
    return array.name.empty() && array.dataVariance == DataVariance::Unspecified && !array.userDataContainer &&
           !array.bufferObject && !array.preserveDataType && !array.provenance.remnant;
}

bool isTypeName(std::string_view word) { return std::ranges::count(arrayTypes, word, &ArrayType::name) > 0; }

/// A type may also be misspelt, or given by its number.
bool couldBeType(std::string_view word) {
    if (isTypeName(word) || (!word.empty() && '0' <= word.front() && word.front() <= '9')) return true;
    return std::ranges::any_of(
        arrayTypes, [&](const ArrayType& type) { return !nearestMatch(word, {std::string(type.name)}).empty(); });
}

}  // namespace

std::optional<std::size_t> elementCount(const Array& array) {
    const ArrayType* type = typeOf(array);
    return type != nullptr ? std::optional(type->size(array)) : std::nullopt;
}

void oldStyleArray(InputStream& in, Ref<Array>& array) {
    std::uint32_t id = 0;
    in.items("ArrayID", id);
    array = std::static_pointer_cast<Array>(in.arrayWithId(id));
    const bool isKnown = array != nullptr;
    // In text, a pasted block can bring a second array of that ID, and a deleted one can take the first away.
    if (isKnown && (in.isBinary() || !isTypeName(in.iterator().peekWord()))) return;
    if (!in.isBinary() && !couldBeType(in.iterator().peekWord())) in.failOnOrphan("ArrayID", id);

    std::int32_t type = 0;
    in.items(named(type, arrayTypeNames));
    if (type < 0 || type >= std::ssize(arrayTypes)) in.fail("array type " + std::to_string(type) + " does not exist");
    array = arrayTypes[type].read(in);
    array->provenance.id = id;
    if (!isKnown) in.arrayWithId(id) = array;
}

void oldStyleArray(OutputStream& out, const Ref<Array>& array, bool isAlsoObject) {
    if (!array) throw Error(ErrorCode::Misuse, "an array must be here");
    if (!out.writeArrayId(array)) return out.line();

    const ArrayType* type = typeOf(*array);
    if (type == nullptr) throw Error(ErrorCode::Unsupported, "an array record cannot hold an array of a custom class");
    const bool isBare = isAnonymous(*array) && !hasBufferSettings(*array) && !array->preserveDataType;
    if (!isAlsoObject && !(out.isForTargetVersion() ? isBare : hasOnlyElements(*array)))
        out.reportLoss("an array's name, data variance, user data or buffer object");
    if (out.isForTargetVersion() && out.version() < type->firstVersion) {
        throw Error(ErrorCode::Unsupported, "readers of file version " + std::to_string(out.version()) + " have no " +
                                                std::string(type->name) + "; it came with " +
                                                std::to_string(type->firstVersion));
    }
    const auto number = static_cast<std::int32_t>(type - arrayTypes);
    out.items(named(number, arrayTypeNames));
    type->write(out, *array);
}

void eitherStyleArray(InputStream& in, Ref<Array>& array) {
    if (!in.iterator().atObject()) return oldStyleArray(in, array);
    if (in.isBinary()) in.found(arrayObjectsInUserFields);
    in.items(array);
}

void eitherStyleArray(OutputStream& out, const Ref<Array>& array) {
    const bool needsObject = array && out.version() >= firstVersionWithArrayObjects &&
                             (typeOf(*array) == nullptr || !hasOnlyElements(*array));
    if (needsObject || out.uses(arrayObjectsInUserFields)) return out.items(array);
    oldStyleArray(out, array);
}

}  // namespace osgserial
