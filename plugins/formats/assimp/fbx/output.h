#pragma once

#include <exchange/model.h>
#include <osgserial/core/losses.h>

#include "fbx/objects.h"

namespace osgserial::assimp::fbx {

/// The objects and connections of a binary file that is being written.
class Output {
public:
    /// The result stays valid until the next call.
    Record& add(const char* recordName, std::string_view className, std::string_view name, const char* subclass = "");
    /// Gives the object an identifier, and returns that.
    Id adopt(Record object);
    Id lastId() const { return idOf(objects.back()); }

    void connect(Id source, Id target, const char* property = nullptr);

    std::vector<Record> objects;
    std::vector<Record> connections;
    std::size_t namesWithNul = 0;
};

/// Replaces the property, or adds it.
void setProperty(Record& object, std::string name, const char* type, const char* label, const char* flags,
                 std::vector<Value> values);

inline std::vector<Value> valuesOf(const Vec3d& vector) { return {vector.x, vector.y, vector.z}; }

/// Returns the identifier of each material.
std::vector<Id> addMaterials(const exchange::Model& model, Output& output, Losses& losses);

/// What a node's tracks are connected to.
struct AnimatedObjects {
    Id node = rootId;
    std::vector<std::vector<Id>> channels = {};  ///< For each of its meshes, those of its morph targets.
};

/// Returns the length of the longest, in seconds.
double addTakes(const exchange::Model& model, const std::vector<AnimatedObjects>& targets, Output& output);

std::int64_t ticksOf(double seconds);

}  // namespace osgserial::assimp::fbx
