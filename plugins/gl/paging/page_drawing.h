#pragma once

#include "paging/graph_objects.h"

namespace osgserial::gl {

/// A page made ready for drawing, on one of the pager's threads. From then on only the drawing thread uses it.
class PageDrawing final : public PageAttachment {
public:
    /// Throws Error.
    PageDrawing(const Page& page, const SceneSource& world);

    std::uint64_t memory() const override { return memory_; }
    /// Its own file for its root, or that of a ProxyNode in it; empty for any other node.
    std::filesystem::path fileOf(const Node* root) const {
        return root == source_.root.get() ? file_ : files.fileOf(root);
    }

    /// What could not be drawn, since the last call.
    std::vector<std::string> takeWarnings() { return std::exchange(warnings_, {}); }

private:
    std::vector<std::string> warnings_;
    const SceneSource source_;
    const std::filesystem::path file_;
    Problems problems_{source_};
    std::uint64_t memory_ = 0;

public:
    SceneFiles files;
    const DrawGraph graph{source_, files, problems_};
    GraphObjects contents{*source_.registry, graph, files};
    /// Whether it has handlers that may draw geometry and state of their own.
    bool hasMakers = false;
};

}  // namespace osgserial::gl
