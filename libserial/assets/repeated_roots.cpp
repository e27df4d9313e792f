#include "repeated_roots.h"

#include <osgserial/core/file_names.h>
#include <osgserial/core/text.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace osgserial {
namespace fs = std::filesystem;
namespace {

Vec3d originOfScene(const SurveyScene& each) { return each.georeference ? each.georeference->origin : Vec3d(); }

/// Of two scenes with one name but for the extension. Other programs round the numbers that they write as text.
bool isSameTile(const SurveyScene& a, const SurveyScene& b) {
    const auto childrenOf = [](const SurveyScene& each) {
        std::set<fs::path> names;
        for (const fs::path& child : each.scene->named) names.insert(child.filename());
        return names;
    };
    const BoundingSphered &first = a.scene->root.bound, &second = b.scene->root.bound;
    const double difference = lengthOf(first.center - second.center) + std::abs(first.radius - second.radius);
    return difference <= 1e-5 * (lengthOf(first.center) + std::abs(first.radius)) && a.georeference == b.georeference &&
           childrenOf(a) == childrenOf(b);
}

void removeCopies(std::vector<SurveyScene>& roots, Survey& survey) {
    std::map<fs::path, std::map<fs::path, std::vector<const SurveyScene*>>> originals;  // By stem and file name.
    const auto originalOf = [&](const SurveyScene& root) -> const SurveyScene* {
        for (const auto& [name, others] : originals[root.scene->identity.filename()]) {
            if (name == root.scene->file.filename()) continue;
            const auto same = std::ranges::find_if(others, [&](const auto* other) { return isSameTile(*other, root); });
            if (same != others.end()) return *same;
        }
        return nullptr;
    };
    std::set<std::string> copies;
    for (const bool isBinary : {true, false}) {
        for (const SurveyScene& root : roots) {
            if ((extensionOf(root.name) == "osgb") != isBinary) continue;
            if (const SurveyScene* original = originalOf(root)) {
                copies.insert(root.name);
                survey.copies.emplace(fs::path(root.name).parent_path(), fs::path(original->name).parent_path());
            } else {
                originals[root.scene->identity.filename()][root.scene->file.filename()].push_back(&root);
            }
        }
    }
    std::erase_if(roots, [&](const SurveyScene& root) { return copies.contains(root.name); });
}

/// A merged scene, which states its place, also holds what its parts draw themselves.
void findRepeatedIndexes(const std::vector<SurveyScene>& roots, Survey& survey) {
    std::map<fs::path, std::vector<const SurveyScene*>> parents;
    for (const SurveyScene& root : roots) {
        for (const fs::path& child : root.scene->named) parents[child].push_back(&root);
    }
    for (const SurveyScene& root : roots) {
        if (!root.georeference || root.scene->named.empty()) continue;
        for (const SurveyScene* other : parents[*root.scene->named.begin()]) {
            if (other == &root || survey.leftOut.contains(other->name)) continue;
            if ((isEmpty(root.scene->content) || other->scene->root.georeference) &&
                std::ranges::includes(other->scene->named, root.scene->named))
                survey.leftOut.emplace(root.name, inQuotes(other->name) + " loads the same tiles");
        }
    }
}

/// People save joined models in a survey's folder. Such a one reaches over the middle of every tile, or of the paged
/// tile that it is called after, and is at least half as wide as a tile.
void findExports(const std::vector<SurveyScene>& roots, Survey& survey) {
    const auto isTile = [](const SurveyScene& root) {
        const fs::path name = root.scene->file.lexically_relative(root.survey->folder);
        return root.scene->namesScenes || (name.has_parent_path() && (root.scene->isNamedAfterFolder ||
                                                                      lowerCase(name.string()).starts_with("data")));
    };
    std::map<std::pair<const RootSearch*, fs::path>, BoundingBoxd> middles;  // Of all tiles under the empty name.
    double smallest = HUGE_VAL;
    for (const SurveyScene& root : roots) {
        if (root.survey == nullptr || !isTile(root) || !(root.scene->root.bound.radius > 0)) continue;
        const Vec3d middle = root.scene->root.bound.center + originOfScene(root);
        smallest = std::min(smallest, root.scene->root.bound.radius);
        enclose(middles[{root.survey, {}}], {middle, middle});
        if (root.scene->namesScenes) enclose(middles[{root.survey, root.scene->identity.filename()}], {middle, middle});
    }
    for (const SurveyScene& root : roots) {
        const auto liesOver = [&](const fs::path& name) {
            const auto tiles = middles.find({root.survey, name});
            if (tiles == middles.end()) return false;
            const Vec3d below = tiles->second.minimum - originOfScene(root) - root.scene->content.minimum;
            const Vec3d above = root.scene->content.maximum + originOfScene(root) - tiles->second.maximum;
            return std::min({below.x, below.y, above.x, above.y}) >= 0;
        };
        if (lengthOf(root.scene->content.maximum - root.scene->content.minimum) < smallest) continue;
        if (!root.scene->namesScenes && (liesOver(root.scene->identity.filename()) || (liesOver({}) && !isTile(root))))
            survey.leftOut.emplace(root.name, "it lies over the tiles, as an earlier export does");
    }
}

}  // namespace

void removeRepeatedRoots(std::vector<SurveyScene>& roots, Survey& survey) {
    removeCopies(roots, survey);
    findRepeatedIndexes(roots, survey);
    findExports(roots, survey);
    std::erase_if(roots, [&](const SurveyScene& root) { return survey.leftOut.contains(root.name); });
}

}  // namespace osgserial
