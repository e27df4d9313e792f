#pragma once

// One of OpenSceneGraph's serializers, as a field of a description.

#include <osgserial/core/versions.h>

#include <optional>
#include <osgDB/ObjectWrapper>
#include <string>

namespace osgserial::adapter {

VersionRange versionsOf(const osgDB::BaseSerializer& serializer);

/// `maker` is a wrapper whose objects have this field, or null if there is none.
std::string typeOf(osgDB::BaseSerializer& serializer, const osgDB::ObjectWrapper* maker);

/// The object's value of a field of that type, as .osgt spells it. Empty for a type that has no default, such as an
/// object.
std::optional<std::string> spelledValueOf(osgDB::BaseSerializer& serializer, const std::string& type,
                                          const osg::Object& object);

}  // namespace osgserial::adapter
