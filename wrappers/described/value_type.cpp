#include "value_type.h"

#include <osgserial/core/text.h>

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <map>

namespace osgserial::described {
namespace {

using Kind = ValueType::Kind;

template <class T>
ValueType plain(Kind kind, FieldType fieldType, const T& initial = {}) {
    const auto bytes = std::bit_cast<std::array<std::uint8_t, sizeof(T)>>(initial);
    return {.kind = kind, .fieldType = fieldType, .initial = {bytes.begin(), bytes.end()}};
}

template <Numeric T>
ValueType numbers(FieldType fieldType, const T& initial = {}) {
    ValueType type = plain(Kind::Numbers, fieldType, initial);
    type.numberType = NumbersOf<T>::type;
    return type;
}

/// The types that one word names.
const std::map<std::string_view, ValueType>& simpleTypes() {
    using F = FieldType;
    constexpr double far = BoundingBoxf::largest;  // OpenSceneGraph's empty box has it in doubles too.
    constexpr BoundingBoxd emptyBox{{far, far, far}, {-far, -far, -far}};
    // clang-format off
    static const std::map<std::string_view, ValueType> types{
        {"bool", plain<bool>(Kind::Bool, F::Bool)},
        {"char", numbers<std::int8_t>(F::Char)},    {"uchar", numbers<std::uint8_t>(F::UChar)},
        {"short", numbers<std::int16_t>(F::Short)}, {"ushort", numbers<std::uint16_t>(F::UShort)},
        {"int", numbers<std::int32_t>(F::Int)},     {"uint", numbers<std::uint32_t>(F::UInt)},
        {"int64", numbers<std::int64_t>(F::User)},  {"uint64", numbers<std::uint64_t>(F::User)},
        {"float", numbers<float>(F::Float)},        {"double", numbers<double>(F::Double)},
        {"vec2b", numbers<Vec2b>(F::Vec2b)},    {"vec3b", numbers<Vec3b>(F::Vec3b)},    {"vec4b", numbers<Vec4b>(F::Vec4b)},
        {"vec2ub", numbers<Vec2ub>(F::Vec2ub)}, {"vec3ub", numbers<Vec3ub>(F::Vec3ub)}, {"vec4ub", numbers<Vec4ub>(F::Vec4ub)},
        {"vec2s", numbers<Vec2s>(F::Vec2s)},    {"vec3s", numbers<Vec3s>(F::Vec3s)},    {"vec4s", numbers<Vec4s>(F::Vec4s)},
        {"vec2us", numbers<Vec2us>(F::Vec2us)}, {"vec3us", numbers<Vec3us>(F::Vec3us)}, {"vec4us", numbers<Vec4us>(F::Vec4us)},
        {"vec2i", numbers<Vec2i>(F::Vec2i)},    {"vec3i", numbers<Vec3i>(F::Vec3i)},    {"vec4i", numbers<Vec4i>(F::Vec4i)},
        {"vec2ui", numbers<Vec2ui>(F::Vec2ui)}, {"vec3ui", numbers<Vec3ui>(F::Vec3ui)}, {"vec4ui", numbers<Vec4ui>(F::Vec4ui)},
        {"vec2f", numbers<Vec2f>(F::Vec2f)},    {"vec3f", numbers<Vec3f>(F::Vec3f)},    {"vec4f", numbers<Vec4f>(F::Vec4f)},
        {"vec2d", numbers<Vec2d>(F::Vec2d)},    {"vec3d", numbers<Vec3d>(F::Vec3d)},    {"vec4d", numbers<Vec4d>(F::Vec4d)},
        {"quat", numbers<Quat>(F::Quat)}, {"plane", numbers<Plane>(F::Plane)},
        {"boxf", numbers<BoundingBoxf>(F::BoundingBoxf)},          {"boxd", numbers(F::BoundingBoxd, emptyBox)},
        {"spheref", numbers<BoundingSpheref>(F::BoundingSpheref)}, {"sphered", numbers<BoundingSphered>(F::BoundingSphered)},
        {"matrix", plain<Matrix>(Kind::Matrix, F::Matrix)},
        {"matrixf", plain<Matrix>(Kind::Matrix, F::Matrixf)}, {"matrixd", plain<Matrix>(Kind::Matrix, F::Matrixd)},
        {"glenum", plain<std::uint32_t>(Kind::GlEnum, F::GlEnum)},
        {"string", {Kind::String, F::String}}, {"word", {Kind::Word}},
        {"object", {Kind::Object, F::Object}}, {"image", {Kind::Image, F::Image}},
        {"array", {Kind::Array}},               {"oldarray", {Kind::ArrayRecord}},
        {"primitiveset", {Kind::PrimitiveSet}}, {"oldprimitiveset", {Kind::PrimitiveSetRecord}},
        {"?", {Kind::Unknown}},
    };
    // clang-format on
    return types;
}

ValueType takeNames(Statement& statement, Kind kind, FieldType fieldType) {
    ValueType type = plain<std::int32_t>(kind, fieldType);
    for (statement.expect("{"); !statement.takeIf("}");) {
        const std::string_view name = statement.takeWord("a name");
        const std::int64_t value =
            statement.takeInteger("the number of " + inQuotes(name), std::numeric_limits<std::int32_t>::min(),
                                  std::numeric_limits<std::uint32_t>::max());
        type.names.push_back({name, static_cast<std::int32_t>(value)});
    }
    return type;
}

/// `alternatives` are the other words that could stand here, for the message.
ValueType takeValue(Statement& statement, std::vector<std::string> alternatives = {}) {
    if (statement.takeIf("enum")) return takeNames(statement, Kind::Enum, FieldType::Enum);
    if (statement.takeIf("flags")) return takeNames(statement, Kind::Flags, FieldType::Flags);
    const bool isHex = statement.takeIf("hex");
    const std::size_t line = statement.line();
    const std::string_view name = statement.take("a type");
    const auto found = simpleTypes().find(name);
    if (found == simpleTypes().end()) {
        alternatives.insert(alternatives.end(), {"enum", "flags", "hex"});
        for (const auto& entry : simpleTypes()) alternatives.emplace_back(entry.first);
        failAt(line, "unknown type " + inQuotes(name) + "; " + suggestChoice(name, alternatives));
    }
    ValueType type = found->second;
    if (!isHex) return type;
    if (type.fieldType < FieldType::Char || type.fieldType > FieldType::UInt)
        failAt(line, "hex goes with an integer of up to 32 bits, not with " + std::string(name));
    type.kind = Kind::Hex;
    return type;
}

ValueType takeItem(Statement& statement, int depth);

ValueType takeItems(Statement& statement, Kind kind, int depth) {
    constexpr int maxDepth = 32;
    const std::size_t line = statement.line();
    if (depth > maxDepth) failAt(line, "a layout can nest only " + std::to_string(maxDepth) + " deep");
    ValueType type{kind};
    for (statement.expect("{"); !statement.takeIf("}");) type.items.push_back(takeItem(statement, depth + 1));
    if (type.items.empty() && kind != Kind::Sequence && kind != Kind::Block) failAt(line, "these braces need an item");
    return type;
}

ValueType takeElements(Statement& statement, Kind kind, int depth) {
    ValueType type = takeItems(statement, kind, depth);
    if (type.items.size() > 1 && type.items.back().kind == Kind::LineEnd) {
        type.items.pop_back();
        type.perLine = 1;
    }
    return type;
}

ValueType takeVersioned(Statement& statement, int VersionRange::*limit, int depth) {
    const bool hasDomain = statement.peek().find_first_not_of("0123456789") != std::string_view::npos;
    const std::string_view domain = hasDomain ? statement.takeWord("a version or a domain") : "";
    const int version = statement.takeVersion();
    ValueType type = takeItems(statement, Kind::Versioned, depth);
    type.word = domain;
    type.versions.*limit = version;
    return type;
}

ValueType takeLabel(Statement& statement) {
    const std::string_view label = statement.peek().substr(1, statement.peek().size() - 2);
    if (label.empty() || label.find_first_of(" \t\r\n\\\"{}") != std::string_view::npos)
        statement.failOnNext("a label of one word");
    statement.take("a label");
    return {.kind = Kind::Label, .word = label};
}

ValueType takeItem(Statement& statement, int depth) {
    if (statement.peek().starts_with('"')) return takeLabel(statement);
    if (statement.takeIf("endl")) return {Kind::LineEnd};
    if (statement.takeIf("block")) return takeItems(statement, Kind::Block, depth);
    if (statement.takeIf("if")) return takeItems(statement, Kind::Optional, depth);
    if (statement.takeIf("list")) return takeElements(statement, Kind::List, depth);
    if (statement.takeIf("repeat")) return takeElements(statement, Kind::Repeat, depth);
    if (statement.takeIf("since")) return takeVersioned(statement, &VersionRange::first, depth);
    if (statement.takeIf("until")) return takeVersioned(statement, &VersionRange::last, depth);
    return takeValue(statement, {"endl", "block", "if", "list", "repeat", "since", "until"});
}

ValueType takeContainer(Statement& statement, FieldType fieldType, std::size_t perLine) {
    ValueType type{.kind = Kind::Container, .fieldType = fieldType, .perLine = perLine};
    type.items.push_back(takeValue(statement));
    if (fieldType == FieldType::Map) type.items.push_back(takeValue(statement));
    for (ValueType& item : type.items) {
        if (item.kind == Kind::String) item.kind = Kind::Word;  // OpenSceneGraph does not quote these.
    }
    return type;
}

}  // namespace

bool ValueType::isComplete() const {
    return kind != Kind::Unknown && std::ranges::all_of(items, &ValueType::isComplete);
}

ValueType takeFieldType(Statement& statement) {
    if (statement.takeIf("user"))
        return statement.peek() == "{" ? takeItems(statement, Kind::Sequence, 0) : ValueType{};
    if (statement.takeIf("list")) return takeContainer(statement, FieldType::List, 0);
    if (statement.takeIf("map")) return takeContainer(statement, FieldType::Map, 1);
    if (statement.takeIf("vector")) {
        const std::int64_t perLine =
            statement.takeInteger("the number of elements to a line", 0, std::numeric_limits<std::uint32_t>::max());
        return takeContainer(statement, FieldType::Vector, static_cast<std::size_t>(perLine));
    }
    const std::size_t line = statement.line();
    const std::string name(statement.peek());
    ValueType type = takeValue(statement, {"user", "list", "map", "vector"});
    if (type.isComplete() && type.fieldType == FieldType::User)
        failAt(line,
               "OpenSceneGraph has no serializer for " + name + "; for a user serializer, write user { " + name + " }");
    return type;
}

ValueType parseFieldType(std::string_view text, std::size_t line) {
    std::vector<Statement> statements = statementsOf(text, line);
    if (statements.size() != 1) failAt(line, "expected one type, found " + inQuotes(text));
    ValueType type = takeFieldType(statements.front());
    statements.front().expectEnd();
    return type;
}

}  // namespace osgserial::described
