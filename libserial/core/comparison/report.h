#pragma once

#include <osgserial/core/compare.h>
#include <osgserial/core/compared_fields.h>

#include <deque>
#include <string>

namespace osgserial::comparison {

/// A use of an object in one document, and the way there.
struct Place {
    ObjectUse reference;
    const Place* parent = nullptr;
    std::string step = {};  ///< From the parent: `Children[2]`.
    std::size_t depth = 0;
    const Place* head = nullptr;  ///< The end of the part that a shortened path starts with.
};

/// Keeps the first differences, counts all, and spells paths.
class Report {
public:
    Report(ComparedFields& fields, std::size_t most) : fields_(fields), most_(most) {}

    /// It lives as long as the report.
    const Place& place(ObjectUse reference, const Place* parent, std::string step);

    /// To the object, and to the slot that holds it.
    std::string pathOf(const Place& place);
    std::string slotOf(const Place& place);

    /// Calls `Difference describe()` unless the report is full.
    template <class Describe>
    void add(const Describe& describe) {
        if (comparison_.total++ < most_) comparison_.differences.push_back(describe());
    }

    bool isEmpty() const { return comparison_.total == 0; }
    Comparison take() { return std::move(comparison_); }

private:
    ComparedFields& fields_;
    std::size_t most_;
    std::deque<Place> places_;
    Comparison comparison_;
};

}  // namespace osgserial::comparison
