#pragma once

#include <chrono>
#include <cstdint>

#include "cli/convert.h"
#include "file_tree.h"

namespace osgserial::cli {

/// How --resume knows its own work without keeping a journal: the fraction of a second in an output's modification time
/// is a hash of the options, and of the input's size and time. Whatever else writes the file also wipes the stamp.
class ResumeStamp {
public:
    ResumeStamp(const ConvertRequest& request, const TreeEntry& input);

    /// A time within the last second that bears the stamp.
    std::chrono::system_clock::time_point time() const;
    bool isOn(const TreeEntry& output) const;

private:
    const TreeEntry& input_;
    bool isInPlace_;
    std::chrono::nanoseconds fraction_{};
};

}  // namespace osgserial::cli
