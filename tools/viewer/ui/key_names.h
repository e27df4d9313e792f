#pragma once

#include <osgserial/spatial/event_handler.h>

#include <map>
#include <optional>

#include "viewer/ui/window.h"

namespace osgserial::viewer {

/// Names keys as the help spells them: `w`, `Space` or `Ctrl+O`.
class KeyNames {
public:
    /// Give it every event, in order. Empty if it is no press or release of a key that has a name.
    std::optional<KeyEvent> read(const InputEvent& event);

private:
    int latestKey_ = 0;  ///< A character comes as an event of its own, after that of its key.
    std::map<int, std::string> heldKeys_;
};

}  // namespace osgserial::viewer
