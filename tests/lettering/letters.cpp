#include "letters.h"

#include <cmath>

namespace osgserial::test {

Studio letterStudio() {
    Studio studio;
    studio.settings.width = studio.settings.height = 128;
    return studio;
}

bool Ink::operator==(const Ink& other) const {
    const auto isNear = [&](double Ink::*side) { return std::abs(this->*side - other.*side) < 2.0 / 32; };
    return isNear(&Ink::left) && isNear(&Ink::bottom) && isNear(&Ink::right) && isNear(&Ink::top);
}

std::ostream& operator<<(std::ostream& out, const Ink& ink) {
    return out << ink.left << ' ' << ink.bottom << ' ' << ink.right << ' ' << ink.top;
}

Ink inkOf(const Shot& shot) {
    const int side = shot.picture.image->width;
    const double pixel = 4.0 / side;
    Ink ink{2, 2, -2, -2};
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            if (shot.pixel(column, row) == backdrop) continue;
            const double x = column * pixel - 2, y = row * pixel - 2;
            ink = {std::min(ink.left, x), std::min(ink.bottom, y), std::max(ink.right, x + pixel),
                   std::max(ink.top, y + pixel)};
        }
    }
    return ink;
}

int countOf(const Vec4f& color, const Shot& shot) {
    int count = 0;
    for (int row = 0; row < shot.picture.image->height; ++row) {
        for (int column = 0; column < shot.picture.image->width; ++column)
            count += shot.pixel(column, row) == color ? 1 : 0;
    }
    return count;
}

}  // namespace osgserial::test
