#pragma once

#include <cstdint>
#include <filesystem>

#include "cli/convert.h"
#include "resume_stamp.h"
#include "tree_finder.h"
#include "tree_layout.h"

namespace osgserial::cli {

struct FileOutcome {
    enum class Action { Converted, Copied, Skipped, LeftOut };

    Action action = Action::LeftOut;
    std::uint64_t bytesWritten = 0;
};

/// Converts or copies one file of a tree after another, on any number of threads.
class TreeFileConverter {
public:
    TreeFileConverter(const Registry& registry, const ConvertRequest& request, const TreeLayout& layout)
        : registry_(registry), request_(request), layout_(layout), finder_(layout.input) {}

    /// Throws Error. With --dry-run it only says what it would do.
    FileOutcome process(const TreeEntry& file, const WarningSink& onWarning) const;

private:
    bool shouldConvert(const TreeEntry& scene) const;
    bool shouldCopy(const TreeEntry& file, const WarningSink& onWarning) const;
    bool isNeedlessUnlessNamed(const std::filesystem::path& file) const;
    void requireInside(const std::filesystem::path& file) const;
    bool opensWithSecret(const std::filesystem::path& output) const;
    void convert(const TreeEntry& scene, const std::filesystem::path& output, const ResumeStamp& stamp,
                 const WarningSink& onWarning) const;

    const Registry& registry_;
    const ConvertRequest& request_;
    const TreeLayout& layout_;
    TreeFinder finder_;
};

}  // namespace osgserial::cli
