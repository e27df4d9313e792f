#pragma once

// Texts in the studio, and where their ink lies.

#include <osgserial/scene/text.h>

#include "rendering/studio.h"

namespace osgserial::test {

/// White, in Liberation Sans, one unit high, with the base line starting at the origin.
template <class Kind = text::Text>
Ref<Kind> lettering(std::u32string_view characters) {
    auto made = make<Kind>();
    setCodePoints(*made, characters);
    made->fontFileName = "Liberation Sans";
    made->characterSize.height = 1;
    return made;
}

/// With 32 pixels to a unit.
Studio letterStudio();
inline Shot shootLetters(const Ref<Object>& scene) { return letterStudio().shoot(scene); }

/// A box in the studio's units. It equals one whose sides are within two pixels.
struct Ink {
    double left = 0, bottom = 0, right = 0, top = 0;
    bool operator==(const Ink& other) const;
};
std::ostream& operator<<(std::ostream& out, const Ink& ink);

/// Around the pixels that are not the backdrop.
Ink inkOf(const Shot& shot);
inline Ink inkOf(const Ref<Node>& scene) { return inkOf(shootLetters(scene)); }

int countOf(const Vec4f& color, const Shot& shot);

inline bool lookAlike(const Shot& a, const Shot& b) { return a.picture.image->data == b.picture.image->data; }

}  // namespace osgserial::test
