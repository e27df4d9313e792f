#include "fbx/objects.h"

#include <algorithm>

namespace osgserial::assimp::fbx {
namespace {

constexpr std::string_view binarySeparator{"\0\1", 2};

const Record& ownProperty(const Record& object, std::string_view name) {
    const Record& list = object.child("Properties70");
    const auto found = std::ranges::find(list.children, name, [](const Record& each) { return each.text(); });
    return found != list.children.end() ? *found : list.child({});
}

}  // namespace

std::string nameOf(const Record& object) {
    const std::string_view stored = object.text(1);
    if (const std::size_t end = stored.find(binarySeparator); end != std::string_view::npos)
        return std::string(stored.substr(0, end));
    const std::size_t classEnd = stored.find("::");
    return std::string(classEnd == std::string_view::npos ? stored : stored.substr(classEnd + 2));
}

std::string storedName(std::string_view name, std::string_view className) {
    std::string plain(name);
    std::ranges::replace(plain, '\0', '_');
    return plain.append(binarySeparator).append(className);
}

Vec3d vectorOf(const Record& property) {
    const auto at = [&](std::size_t i) { return property.value(firstPropertyValue + i).number(); };
    return {at(0), at(1), at(2)};
}

Objects::Objects(const Record& root) : all_(root.child("Objects").children) {
    for (const Record& object : all_) byId_[idOf(object)] = &object;
    for (const Record& connection : root.child("Connections").children) {
        if (connection.text() != "OO" && connection.text() != "OP") continue;
        const Id source = connection.value(1).integer();
        const Id target = connection.value(2).integer();
        if (find(source) != nullptr) sources_.emplace(target, Link{*find(source), connection.text(3)});
        if (find(target) != nullptr) targets_.emplace(source, Link{*find(target), connection.text(3)});
    }
    for (const Record& type : root.child("Definitions").children)
        templates_.emplace(type.text(), &type.child("PropertyTemplate"));
}

const Record* Objects::find(Id id) const {
    const auto found = byId_.find(id);
    return found != byId_.end() ? found->second : nullptr;
}

std::vector<Objects::Link> Objects::sourcesOf(Id id, std::string_view className, std::string_view subclass) const {
    std::vector<Link> links;
    for (auto [each, end] = sources_.equal_range(id); each != end; ++each) {
        const Record& object = each->second.object;
        if (object.name == className && (subclass.empty() || subclassOf(object) == subclass))
            links.push_back(each->second);
    }
    return links;
}

std::vector<Objects::Link> Objects::targetsOf(Id id) const {
    std::vector<Link> links;
    for (auto [each, end] = targets_.equal_range(id); each != end; ++each) links.push_back(each->second);
    return links;
}

const Record& Objects::property(const Record& object, std::string_view name) const {
    const Record& own = ownProperty(object, name);
    const auto defaults = templates_.find(object.name);
    return own.values.empty() && defaults != templates_.end() ? ownProperty(*defaults->second, name) : own;
}

double Objects::number(const Record& object, std::string_view name, double otherwise) const {
    const Record& found = property(object, name);
    return found.values.size() > firstPropertyValue ? found.values[firstPropertyValue].number() : otherwise;
}

Vec3d Objects::vector(const Record& object, std::string_view name, const Vec3d& otherwise) const {
    const Record& found = property(object, name);
    return found.values.size() > firstPropertyValue ? vectorOf(found) : otherwise;
}

}  // namespace osgserial::assimp::fbx
