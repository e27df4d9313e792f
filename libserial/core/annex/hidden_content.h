#pragma once

#include <osgserial/core/remnant.h>

#include <set>
#include <string>
#include <string_view>

namespace osgserial::annex {

/// The unknown content that a file carries in its annex, where the application that knows it does not look.
class HiddenContent {
public:
    void add(const Object& owner, std::string_view className);

    bool isEmpty() const { return homes_.empty(); }
    /// Whether a file of that dialect's encoding, and of that version, has some of it in its place.
    bool wasVisibleIn(std::string_view dialect, int version) const;
    /// What is hidden, and how to keep it visible.
    std::string describe() const;

private:
    std::set<std::string> classes_;
    std::set<std::string> classesWithFields_;
    std::set<std::string> homes_;  ///< The kinds of file in which it has a place, such as `osgb of version 130`.
};

}  // namespace osgserial::annex
