#include <osgserial/assets/folder_state.h>
#include <osgserial/assets/survey.h>
#include <osgserial/core/text.h>
#include <osgserial/platform/worker_pool.h>
#include <osgserial/scene/lod.h>

#include <algorithm>
#include <deque>
#include <limits>

#include "root_search.h"

namespace osgserial {
namespace fs = std::filesystem;
namespace {

using Candidate = RootSearch::Candidate;

SurveyOptions completed(const Registry& registry, SurveyOptions options) {
    options.reading = forManyFiles(std::move(options.reading));
    if (options.read) return options;
    options.read = [&registry, reading = options.reading](const fs::path& file) {
        return readDocument(registry, file, reading);
    };
    return options;
}

class SurveyOpening {
public:
    SurveyOpening(const Registry& registry, const fs::path& folder, const SurveyOptions& options)
        : registry_(registry), options_(options), sources_(*options.reading.sources), survey_{folder} {}

    Survey run() {
        searchFolders();
        followIndexes();
        std::vector<Top> tops = unnamedScenes();
        leaveOutExports(tops);
        std::ranges::sort(tops, {}, [](const Top& top) -> const std::string& { return top.scene->file.native(); });
        for (const Top& top : tops) add(top);
        return std::move(survey_);
    }

private:
    struct Top {
        const Candidate* scene;
        const RootSearch* survey;  ///< The search that found the metadata.xml above it, if there is one.
    };

    /// Level by level, since a folder's scenes tell which of its subfolders matter.
    void searchFolders() {
        std::set<fs::path> searched{searches_.emplace_back(registry_, options_, survey_.folder, nullptr).realFolder};
        for (std::size_t first = 0; first < searches_.size();) {
            const std::size_t end = searches_.size();
            parallelFor(end - first, options_.reading.threads, [&](std::size_t i) { searches_[first + i].run(); });
            for (; first < end; ++first) {
                RootSearch& search = searches_[first];
                named_.insert(search.named.begin(), search.named.end());
                for (const fs::path& each : search.subfolders) {
                    if (!searched.insert(searches_.emplace_back(registry_, options_, each, &search).realFolder).second)
                        searches_.pop_back();
                }
            }
        }
    }

    /// An index may lead to the tile folders below it through coarser levels of its own, which were passed over.
    void followIndexes() {
        std::set<RootSearch*> upper;
        for (const RootSearch& search : searches_) {
            const auto isLooseTile = [&](const Candidate& each) {
                return each.isNamedAfterFolder && !named_.contains(each.identity);
            };
            if (std::ranges::none_of(search.candidates, isLooseTile)) continue;
            for (RootSearch* each = search.above; each != nullptr; each = each->above) upper.insert(each);
        }
        for (RootSearch* search : upper) {
            // Several are tiles in their own right, with more levels than it pays to read.
            if (std::ranges::count_if(search->candidates, &Candidate::namesScenes) != 1) continue;
            search->followNames();
            named_.insert(search->named.begin(), search->named.end());
        }
    }

    std::vector<Top> unnamedScenes() const {
        std::vector<Top> all;
        for (const RootSearch& search : searches_) {
            const RootSearch* survey = &search;
            while (survey != nullptr && !survey->metadata) survey = survey->above;
            for (const Candidate& scene : search.candidates) all.push_back({&scene, survey});
        }
        std::vector<Top> tops = all;
        std::erase_if(tops, [&](const Top& top) { return named_.contains(top.scene->identity); });
        if (tops.empty() && !all.empty()) return {all.front()};  // They name each other in a ring.
        return tops;
    }

    /// People save whole models and previews in a survey's folder, which would show on top of its tiles.
    static void leaveOutExports(std::vector<Top>& tops) {
        const auto isTile = [](const Top& top) {
            const fs::path name = top.scene->file.lexically_relative(top.survey->folder);
            return top.scene->namesScenes || (name.has_parent_path() && (top.scene->isNamedAfterFolder ||
                                                                         lowerCase(name.string()).starts_with("data")));
        };
        std::set<const RootSearch*> withTiles;
        for (const Top& top : tops) {
            if (top.survey != nullptr && isTile(top)) withTiles.insert(top.survey);
        }
        std::erase_if(tops, [&](const Top& top) {
            return withTiles.contains(top.survey) && !isTile(top) && !top.scene->failure;
        });
    }

    void add(const Top& top) {
        if (top.scene->failure) return survey_.unreadable.push_back(*top.scene->failure);
        Survey::Root& root = survey_.roots.emplace_back(top.scene->root);
        root.name = top.scene->file.lexically_relative(survey_.folder).generic_string();
        const std::optional<fs::path>& metadata = top.survey != nullptr ? top.survey->metadata : outerMetadata_;
        if (!root.georeference && metadata) root.georeference = georeferenceIn(*metadata);
        if (!survey_.georeference) survey_.georeference = root.georeference;
        for (const std::string& name : top.scene->missing) survey_.missing.push_back({name, root.name});
    }

    const std::optional<Georeference>& georeferenceIn(const fs::path& metadata) {
        const auto [known, isNew] = georeferences_.try_emplace(metadata);
        try {
            if (isNew) known->second = parseMetadata(sources_.read(metadata));
        } catch (const Error& error) {
            survey_.damagedMetadata = error.inFile(metadata.string());
        }
        return known->second;
    }

    const Registry& registry_;
    const SurveyOptions& options_;
    Sources& sources_;
    Survey survey_;
    const std::optional<fs::path> outerMetadata_ = metadataFileFor(survey_.folder, sources_);
    std::deque<RootSearch> searches_;
    std::set<fs::path> named_;
    std::map<fs::path, std::optional<Georeference>> georeferences_;
};

Ref<PagedLOD> loaderOf(const Survey::Root& root, const NameEncoding& names) {
    auto loader = make<PagedLOD>();
    loader->name = names.spelled(root.name);
    loader->fileNames = {loader->name};
    loader->priorities.resize(1);
    loader->ranges = {{0, std::numeric_limits<float>::max()}};
    if (!(root.bound.radius > 0)) return loader;

    loader->userBound = root.bound;
    loader->rangeMode = LOD::RangeMode::PixelSizeOnScreen;
    loader->ranges.front().minimum = 1;
    return loader;
}

}  // namespace

std::optional<fs::path> Survey::soleFile() const {
    if (roots.size() != 1 || roots.front().name.find('/') != std::string::npos) return std::nullopt;
    return folder / roots.front().name;
}

Survey openSurvey(const Registry& registry, const fs::path& folder, const SurveyOptions& given) {
    const SurveyOptions options = completed(registry, given);
    Sources& sources = *options.reading.sources;
    sources.addFolder(folder);
    if (sources.files().isDisk()) {
        constexpr std::size_t sample = 64;  // A picture or a query may need few of a survey's files.
        sources.restrictTo(Audience::of(folder));
        if (!given.read) openSealedFolders(folder, sources.keys(), options.reading.limits, sample);
    }
    return SurveyOpening(registry, folder, options).run();
}

Document sceneOf(const Registry& registry, const Survey& survey, const SurveyOptions& given) {
    const SurveyOptions options = completed(registry, given);
    if (survey.roots.empty() && !survey.unreadable.empty()) throw Error(survey.unreadable.front());
    if (survey.roots.empty())
        throw Error(ErrorCode::Io, Diagnostic{"this folder holds no scenes", survey.folder.string()});
    // One survey can be shown without its place, but not beside another.
    if (survey.damagedMetadata && survey.georeference) throw Error(*survey.damagedMetadata);
    if (survey.damagedMetadata) options.reading.onWarning(survey.damagedMetadata->diagnostic());
    for (const Error& failure : survey.unreadable) options.reading.onWarning(failure.diagnostic());
    if (const std::optional<fs::path> file = survey.soleFile()) return options.read(*file);

    const auto group = make<Group>();
    Document document{.root = group, .folder = survey.folder.string(), .sources = options.reading.sources};
    CommonOrigin origin;
    for (const Survey::Root& root : survey.roots) {
        try {
            group->children.push_back(origin.place(loaderOf(root, document.sources->names()), root.georeference));
        } catch (const Error& error) {
            throw error.inFile((survey.folder / root.name).string());
        }
        document.packaging.isEncrypted = document.packaging.isEncrypted || root.isEncrypted;
    }
    setGeoreference(document, origin.georeference);
    return document;
}

Document openScene(const Registry& registry, const fs::path& path, const ReadOptions& given) {
    const SurveyOptions options{forManyFiles(given)};
    const Sources& sources = *options.reading.sources;
    if (!sources.files().isFolder(path)) return readDocument(registry, path, given);

    if (const std::optional<Error> unfinished = sources.files().isDisk() ? unfinishedEditIn(path) : std::nullopt)
        options.reading.onWarning(unfinished->diagnostic());
    const Survey survey = openSurvey(registry, path, options);
    if (const std::optional<Error> refusal = sources.refusal()) throw Error(*refusal);
    return sceneOf(registry, survey, options);
}

}  // namespace osgserial
