#include <osgserial/assets/common_origin.h>
#include <osgserial/assets/folder_state.h>
#include <osgserial/assets/map_projection.h>
#include <osgserial/assets/survey.h>
#include <osgserial/math/boxes.h>
#include <osgserial/meaning/extent.h>
#include <osgserial/platform/worker_pool.h>
#include <osgserial/scene/lod.h>

#include <algorithm>
#include <deque>
#include <limits>

#include "given_place.h"
#include "repeated_roots.h"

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
        std::vector<SurveyScene> roots = unnamedScenes();
        std::ranges::sort(roots, {}, &SurveyScene::name);
        for (SurveyScene& root : roots) {
            if (root.scene->failure) survey_.unreadable.push_back(*root.scene->failure);
            if (!root.scene->failure) locate(root);
        }
        std::erase_if(roots, [](const SurveyScene& root) { return root.scene->failure.has_value(); });
        removeRepeatedRoots(roots, survey_);
        for (const SurveyScene& root : roots) add(root);
        if (sources_.place() != PlaceOverride() && !roots.empty()) applyGivenPlace(sources_.place());
        return std::move(survey_);
    }

private:
    void noteNames(const RootSearch& search) {
        for (const Candidate& each : search.candidates) named_.insert(each.named.begin(), each.named.end());
    }

    /// Level by level, since a folder's scenes tell which of its subfolders matter.
    void searchFolders() {
        std::set<fs::path> searched{searches_.emplace_back(registry_, options_, survey_.folder, nullptr).realFolder};
        for (std::size_t first = 0; first < searches_.size();) {
            const std::size_t end = searches_.size();
            parallelFor(end - first, options_.reading.threads, [&](std::size_t i) { searches_[first + i].run(); });
            for (; first < end; ++first) {
                RootSearch& search = searches_[first];
                noteNames(search);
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
            for (const Candidate& scene : search.candidates) {
                if (named_.contains(scene.identity)) continue;
                for (RootSearch* each = search.above; each != nullptr; each = each->above) {
                    if (scene.isNamedAfterFolder || each->coversItsFiles()) upper.insert(each);
                }
            }
        }
        for (RootSearch* search : upper) {
            // Several are tiles in their own right, with more levels than it pays to read.
            if (std::ranges::count_if(search->candidates, &Candidate::namesScenes) != 1) continue;
            search->followNames();
            noteNames(*search);
        }
    }

    std::vector<SurveyScene> unnamedScenes() {
        std::vector<SurveyScene> all;
        for (const RootSearch& search : searches_) {
            const RootSearch* survey = &search;
            while (survey != nullptr && !survey->metadata) survey = survey->above;
            for (const fs::path& file : search.indexFiles)
                survey_.indexFiles.insert(file.lexically_relative(survey_.folder).generic_string());
            for (const Candidate& scene : search.candidates) {
                all.push_back({&scene, survey, scene.file.lexically_relative(survey_.folder).generic_string()});
                scenes_.emplace(scene.identity, all.back());
            }
        }
        std::vector<SurveyScene> tops = all;
        std::erase_if(tops, [&](const SurveyScene& top) { return named_.contains(top.scene->identity); });
        if (tops.empty() && !all.empty()) return {all.front()};  // They name each other in a ring.
        return tops;
    }

    std::optional<Georeference> placeOf(const SurveyScene& each) {
        const std::optional<fs::path>& metadata = each.survey != nullptr ? each.survey->metadata : outerMetadata_;
        return each.scene->root.georeference || !metadata ? each.scene->root.georeference : georeferenceIn(*metadata);
    }

    /// A root that states no place has one set of coordinates for all that it loads, so those must agree.
    void locate(SurveyScene& root) {
        root.georeference = placeOf(root);
        std::set<fs::path> seen;
        for (std::vector<const Candidate*> waiting{root.scene}; !waiting.empty();) {
            const Candidate& parent = *waiting.back();
            waiting.pop_back();
            if (parent.root.georeference) continue;
            for (const fs::path& identity : parent.named) {
                const auto child = scenes_.find(identity);
                if (child == scenes_.end() || !seen.insert(identity).second) continue;
                waiting.push_back(child->second.scene);
                const std::optional<Georeference> own = placeOf(child->second);
                if (!root.georeference) root.georeference = own;
                if (own && root.georeference) noteConflict(root.name, *root.georeference, *own);
            }
        }
    }

    void noteConflict(const std::string& index, const Georeference& first, const Georeference& other) try {
        requireSamePlace(first, other);
    } catch (const Error& error) {
        survey_.conflict = error.inFile((survey_.folder / index).string());
    }

    void add(const SurveyScene& top) {
        Survey::Root& root = survey_.roots.emplace_back(top.scene->root);
        root.name = top.name;
        root.georeference = top.georeference;
        if (!survey_.georeference) survey_.georeference = root.georeference;
        for (const std::string& name : top.scene->missing) survey_.missing.push_back({name, root.name});
    }

    /// A root without a place lies in the coordinates of the first that has one, and moves along with it.
    void applyGivenPlace(const PlaceOverride& given) try {
        if (survey_.damagedMetadata && (!replacesWholePlace(given) || georeferences_.size() > 1))
            throw Error(*survey_.damagedMetadata);
        survey_.damagedMetadata.reset();
        BoundingBoxd box;
        for (const Survey::Root& root : survey_.roots) {
            enclose(box, extentOf(root.bound).box);
            if (root.georeference) requireAlike(*survey_.georeference, *root.georeference, given);
        }
        const std::optional<Georeference> first = survey_.georeference;
        survey_.georeference = withGivenPlace(first, given, box);
        for (Survey::Root& root : survey_.roots) {
            if (root.georeference == first) {
                root.georeference = survey_.georeference;
            } else if (root.georeference) {
                root.georeference = withGivenPlace(root.georeference, given, box);
            }
        }
    } catch (const Error& error) {
        throw error.inFile(survey_.folder.string());
    }

    static void requireAlike(const Georeference& first, const Georeference& other, const PlaceOverride& given) {
        const char* fact = given.origin && (first.origin != other.origin) ? "origins"
                           : (given.origin || given.system) && !isSameSystem(first.system, other.system)
                               ? "reference systems"
                               : nullptr;
        if (fact == nullptr) return;
        throw Error(ErrorCode::Misuse, std::string("its surveys have different ") + fact + ", and " +
                                           (given.origin ? "--origin" : "--srs") +
                                           " would give them all one; mend each metadata.xml, or take one at a time");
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
    std::map<fs::path, SurveyScene> scenes_;  ///< By identity.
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

std::string Survey::originalOf(const std::string& name) const {
    for (fs::path above = name; above.has_relative_path();) {
        above = above.parent_path();
        if (const auto copy = copies.find(above); copy != copies.end())
            return (copy->second / fs::path(name).lexically_relative(above)).generic_string();
    }
    return name;
}

void reportOmissions(const Survey& survey, const ReadOptions& options) {
    if (survey.conflict) throw Error(*survey.conflict);
    for (const auto& [name, reason] : survey.leftOut) {
        const Warning warning{"left out, since " + reason, (survey.folder / name).string()};
        if (options.strict) throw Error(ErrorCode::WouldLoseData, warning);
        if (options.onWarning) options.onWarning(warning);
    }
}

Survey openSurvey(const Registry& registry, const fs::path& folder, const SurveyOptions& options) {
    const SurveyOptions settings = completed(registry, options);
    Sources& sources = *settings.reading.sources;
    sources.addFolder(folder);
    if (sources.files().isDisk()) {
        constexpr std::size_t sample = 64;  // A picture or a query may need few of a survey's files.
        sources.restrictTo(Audience::of(folder));
        if (!options.read) openSealedFolders(folder, sources.keys(), settings.reading.limits, sample);
    }
    return SurveyOpening(registry, folder, settings).run();
}

Document sceneOf(const Registry& registry, const Survey& survey, const SurveyOptions& options) {
    const SurveyOptions settings = completed(registry, options);
    if (survey.roots.empty() && !survey.unreadable.empty()) throw Error(survey.unreadable.front());
    if (survey.roots.empty())
        throw Error(ErrorCode::Io, Diagnostic{"this folder holds no scenes", survey.folder.string()});
    // One survey can be shown without its place, but not beside another.
    if (survey.damagedMetadata && survey.georeference) throw Error(*survey.damagedMetadata);
    if (survey.damagedMetadata) settings.reading.onWarning(survey.damagedMetadata->diagnostic());
    for (const Error& failure : survey.unreadable) settings.reading.onWarning(failure.diagnostic());
    reportOmissions(survey, settings.reading);
    if (const std::optional<fs::path> file = survey.soleFile()) return settings.read(*file);

    const auto group = make<Group>();
    Document document{.root = group, .folder = survey.folder.string(), .sources = settings.reading.sources};
    CommonOrigin origin;
    ClassNames unknown;
    for (const Survey::Root& root : survey.roots) {
        unknown.insert(root.dependsOnUnknown.begin(), root.dependsOnUnknown.end());
        try {
            group->children.push_back(origin.place(loaderOf(root, document.sources->names()), root.georeference));
        } catch (const Error& error) {
            throw error.inFile((survey.folder / root.name).string());
        }
        document.packaging.isEncrypted = document.packaging.isEncrypted || root.isEncrypted;
    }
    reportCaveat(unknown, "change which tiles are roots, and where they lie", settings.reading.onWarning);
    origin.report(settings.reading.onWarning);
    setGeoreference(document, origin.georeference);
    return document;
}

Document openScene(const Registry& registry, const fs::path& path, const ReadOptions& options) {
    const SurveyOptions settings{forManyFiles(options)};
    const Sources& sources = *settings.reading.sources;
    if (!sources.files().isFolder(path)) {
        Document scene = readDocument(registry, path, options);
        try {
            requireOneOrigin(scene);
            if (sources.place() != PlaceOverride()) georeferenceOf(scene);  // Throws if the override does not fit.
        } catch (const Error& error) {
            throw error.inFile(path.string());
        }
        return scene;
    }

    if (const std::optional<Error> unfinished = sources.files().isDisk() ? unfinishedEditIn(path) : std::nullopt)
        settings.reading.onWarning(unfinished->diagnostic());
    const Survey survey = openSurvey(registry, path, settings);
    if (const std::optional<Error> refusal = sources.refusal()) throw Error(*refusal);
    return sceneOf(registry, survey, settings);
}

}  // namespace osgserial
