#include "resume_stamp.h"

#include <osgserial/core/versions.h>

namespace osgserial::cli {

ResumeStamp::ResumeStamp(const ConvertRequest& request, const TreeEntry& input)
    : input_(input), isInPlace_(request.inPlace) {
    std::string facts = std::string(libraryVersion()) + '\n' + request.tree.others + input.name;
    if (!isInPlace_) facts += '\n' + std::to_string(input.size) + ' ' + std::to_string(input.modified);
    // In steps of 100 ns, which NTFS and SMB keep too, and never 0.
    constexpr std::uint64_t steps = 9'999'999;
    fraction_ = std::chrono::nanoseconds(100 * (1 + portableHash(facts) % steps));
}

std::chrono::system_clock::time_point ResumeStamp::time() const {
    using namespace std::chrono;
    return time_point_cast<system_clock::duration>(floor<seconds>(system_clock::now() - fraction_) + fraction_);
}

bool ResumeStamp::isOn(const TreeEntry& output) const {
    using namespace std::chrono_literals;
    // A power cut can leave a file with its time and without its content.
    if (output.kind != TreeEntry::Kind::File || (output.size == 0 && input_.size > 0)) return false;
    const std::chrono::nanoseconds fraction = std::chrono::nanoseconds(output.modified) % 1s;
    const bool hasWholeSecondsOnly = fraction == 0s;
    return hasWholeSecondsOnly ? !isInPlace_ && output.modified >= input_.modified : fraction == fraction_;
}

}  // namespace osgserial::cli
