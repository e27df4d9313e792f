#pragma once

#include <osgserial/core/document.h>

#include <string>
#include <vector>

namespace osgserial {

class Registry;

struct Difference {
    std::string path;  ///< The classes and fields that lead there: `osg::Group/Children[2]/osg::LOD/RangeList`.
    std::string description;
};

/// Compares two graphs field by field and bit by bit, as a file with the header of `right` holds them. Sharing counts;
/// the numbering of objects does not. Stops after `most` differences.
std::vector<Difference> compareDocuments(const Registry& registry, const Document& left, const Document& right,
                                         std::size_t most = 100);

}  // namespace osgserial
