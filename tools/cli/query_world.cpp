#include "query_world.h"

#include <osgserial/core/remnant.h>
#include <osgserial/core/text.h>
#include <osgserial/scene/terrain.h>
#include <osgserial/scene/transform.h>
#include <osgserial/spatial/transforms.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "table.h"

namespace osgserial::cli {
namespace {

/// Above a part's own node lie the root, the transform that places it, and a group for its terrain's settings. The
/// transform's name is the path down to that node.
constexpr std::size_t levelsAbovePart = 3;

bool liesAlong(const Question& question, const BoundingBoxd& box) {
    if (const auto* ray = std::get_if<Ray>(&question.figure)) return firstHit(*ray, box).has_value();
    if (const auto* region = std::get_if<Region>(&question.figure)) return touches(*region, box);
    const auto* ground = std::get_if<Question::Ground>(&question.figure);
    return ground == nullptr ||
           touches(BoundingBoxd{{ground->x, ground->y, -HUGE_VAL}, {ground->x, ground->y, HUGE_VAL}}, box);
}

auto identityOfAnswer(const QueryAnswer& answer) {
    const auto& [low, high] = answer.bounds;
    return std::pair(answer.path, std::array{low.x, low.y, low.z, high.x, high.y, high.z});
}

std::vector<std::array<const Instance*, 2>> pairsWithinLimit(SceneManager& manager, const QueryFilter& filter) {
    constexpr std::size_t mostPairs = 1'000'000;
    std::vector<std::array<const Instance*, 2>> pairs;
    manager.findPairs(filter, [&](const Instance& first, const Instance& second) {
        pairs.push_back({&first, &second});
        return pairs.size() <= mostPairs;
    });
    if (pairs.size() > mostPairs)
        refuse("more than " + grouped(mostPairs) + " pairs touch; leave some objects out with --mask or --type");
    std::ranges::sort(pairs, {}, [](const auto& pair) { return std::pair(pair[0]->id, pair[1]->id); });
    return pairs;
}

/// Empty for an only child, and for the root of a page. Siblings come in order, so the search starts at `latest`.
std::optional<std::size_t> slotAmongSiblings(const Ref<Node>& parent, const Ref<Node>& child, std::size_t& latest) {
    const Ref<Group> group = as<Group>(parent);
    const std::size_t count = group ? group->children.size() : 0;
    for (std::size_t i = 0; count > 1 && i < count; ++i) {
        if (const std::size_t slot = (latest + i) % count; group->children[slot] == child) return latest = slot;
    }
    return std::nullopt;
}

}  // namespace

QueriedWorld::QueriedWorld(const Registry& registry, const Ref<Node>& root, QuerySettings settings, PagerOptions paging)
    : registry_(registry),
      root_(root),
      settings_(std::move(settings)),
      parts_(hasPages(root) ? make<Group>() : nullptr),
      scene_(registry, parts_ ? parts_ : root),
      manager_(scene_.createManager(settings_.manager)) {
    if (!parts_) return;
    paging.onDrop = [this](const Page& page) { noteDropped(page); };
    pager_.emplace(registry, std::move(paging));
}

std::vector<QueryAnswer> QueriedWorld::answer(const Question& question) {
    std::vector<QueryAnswer> answers;
    if (pager_) attachPartsAlong(question, answers);
    gather(question, answers);
    detachDropped();

    const bool isGround = std::holds_alternative<Question::Ground>(question.figure);
    std::ranges::stable_sort(answers, {}, [&](const QueryAnswer& each) {
        if (isGround) return std::pair(each.kind != ObjectKind::World, -each.hit->point.z);
        return std::pair(false, each.hit ? each.hit->distance : 0);
    });
    answers.resize(std::min(answers.size(), isGround ? 1 : settings_.maxCount));
    return answers;
}

void QueriedWorld::attachPartsAlong(const Question& question, std::vector<QueryAnswer>& answers) {
    const auto isNeeded = [&](const BoundingBoxd& box) { return liesAlong(question, box); };
    if (passedOver_ && std::ranges::none_of(*passedOver_, isNeeded)) return;
    passedOver_.emplace();
    const auto entersOrNotes = [&](const BoundingBoxd& box) {
        if (isNeeded(box)) return true;
        if (passedOver_) passedOver_->push_back(box);
        return false;
    };
    const bool needsAllAtOnce = std::holds_alternative<Question::Pairs>(question.figure);
    const auto take = [&](const Pager::Part& part) {
        if (!dropped_.empty() && !needsAllAtOnce) {
            gather(question, answers);
            detachDropped();
        }
        attach(part);
        return true;
    };
    pager_->forEachFinestPart(root_, entersOrNotes, take, settings_.filter.nodeMask);
}

void QueriedWorld::attach(const Pager::Part& part) {
    std::vector<Ref<Node>> path(part.above.begin(), part.above.end());
    path.push_back(part.node);
    const auto [known, isNew] = attached_.try_emplace(std::move(path));
    if (!isNew) return;

    auto holder = make<MatrixTransform>();
    holder->name = pathTo(known->first, part.page);
    holder->matrix = part.toWorld;
    auto surroundings = make<terrain::Terrain>();
    surroundings->children = {part.node};
    holder->children = {surroundings};
    for (const Ref<Node>& above : part.above) {
        if (isAbsolute(*above)) holder->referenceFrame = ReferenceFrame::Absolute;
        if (const auto terrain = as<terrain::Terrain>(above)) surroundings->verticalScale = terrain->verticalScale;
    }
    known->second = {holder, part.page};
    manager_.attach(*parts_, holder);
}

std::string QueriedWorld::pathTo(std::span<const Ref<Node>> nodes, const Page* page) {
    latestSlots_.resize(std::max(latestSlots_.size(), nodes.size()));
    std::string path = stepFor(*nodes.front(), std::nullopt);
    for (std::size_t depth = 1; depth < nodes.size(); ++depth) {
        const Ref<Node>& node = nodes[depth];
        const bool standsForFile =
            page != nullptr && node == page->content && node->name.empty() && !page->file.empty();
        path += "/" + (standsForFile ? page->file.filename().string()
                                     : stepFor(*node, slotAmongSiblings(nodes[depth - 1], node, latestSlots_[depth])));
    }
    return path;
}

void QueriedWorld::noteDropped(const Page& page) {
    passedOver_.reset();
    std::erase_if(attached_, [&](const auto& each) {
        if (each.second.page == &page) dropped_.push_back(each.second.holder);
        return each.second.page == &page;
    });
}

void QueriedWorld::detachDropped() {
    for (const Ref<Node>& holder : dropped_) manager_.detach(*parts_, *holder);
    dropped_.clear();
}

void QueriedWorld::gather(const Question& question, std::vector<QueryAnswer>& answers) {
    std::set<decltype(identityOfAnswer({}))> earlier;
    for (const QueryAnswer& each : answers) earlier.insert(identityOfAnswer(each));
    for (QueryAnswer& each : askManager(question)) {
        if (earlier.empty() || !earlier.contains(identityOfAnswer(each))) answers.push_back(std::move(each));
    }
}

std::vector<QueryAnswer> QueriedWorld::askManager(const Question& question) {
    const QueryFilter& filter = settings_.filter;
    std::vector<QueryAnswer> answers;
    const auto addHit = [&](const RayHit& hit) {
        answers.emplace_back(answerFor(*hit.object)).hit = {nullptr, hit.distance, hit.point, hit.normal};
    };
    if (const auto* ray = std::get_if<Ray>(&question.figure)) {
        std::ranges::for_each(manager_.castRay(*ray, filter, settings_.maxCount), addHit);
    } else if (const auto* ground = std::get_if<Question::Ground>(&question.figure)) {
        if (const auto hit = manager_.groundUnder({ground->x, ground->y, HUGE_VAL}, filter)) addHit(*hit);
    } else if (const auto* region = std::get_if<Region>(&question.figure)) {
        for (const Instance* object : manager_.findIn(*region, filter)) {
            if (answers.size() < settings_.maxCount) answers.push_back(answerFor(*object));
        }
    } else {
        for (const auto& [first, second] : pairsWithinLimit(manager_, filter)) {
            QueryAnswer& pair = answers.emplace_back(answerFor(*first));
            pair.otherPath = answerFor(*second).path;
            pair.otherKind = second->kind;
        }
    }
    return answers;
}

QueryAnswer QueriedWorld::answerFor(const Instance& object) const {
    Instances steps;
    for (const Instance* step = &object; step != nullptr; step = step->parent) steps.push_back(step);
    std::ranges::reverse(steps);
    std::string path = parts_ ? steps[1]->node->name : stepFor(*root_, std::nullopt);
    for (const Instance* step : std::span(steps).subspan(parts_ ? levelsAbovePart + 1 : 1)) {
        const bool hasSiblings = step->parent->children.size() > 1;
        path += "/" + stepFor(*step->node, hasSiblings ? std::optional<std::size_t>(step->slot) : std::nullopt);
    }
    return {std::move(path), object.kind, object.bounds};
}

/// Its name, or else that of its class and any slot.
std::string QueriedWorld::stepFor(const Node& node, std::optional<std::size_t> slot) const {
    const auto unknown = as<UnknownObject>(node.provenance.standsFor);
    if (const std::string& name = unknown ? unknown->name : node.name; !name.empty()) return name;
    const std::string place = slot ? "[" + std::to_string(*slot) + "]" : "";
    if (unknown) return unknown->className + place;
    const RegisteredClass* registered = registry_.findClass(typeid(node));
    return (registered != nullptr ? std::string(registered->wrapper->name) : "osg::Node") + place;
}

}  // namespace osgserial::cli
