#include "named_files.h"

#include <osgserial/core/dismantle.h>

#include <utility>

#include "tree_finder.h"

namespace osgserial::cli {
namespace {

class NamedFileSearch {
public:
    NamedFileSearch(const Registry& registry, const ConvertRequest& request, const TreeLayout& layout)
        : registry_(registry), request_(request), layout_(layout), finder_(layout.input) {}

    std::set<std::string> run() {
        const auto readOne = [this](const TreeEntry& scene, const WarningSink& /*onWarning*/) -> BatchConclusion {
            return [this, names = namesIn(scene.name)] {
                for (const std::string& name : names) add(name);
            };
        };
        for (add(layout_.rootScene); !unread_.empty();) {
            const std::vector<TreeEntry> level = std::exchange(unread_, {});
            const auto listing = [&](const TreeVisitor& visit) {
                for (const TreeEntry& scene : level) visit(scene);
            };
            runBatch(layout_.input, listing, readOne, batchOptions(request_.reader.jobs));
        }
        return std::move(found_);
    }

private:
    void add(const std::string& name) {
        if (!found_.insert(name).second || !layout_.isScene(name)) return;
        // A link to a folder above gives a file endless names.
        const std::filesystem::path real = std::filesystem::weakly_canonical(layout_.input / name);
        TreeEntry scene = entryOf(layout_.input, name);
        if (scene.kind == TreeEntry::Kind::File && read_.insert(real.string()).second)
            unread_.push_back(std::move(scene));
        if (!request_.inPlace) return;
        if (const auto realName = realNameInTree(layout_.input, real)) found_.insert(*realName);
    }

    std::vector<std::string> namesIn(const std::string& scene) const {
        FileReferenceIndex index;
        Document document;
        try {
            document = request_.reader.read(registry_, (layout_.input / scene).string(), {}, {}, &index);
        } catch (const Error&) {
            return {};  // Its conversion will say why.
        }
        const FileFinder finder = finder_.finderFor(scene);
        std::vector<std::string> names;
        for (const FileReference& reference : index.references()) {
            const auto file = request_.embeds(reference) ? std::nullopt : finder.find(reference.fullName());
            if (auto name = file ? finder_.nameOf(*file) : std::nullopt) names.push_back(std::move(*name));
        }
        dismantle(registry_, document.root);
        return names;
    }

    const Registry& registry_;
    const ConvertRequest& request_;
    const TreeLayout& layout_;
    TreeFinder finder_;
    std::set<std::string> found_;
    std::set<std::string> read_;
    std::vector<TreeEntry> unread_;
};

}  // namespace

std::set<std::string> filesNamedFromRoot(const Registry& registry, const ConvertRequest& request,
                                         const TreeLayout& layout) {
    return NamedFileSearch(registry, request, layout).run();
}

}  // namespace osgserial::cli
