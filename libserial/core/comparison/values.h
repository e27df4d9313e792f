#pragma once

// Compares and spells the values in the rows of outlines.

#include <osgserial/core/compare.h>
#include <osgserial/core/field_outline.h>

#include <optional>
#include <string>

namespace osgserial::comparison {

struct RowOf {
    const Outline& outline;
    const Outline::Row& row;
};

/// How far two rows are apart.
struct Distance {
    bool differs = false;
    bool isOnlyInLength = false;  ///< Of the list that they open, whose rows tell more.
    double largest = 0;
};

Distance distanceBetween(const RowOf& left, const RowOf& right, double tolerance);

/// Row by row, and whichever objects the two refer to.
bool haveEqualValues(const Both<Outline>& outlines, double tolerance);

/// As text shows it. A long array is given by its length.
std::string spell(const RowOf& row);
/// One element of a row that is an array.
std::string spellElement(const RowOf& row, std::size_t index);

/// For rows that differ; arrays are summarised. The path is left empty.
Difference describeChange(const RowOf& left, const RowOf& right, double tolerance);

/// `left -> right`, with long texts cut down to where they begin to differ.
Difference changeBetween(std::string_view left, std::string_view right);

/// Makes a change between two elements stand for all that differ: `3 of 36 elements differ, most (by 2) at [7]: ...`.
Difference summarise(Difference example, std::string_view position, std::size_t differing, std::size_t all,
                     std::string_view plural);

/// The text from `start` on, cut short if it is long.
std::string excerpt(std::string_view text, std::size_t start = 0);

}  // namespace osgserial::comparison
