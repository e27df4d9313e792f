#pragma once

// OpenSceneGraph records no element type for a list, and trusts a wrapper's author for the others. The C++ type of a
// serializer, such as osgDB::ListSerializer<Ferry, std::vector<float>>, says it all.

#include <string>
#include <string_view>
#include <typeinfo>
#include <vector>

namespace osgserial::adapter {

struct TypeName {
    std::string name;                    ///< Without template arguments.
    std::vector<std::string> arguments;  ///< Each in full.

    explicit TypeName(std::string_view spelled);
    explicit TypeName(const std::type_info& type);
};

/// What a description calls a C++ type: `vec3f` for osg::Vec3f. It is `?` if there is no name for it.
std::string describedType(const std::string& spelled);

/// The type, then its bases at any depth, the nearest first.
std::vector<TypeName> ancestryOf(const std::type_info& type);

}  // namespace osgserial::adapter
