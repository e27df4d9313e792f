#pragma once

#include <osgserial/assets/file_finder.h>
#include <osgserial/spatial/pager.h>

#include "paging/sections.h"

namespace osgserial::paging {

/// The pixel size for which a page of a grid holds its drawing. Without one it holds its content, which is finer.
using Detail = std::optional<double>;

/// Where a page comes from.
struct PageSource {
    std::string name;
    std::filesystem::path folder = {};     ///< Where the name starts from; empty for `topFolder`.
    std::filesystem::path topFolder = {};  ///< That the file must lie in; empty for the world's.
    std::optional<Vec2i> slot = {};        ///< For a page of a grid.
    Ref<Node> unsaved = {};                ///< Takes the place of the file.
    bool mayBeAbsent = false;
    Detail detail = {};
};

/// All that is needed to load one page, and what came of it.
struct PageJob {
    PageSource source;
    std::vector<std::filesystem::path> ancestors = {};
    Page parent = {};  ///< Keeps the section alive.

    Page page = {};  ///< Without content if the file is absent or has failed.
    NodeSet waysToSections = {};
    std::uint64_t memory = 0;
    std::string failure = {};
    std::optional<Error> refusal = {};  ///< Set too if the failure is about a secret.
};

/// Threads may share it.
class PageReader {
public:
    PageReader(const Registry& registry, const PagerOptions& options)
        : registry_(registry), options_(options), finder_(FileFinder::forSceneIn(options.folder, options.sources)) {}

    const FileFinder& finder() const { return finder_; }

    /// Whatever goes wrong ends in `job.failure`.
    void run(PageJob& job) const;

private:
    std::filesystem::path locate(const PageJob& job) const;
    void takeIn(const Ref<Object>& root, PageJob& job) const;

    const Registry& registry_;
    const PagerOptions& options_;
    FileFinder finder_;
};

}  // namespace osgserial::paging
