#pragma once

#include "render.h"

namespace osgserial::cli {

/// The times and the names of numbered frames.
class FrameSequence {
public:
    /// By --until, or by a --path that --time does not reduce to one picture. Throws Error for a lone --fps.
    static bool isAskedFor(const RenderRequest& request);

    /// Throws Error if the options give no frames, too many, or no names for them.
    explicit FrameSequence(const RenderRequest& request);

    std::size_t count() const { return count_; }
    double timeOf(std::size_t number) const { return start_ + static_cast<double>(number) / rate_; }
    /// `-` for standard output.
    std::string nameOf(std::size_t number) const;

private:
    void chooseNames(const std::string& output);

    double start_;
    double rate_;
    std::size_t count_ = 0;
    std::string beforeNumber_;
    std::size_t digits_ = 0;  ///< 0 leaves the number out.
    std::string afterNumber_;
};

}  // namespace osgserial::cli
