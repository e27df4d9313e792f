// osgUI: widgets and their settings.

#include <osgserial/core/fields.h>
#include <osgserial/core/registry.h>
#include <osgserial/scene/ui.h>

#include "alignment_names.h"
#include "namespaces.h"
#include "osgGA/focus.h"

namespace osgserial {
namespace {

using namespace ui;

// A process that meets an osgGA class first gives osgUI::Widget only the fields of osgGA::Widget.
constexpr LayoutVariant bareWidgets{.name = "bare-widgets", .possible = {}};

constexpr auto frameShapes = names<FrameSettings::Shape>({
    {"NO_FRAME", FrameSettings::Shape::NoFrame},
    {"BOX", FrameSettings::Shape::Box},
    {"PANEL", FrameSettings::Shape::Panel},
});

constexpr auto frameShadows = names<FrameSettings::Shadow>({
    {"PLAIN", FrameSettings::Shadow::Plain},
    {"SUNKEN", FrameSettings::Shadow::Sunken},
    {"RAISED", FrameSettings::Shadow::Raised},
});

OSGSERIAL_WRAPPER(alignmentSettingsWrapper, AlignmentSettings, "osgUI::AlignmentSettings",
    "osg::Object osgUI::AlignmentSettings",
    OSGSERIAL_ENUM(Alignment, alignment, alignmentNames<AlignmentSettings::Alignment>));

OSGSERIAL_WRAPPER(frameSettingsWrapper, FrameSettings, "osgUI::FrameSettings", "osg::Object osgUI::FrameSettings",
    OSGSERIAL_ENUM(Shape, shape, frameShapes),
    OSGSERIAL_ENUM(Shadow, shadow, frameShadows),
    OSGSERIAL_FLOAT(LineWidth, lineWidth));

OSGSERIAL_WRAPPER(textSettingsWrapper, TextSettings, "osgUI::TextSettings", "osg::Object osgUI::TextSettings",
    OSGSERIAL_STRING(Font, font),
    OSGSERIAL_FLOAT(CharacterSize, characterSize));

OSGSERIAL_WRAPPER(colorPaletteWrapper, ColorPalette, "osgUI::ColorPalette", "osg::Object osgUI::ColorPalette",
    OSGSERIAL_VECTOR(Colors, colors, 4),
    OSGSERIAL_VECTOR(Names, colorNames, 1));

OSGSERIAL_WRAPPER(validatorWrapper, Validator, "osgUI::Validator", "osg::Object osgUI::Validator");

OSGSERIAL_WRAPPER(intValidatorWrapper, IntValidator, "osgUI::IntValidator",
    "osg::Object osgUI::Validator osgUI::IntValidator",
    OSGSERIAL_INT(Bottom, bottom),
    OSGSERIAL_INT(Top, top));

OSGSERIAL_WRAPPER(doubleValidatorWrapper, DoubleValidator, "osgUI::DoubleValidator",
    "osg::Object osgUI::Validator osgUI::DoubleValidator",
    OSGSERIAL_INT(Decimals, decimals),
    OSGSERIAL_DOUBLE(Bottom, bottom),
    OSGSERIAL_DOUBLE(Top, top));

OSGSERIAL_WRAPPER(widgetWrapper, Widget, "osgUI::Widget", "osg::Object osg::Node osg::Group osgUI::Widget",
    OSGSERIAL_ENUM(FocusBehaviour, focusBehaviour, ga::focusBehaviours),
    OSGSERIAL_BOOL(HasEventFocus, hasEventFocus),
    OSGSERIAL_BOXF(Extents, extents),
    OSGSERIAL_OBJECT(FrameSettings, frameSettings).notIn(bareWidgets),
    OSGSERIAL_OBJECT(AlignmentSettings, alignmentSettings).notIn(bareWidgets),
    OSGSERIAL_OBJECT(TextSettings, textSettings).notIn(bareWidgets),
    OSGSERIAL_BOOL(Visible, visible).notIn(bareWidgets),
    OSGSERIAL_BOOL(Enabled, enabled).notIn(bareWidgets));

OSGSERIAL_WRAPPER(popupWrapper, Popup, "osgUI::Popup", "osg::Object osg::Node osg::Group osgUI::Widget osgUI::Popup");

OSGSERIAL_WRAPPER(dialogWrapper, Dialog, "osgUI::Dialog",
    "osg::Object osg::Node osg::Group osgUI::Widget osgUI::Dialog",
    OSGSERIAL_STRING(Title, title));

OSGSERIAL_WRAPPER(labelWrapper, Label, "osgUI::Label", "osg::Object osg::Node osg::Group osgUI::Widget osgUI::Label",
    OSGSERIAL_STRING(Text, text));

OSGSERIAL_WRAPPER(pushButtonWrapper, PushButton, "osgUI::PushButton",
    "osg::Object osg::Node osg::Group osgUI::Widget osgUI::PushButton",
    OSGSERIAL_STRING(Text, text));

OSGSERIAL_WRAPPER(lineEditWrapper, LineEdit, "osgUI::LineEdit",
    "osg::Object osg::Node osg::Group osgUI::Widget osgUI::LineEdit",
    OSGSERIAL_OBJECT(Validator, validator),
    OSGSERIAL_STRING(Text, text));

OSGSERIAL_WRAPPER(itemWrapper, Item, "osgUI::Item", "osg::Object osgUI::Item",
    OSGSERIAL_STRING(Text, text),
    OSGSERIAL_VEC4F(Color, color));

OSGSERIAL_WRAPPER(comboBoxWrapper, ComboBox, "osgUI::ComboBox",
    "osg::Object osg::Node osg::Group osgUI::Widget osgUI::ComboBox",
    OSGSERIAL_UINT(CurrentIndex, currentIndex),
    OSGSERIAL_VECTOR(Items, items, 0));

OSGSERIAL_WRAPPER(tabWrapper, Tab, "osgUI::Tab", "osg::Object osgUI::Tab",
    OSGSERIAL_STRING(Text, text),
    OSGSERIAL_OBJECT(Widget, widget));

OSGSERIAL_WRAPPER(tabWidgetWrapper, TabWidget, "osgUI::TabWidget",
    "osg::Object osg::Node osg::Group osgUI::Widget osgUI::TabWidget",
    OSGSERIAL_UINT(CurrentIndex, currentIndex),
    OSGSERIAL_VECTOR(Tabs, tabs, 0));

}  // namespace

void addUiWrappers(Registry& registry) {
    registry.add({alignmentSettingsWrapper, frameSettingsWrapper, textSettingsWrapper, colorPaletteWrapper,
                  validatorWrapper, intValidatorWrapper, doubleValidatorWrapper, widgetWrapper, popupWrapper,
                  dialogWrapper, labelWrapper, pushButtonWrapper, lineEditWrapper, itemWrapper, comboBoxWrapper,
                  tabWrapper, tabWidgetWrapper});
}

}  // namespace osgserial
