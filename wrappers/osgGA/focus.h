#pragma once

#include <osgserial/core/names.h>
#include <osgserial/scene/ga.h>

namespace osgserial::ga {

/// The widgets of osgUI repeat this field of osgGA::Widget.
inline constexpr auto focusBehaviours = names<Widget::FocusBehaviour>({
    {"CLICK_TO_FOCUS", Widget::FocusBehaviour::ClickToFocus},
    {"FOCUS_FOLLOWS_POINTER", Widget::FocusBehaviour::FollowsPointer},
    {"EVENT_DRIVEN_FOCUS_DISABLED", Widget::FocusBehaviour::NotEventDriven},
});

}  // namespace osgserial::ga
