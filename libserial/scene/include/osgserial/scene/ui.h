#pragma once

// Controls that live in the scene graph.

#include <osgserial/scene/ga.h>
#include <osgserial/scene/text.h>

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial::ui {

/// Where a widget's text sits.
struct AlignmentSettings : Object {
    using Alignment = text::TextBase::Alignment;

    Alignment alignment = Alignment::LeftBottom;
};

/// The border around a widget.
struct FrameSettings : Object {
    enum class Shape { NoFrame = 0, Box = 1, Panel = 2 };
    enum class Shadow { Plain = 0, Sunken = 1, Raised = 2 };

    Shape shape = Shape::NoFrame;
    Shadow shadow = Shadow::Plain;
    float lineWidth = 0.01F;
};

struct TextSettings : Object {
    std::string font;  ///< A file name.
    float characterSize = 1;
};

struct ColorPalette : Object {
    std::vector<Vec4f> colors;
    std::vector<std::string> colorNames;
};

/// Decides which texts a LineEdit accepts.
struct Validator : Object {};

struct IntValidator : Validator {
    std::int32_t bottom = -std::numeric_limits<std::int32_t>::max();
    std::int32_t top = -std::numeric_limits<std::int32_t>::max();  ///< Starts at the bottom, as in OpenSceneGraph.
};

struct DoubleValidator : Validator {
    std::int32_t decimals = -1;  ///< Negative for any number of them.
    double bottom = std::numeric_limits<double>::lowest();
    double top = std::numeric_limits<double>::max();
};

/// The base of all controls.
struct Widget : ga::Widget {
    Ref<FrameSettings> frameSettings;
    Ref<AlignmentSettings> alignmentSettings;
    Ref<TextSettings> textSettings;
    bool visible = true;
    bool enabled = true;
};

struct Popup : Widget {};

struct Dialog : Widget {
    std::string title;
};

struct Label : Widget {
    std::string text;
};

struct PushButton : Widget {
    std::string text;
};

struct LineEdit : Widget {
    Ref<Validator> validator;
    std::string text;  ///< Kept even if the validator would refuse it.
};

/// One choice of a ComboBox.
struct Item : Object {
    std::string text;
    Vec4f color{1, 1, 1, 0};
};

struct ComboBox : Widget {
    std::uint32_t currentIndex = 0;
    std::vector<Ref<Item>> items;
};

/// One page of a TabWidget.
struct Tab : Object {
    std::string text;
    Ref<Widget> widget;
};

struct TabWidget : Widget {
    std::uint32_t currentIndex = 0;
    std::vector<Ref<Tab>> tabs;
};

}  // namespace osgserial::ui
#pragma GCC visibility pop
