#pragma once

#include <osgserial/scene/lod.h>

#include <vector>

namespace osgserial::edit {

/// What a LOD shows as the viewer comes closer. A stage begins wherever a range does, so it is one range where they
/// replace each other, and several where they add up.
class DetailStages {
public:
    explicit DetailStages(const LOD& lod);

    std::size_t count() const { return starts_.size(); }

    struct Member {
        std::size_t range;       ///< Its position in the LOD.
        std::size_t firstStage;  ///< Where it came into view.
    };

    /// Stage 0 is the coarsest.
    std::vector<Member> membersOf(std::size_t stage) const;

private:
    /// A range, on a scale that grows with detail in both range modes.
    struct Span {
        std::size_t range;
        double start;
        double end;
    };

    std::vector<Span> spans_;
    std::vector<double> starts_;  ///< Ascending, each once.
};

}  // namespace osgserial::edit
