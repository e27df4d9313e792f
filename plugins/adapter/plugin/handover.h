#pragma once

// Giving a file's plain bytes to the OpenSceneGraph plugin that reads them.

#include <osgserial/core/bytes.h>

#include <osgDB/Options>
#include <osgDB/ReaderWriter>
#include <string>

namespace osgserial::adapter {

using ReadResult = osgDB::ReaderWriter::ReadResult;
/// One of a plugin's functions that read a stream, such as readNode.
using StreamReader = ReadResult (osgDB::ReaderWriter::*)(std::istream&, const osgDB::Options*) const;

/// Whether the option string has this word.
bool hasOption(const osgDB::Options* options, std::string_view word);

/// The extension of what the file holds: `osgt` for pier.osgt.zst.
std::string innerExtensionOf(const std::string& path);

/// Has the plugin for `extension` read `content` as if it had opened `path` itself: names are relative to that file,
/// and an image, shader or font knows where it came from. Not handled if no plugin reads that from a stream.
ReadResult handOver(ByteView content, const std::string& extension, StreamReader read, const std::string& path,
                    const osgDB::Options* options);

}  // namespace osgserial::adapter
