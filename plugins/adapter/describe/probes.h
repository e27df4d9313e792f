#pragma once

// What a serializer keeps to itself is found by running it on iterators of our own.

#include <osgDB/Serializer>
#include <string>
#include <vector>

namespace osgserial::adapter {

/// One item that a serializer writes, spelled as in .osgt but with strings unquoted.
using Tokens = std::vector<std::string>;

/// The whole value, as binary has it, since text leaves a default out.
Tokens valueOf(osgDB::BaseSerializer& serializer, const osg::Object& object);

/// What text has after the field's name, line by line.
std::vector<Tokens> textOf(osgDB::BaseSerializer& serializer, const osg::Object& object);

/// Has the serializer read this word as text.
void assignWord(osgDB::BaseSerializer& serializer, osg::Object& object, const std::string& word);

/// Whether text spells this number in hexadecimal. The object does not change.
bool isHexadecimal(osgDB::BaseSerializer& serializer, osg::Object& object);

}  // namespace osgserial::adapter
