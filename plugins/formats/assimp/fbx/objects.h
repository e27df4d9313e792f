#pragma once

// An FBX scene is a flat list of objects, and connections between their identifiers.

#include <osgserial/core/math.h>

#include <map>

#include "fbx/records.h"

namespace osgserial::assimp::fbx {

using Id = std::int64_t;

constexpr Id rootId = 0;
constexpr double ticksPerSecond = 46'186'158'000;
/// A property has a name, two types and flags before its values.
constexpr std::size_t firstPropertyValue = 4;

inline Id idOf(const Record& object) { return object.value().integer(); }
/// Such as "Mesh" or "LimbNode" for a Model.
inline std::string_view subclassOf(const Record& object) { return object.text(2); }
std::string nameOf(const Record& object);
/// An object's name as a binary file stores it, together with its class.
std::string storedName(std::string_view name, std::string_view className);

Vec3d vectorOf(const Record& property);

class Objects {
public:
    struct Link {
        const Record& object;
        std::string_view property;  ///< Of the target, if the connection leads to one.
    };

    explicit Objects(const Record& root);

    const std::vector<Record>& all() const { return all_; }
    /// Null if there is none.
    const Record* find(Id id) const;

    /// The objects of a class that are connected to this one, in the file's order: a node's children or materials.
    std::vector<Link> sourcesOf(Id id, std::string_view className, std::string_view subclass = {}) const;
    /// Those that this one is connected to, of any class.
    std::vector<Link> targetsOf(Id id) const;

    /// The object's own, or else its class's default. It is empty if neither exists.
    const Record& property(const Record& object, std::string_view name) const;
    double number(const Record& object, std::string_view name, double otherwise = 0) const;
    Vec3d vector(const Record& object, std::string_view name, const Vec3d& otherwise = {}) const;

private:
    const std::vector<Record>& all_;
    std::map<Id, const Record*> byId_;
    std::multimap<Id, Link> sources_;
    std::multimap<Id, Link> targets_;
    std::map<std::string_view, const Record*> templates_;
};

}  // namespace osgserial::assimp::fbx
