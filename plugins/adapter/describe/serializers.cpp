#include "serializers.h"

#include <osgserial/core/text.h>

#include <algorithm>
#include <iomanip>
#include <map>
#include <set>
#include <sstream>

#include "probes.h"
#include "type_names.h"

namespace osgserial::adapter {
namespace {

/// The members are protected, and have no getter.
struct VersionAccess : osgDB::BaseSerializer {
    static constexpr auto first = &VersionAccess::_firstVersion;
    static constexpr auto last = &VersionAccess::_lastVersion;
};

bool holdsObjects(std::string_view type) {
    return type.ends_with("object") || type.ends_with("image") || type.ends_with("array") ||
           type.ends_with("primitiveset");
}

/// Of a container, or of a class that derives from one. An enum or a struct of the application's gives `?`.
std::string elementTypeOf(const TypeName& container, std::size_t argument = 0) {
    return argument < container.arguments.size() ? describedType(container.arguments[argument]) : "?";
}

std::string enumType(const osgDB::IntLookup& names) {
    std::string type = "enum {";
    // The name that is written comes first. Any other for the same value is only read.
    for (const auto& [value, name] : names.getValueToString()) type += " " + name + " " + std::to_string(value);
    for (const auto& [name, value] : names.getStringToValue()) {
        const auto written = names.getValueToString().find(value);
        if (written != names.getValueToString().end() && written->second != name)
            type += " " + name + " " + std::to_string(value);
    }
    return type + " }";
}

/// Setting every bit makes text list all names, and each name read back gives its value.
std::string flagsType(osgDB::BaseSerializer& serializer, osg::Object& scratch) {
    std::set<std::string> names;
    for (const char* mask : {"-1", "2147483647"}) {  // Text leaves out the one that is the default.
        assignWord(serializer, scratch, mask);
        const Tokens line = textOf(serializer, scratch).front();
        for (const std::string& word : line) {
            for (const std::string_view name : split(word, "|")) names.emplace(name);
        }
    }
    std::map<unsigned, std::string> byValue;
    for (const std::string& name : names) {
        assignWord(serializer, scratch, name);
        byValue[static_cast<unsigned>(std::stoi(valueOf(serializer, scratch).back()))] = name;
    }
    std::string type = "flags {";
    for (const auto& [value, name] : byValue) type += " " + name + " " + std::to_string(value);
    return type + " }";
}

/// 0 if they all go on one line, or if each ends its own.
std::size_t elementsPerLine(osgDB::VectorBaseSerializer& serializer, osg::Object& scratch, const std::string& element) {
    if (holdsObjects(element) || element.starts_with("matrix") || element == "?") return 0;
    constexpr unsigned count = 64;
    serializer.clear(scratch);
    serializer.resize(scratch, count);
    const std::size_t tokensPerElement = valueOf(serializer, scratch).size() / count;
    const Tokens firstLine = textOf(serializer, scratch).at(1);
    return firstLine.size() / tokensPerElement % count;
}

/// For a class that is itself the vector.
std::string ownElementTypeOf(const osg::Object& object) {
    for (const TypeName& base : ancestryOf(typeid(object))) {
        if (base.name == "std::vector" || base.name == "osg::MixinVector") return elementTypeOf(base);
    }
    return "?";
}

/// `A|B`, or the number if the names of `type` do not add up to it.
std::string spelledFlags(const std::string& type, unsigned mask) {
    std::istringstream table(type.substr(type.find('{') + 1));
    std::vector<std::string> names;
    unsigned named = 0, value = 0;
    for (std::string name; table >> name >> value;) {
        if (value == 0 || (mask & value) != value) continue;
        names.push_back(name);
        named |= value;
    }
    return mask != 0 && named == mask ? join(names, "|") : std::to_string(mask);
}

std::string quotedText(const std::string& text) {
    std::ostringstream spelled;
    spelled << std::quoted(text);
    return spelled.str();
}

}  // namespace

VersionRange versionsOf(const osgDB::BaseSerializer& serializer) {
    return {serializer.*VersionAccess::first, serializer.*VersionAccess::last};
}

std::string typeOf(osgDB::BaseSerializer& serializer, const osgDB::ObjectWrapper* maker) {
    const TypeName type(typeid(serializer));
    const auto is = [&](std::string_view kind) { return type.name == "osgDB::" + std::string(kind) + "Serializer"; };
    if (is("User")) return "user";
    if (is("String")) return "string";
    if (is("Matrix")) return "matrix";
    if (is("GLenum")) return "glenum";
    if (is("Object")) return "object";
    if (is("Image")) return "image";
    if (is("Enum")) return enumType(*serializer.getIntLookup());
    if (is("List")) return "list " + elementTypeOf(TypeName(type.arguments[1]));
    if (is("Map")) {
        const TypeName map(type.arguments[1]);
        return elementTypeOf(map) == "?" ? "map ? ?" : "map " + elementTypeOf(map) + " " + elementTypeOf(map, 1);
    }

    const osg::ref_ptr<osg::Object> scratch = maker != nullptr ? maker->createInstance() : nullptr;
    if (is("PropByRef") || is("PropByVal")) {
        const std::string value = describedType(type.arguments[1]);
        if (value == "string") return "word";  // Unlike a StringSerializer, these write no quotes.
        return scratch && is("PropByVal") && value != "?" && isHexadecimal(serializer, *scratch) ? "hex " + value
                                                                                                 : value;
    }
    if (is("BitFlags") && scratch) return flagsType(serializer, *scratch);
    if (is("Vector") || (is("IsAVector") && scratch)) {
        const std::string element =
            is("Vector") ? elementTypeOf(TypeName(type.arguments[1])) : ownElementTypeOf(*scratch);
        auto& vector = static_cast<osgDB::VectorBaseSerializer&>(serializer);
        return "vector " + std::to_string(scratch ? elementsPerLine(vector, *scratch, element) : 0) + " " + element;
    }
    return "?";
}

std::optional<std::string> spelledValueOf(osgDB::BaseSerializer& serializer, const std::string& type,
                                          const osg::Object& object) {
    if (type == "user" || type.ends_with('?') || holdsObjects(type)) return std::nullopt;
    Tokens tokens = valueOf(serializer, object);
    if (type.starts_with("enum")) {
        const osgDB::IntLookup::ValueToString& names = serializer.getIntLookup()->getValueToString();
        if (const auto named = names.find(std::stoi(tokens.front())); named != names.end()) return named->second;
    }
    if (type.starts_with("flags")) return spelledFlags(type, static_cast<unsigned>(std::stoi(tokens.back())));
    if (type == "string") return quotedText(tokens.front());
    if (type.starts_with("hex")) return (std::ostringstream() << "0x" << std::hex << std::stoll(tokens.front())).str();

    const bool isContainer = type.starts_with("list") || type.starts_with("vector") || type.starts_with("map");
    if (isContainer && tokens.size() > 1) {
        tokens.insert(tokens.begin() + 1, "{");
        tokens.emplace_back("}");
    }
    const auto isNoWord = [](const std::string& token) {
        return token.empty() || token.find_first_of(" \t\r\n\"#") != std::string::npos;
    };
    for (std::string& token : tokens) {
        if (isNoWord(token)) token = quotedText(token);
    }
    return join(tokens, " ");
}

}  // namespace osgserial::adapter
