#pragma once

// What OpenSceneGraph saves is plain. After one plugin's error it asks the others to write, so only a WriteFileCallback
// can refuse a save.

#include <memory>

#include "library.h"

namespace osgserial::adapter {

/// From now on, a save over an encrypted file or into a sealed folder fails. The guard goes in front of the registry's
/// callback, unless it is there.
void installSaveGuard(const std::shared_ptr<Library>& library);

}  // namespace osgserial::adapter
