#pragma once

// After one plugin's error OpenSceneGraph asks the others, which would load a plain file that was slipped into a sealed
// folder, or take ciphertext for a shader. Plugins look for their file through a FindFileCallback, so a refused file
// is hidden from them there. A ReadFileCallback could not do this, since applications commonly replace that.

#include <osgserial/core/error.h>

#include <optional>
#include <osgDB/Options>
#include <string>

namespace osgserial::adapter {

/// Puts the callback in front of the one that these options would use, unless it is there.
void installFileHider(const osgDB::Options* options);

/// One read on this thread. Those of a scene's textures and children nest in that of the scene.
class ReadScope {
public:
    ReadScope();
    ReadScope(const ReadScope&) = delete;
    ReadScope& operator=(const ReadScope&) = delete;
    ~ReadScope();

    /// Hides the file until this thread starts another read.
    void refuse(const std::string& path, const osgDB::Options* options, const Error& error);
    /// Throws if a nested read lacked its secret or was not authentic. OpenSceneGraph would go on without that file.
    void requireNestedReads() const;

private:
    ReadScope* const outer_;
    std::optional<Error> nestedRefusal_;
};

}  // namespace osgserial::adapter
