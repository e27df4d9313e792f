#include "fbx/output.h"

#include <algorithm>
#include <cmath>

namespace osgserial::assimp::fbx {

Record& Output::add(const char* recordName, std::string_view className, std::string_view name, const char* subclass) {
    if (name.find('\0') != std::string_view::npos) ++namesWithNul;
    adopt({recordName, {rootId, storedName(name, className), subclass}, {}, true});
    return objects.back();
}

Id Output::adopt(Record object) {
    constexpr Id first = 2'000'000;  // Clear of the one that assimp gives the document.
    object.values.at(0) = first + static_cast<Id>(objects.size());
    objects.push_back(std::move(object));
    return lastId();
}

void Output::connect(Id source, Id target, const char* property) {
    Record& connection = connections.emplace_back(Record{"C", {property != nullptr ? "OP" : "OO", source, target}});
    if (property != nullptr) connection.values.emplace_back(property);
}

void setProperty(Record& object, std::string name, const char* type, const char* label, const char* flags,
                 std::vector<Value> values) {
    std::vector<Record>& properties = object["Properties70"].children;
    std::erase_if(properties, [&](const Record& each) { return each.text() == name; });
    values.insert(values.begin(), {std::move(name), type, label, flags});
    properties.push_back({"P", std::move(values)});
}

std::int64_t ticksOf(double seconds) { return std::llround(seconds * ticksPerSecond); }

}  // namespace osgserial::assimp::fbx
