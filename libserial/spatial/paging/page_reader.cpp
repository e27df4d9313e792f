#include "paging/page_reader.h"

#include <osgserial/core/encryption.h>
#include <osgserial/core/object_walk.h>
#include <osgserial/core/reading.h>
#include <osgserial/spatial/memory_use.h>
#include <osgserial/spatial/paged_grid.h>

#include <algorithm>

namespace osgserial::paging {
namespace {

/// Else the page would never be freed.
void cutCycles(const NodeGraph& graph) {
    for (const NodeGraph::Cycle& cycle : graph.cycles) {
        if (const auto group = as<Group>(cycle.parent)) std::ranges::replace(group->children, cycle.child, nullptr);
    }
}

}  // namespace

void PageReader::run(PageJob& job) const {
    try {
        if (job.source.unsaved) return takeIn(job.source.unsaved, job);
        const std::filesystem::path& file = job.page.file = locate(job);
        job.page.topFolder = job.source.topFolder;
        const ReadOptions plain{.sources = options_.sources, .threads = 1};
        takeIn(options_.read ? options_.read(file) : readDocument(registry_, file, plain).root, job);
        return;
    } catch (const Error& error) {
        const bool isAbsent = error.code() == ErrorCode::Io && job.page.file.empty() && !job.source.unsaved;
        if (!isAbsent || !job.source.mayBeAbsent) job.failure = error.diagnostic().message;
        if (isAboutSecret(error)) job.refusal = error;
    } catch (const std::exception& error) {
        job.failure = error.what();
    }
    job.page = {};
}

std::filesystem::path PageReader::locate(const PageJob& job) const {
    constexpr std::size_t deepestNesting = 64;
    const PageSource& source = job.source;
    const bool isInWorld = source.topFolder.empty() || finder_.isInside(source.topFolder);
    FileFinder finder = isInWorld ? finder_ : FileFinder::forSceneIn(source.topFolder, options_.sources);
    if (!source.folder.empty()) finder = finder.forAnotherSceneIn(source.folder);
    std::filesystem::path file = finder.require(source.name, options_.allowOutside);
    if (std::ranges::find(job.ancestors, file) != job.ancestors.end())
        throw Error(ErrorCode::Malformed, "it names itself, or is named by a page below it");
    if (job.ancestors.size() >= deepestNesting)
        throw Error(ErrorCode::LimitExceeded, "it lies below " + std::to_string(deepestNesting) + " other pages");
    return file;
}

void PageReader::takeIn(const Ref<Object>& root, PageJob& job) const {
    constexpr std::uint64_t bookkeeping = 4096;
    NodeGraph graph(root);
    if (graph.entries.empty()) throw Error(ErrorCode::Malformed, "it holds no node");
    if (!job.source.unsaved) cutCycles(graph);
    Ref<Node>& content = job.page.content = graph.entries.back().node;
    if (job.source.slot) {
        const auto& grid = dynamic_cast<const PagedGrid&>(*job.page.section);
        content = grid.contentOf(*job.source.slot, content);
        if (content && job.source.detail) content = grid.drawingOf(content, *job.source.detail);
        if (!content) return;
        graph = NodeGraph(content);
    }
    job.waysToSections = waysToSections(graph);
    if (options_.attach) job.page.attachment = options_.attach(job.page);

    job.memory = bookkeeping + (job.page.attachment ? job.page.attachment->memory() : 0);
    forEachObject(registry_, content,
                  [&](const Ref<Object>& object) { job.memory += ownMemoryOf(registry_, *object); });
}

}  // namespace osgserial::paging
