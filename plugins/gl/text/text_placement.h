#pragma once

// Where a text's ems go. A solid text's z runs from 0 at its face to -1 at its back.

#include "collecting/cull_state.h"
#include "text/typesetting.h"

namespace osgserial::gl {

class TextPlacement {
public:
    /// `depth` is in the text's own units; it is 0 for flat text.
    TextPlacement(const text::TextBase& text, const Rectangle& frame, float depth);

    /// Whether its size or direction depends on the eye, so that extent() may not hold it.
    bool followsEye() const;
    /// In its parent's coordinates. A text that is measured in pixels counts as its position.
    Extent extent() const;
    /// In ems.
    const BoundingBoxd& box() const { return box_; }

    /// From ems to the eye. Empty if the text is out of sight.
    std::optional<Matrix> modelViewIn(const CullState& outer) const;
    /// At the corner that is nearest to the eye.
    double pixelsPerEmIn(const CullState& placed) const;

private:
    Matrix turned() const;

    const text::TextBase& text_;
    BoundingBoxd box_;
    float depth_;
};

}  // namespace osgserial::gl
