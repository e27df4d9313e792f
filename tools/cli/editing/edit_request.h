#pragma once

#include <optional>
#include <string>
#include <vector>

#include <osgserial/editing/editor.h>
#include "cli/command.h"

namespace osgserial::cli {

/// The options of `convert` that change the scene, and -O.
struct EditRequest {
    /// What -O asks of an .osgb. OpenSceneGraph ignores these for other formats.
    struct BinaryWishes {
        std::optional<std::string> compressor;
        std::optional<bool> blockSizes;
        bool embedsSchema = false;
    };

    static constexpr const char* groupTitle = "Changing the scene";

    edit::Edits edits;
    std::optional<int> level;
    bool merges = false;
    /// The arguments after IN and OUT, and once the request is prepared the inputs after the first.
    std::vector<std::string> moreFiles;
    std::vector<std::string> optionStrings;
    BinaryWishes binary;

    bool joinsFiles() const { return level || merges; }
    void addTo(Command& command);

    edit::Placement& placement() { return edits.placement ? *edits.placement : edits.placement.emplace(); }

private:
    Matrix scale_;
    Matrix rotation_;
};

}  // namespace osgserial::cli
