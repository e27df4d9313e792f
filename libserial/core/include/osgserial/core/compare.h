#pragma once

#include <osgserial/core/document.h>

#include <cstddef>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

class Registry;

/// One way in which the right document differs from the left. Its strings hold text from the files: show them through
/// printable().
struct Difference {
    enum class Kind {
        Changed,  ///< A value, or the class of an object.
        Added,    ///< Only the right has it.
        Removed,  ///< Only the left has it.
        Moved,
        Sharing,  ///< One side uses an object again where the other has a different one.
    };

    /// Classes, names and fields: `osg::Group "harbor"/Children[2]/osg::LOD/RangeList[0]`. It is the way through the
    /// right document, except for what was removed. The middle of a very long path is left out.
    std::string path;
    std::string description;  ///< One line that says it all.
    Kind kind = Kind::Changed;
    /// What each side has, as text files spell it and cut short if it is long; empty where it has nothing. After a
    /// move, the two paths.
    std::string left = {};
    std::string right = {};
    std::size_t differingElements = 0;  ///< Of an array, list or picture that is summarised; otherwise 0.
    double largestDifference = 0;       ///< Between two numbers; 0 if no numbers differ.
};

struct CompareOptions {
    double tolerance = 0;    ///< Floating-point values this close are equal. With 0 they must have the same bits.
    std::size_t most = 100;  ///< Further differences are only counted.
    /// The right was written from the left for a target version: ignore all that its release has no place for.
    bool allowTargetLoss = false;
};

struct Comparison {
    std::vector<Difference> differences;
    std::size_t total = 0;  ///< With those beyond CompareOptions::most.
};

/// Compares two scenes field by field. Sharing counts; encoding, compression and the numbering of objects do not.
/// Documents of one version are compared in what that version can hold, and others in what either can.
Comparison compareDocuments(const Registry& registry, const Document& left, const Document& right,
                            const CompareOptions& options);

/// The first `most` differences, bit for bit.
std::vector<Difference> compareDocuments(const Registry& registry, const Document& left, const Document& right,
                                         std::size_t most = 100);

}  // namespace osgserial
#pragma GCC visibility pop
