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

/// Above a part's own node lie the root, the transform that places it, and a group for its terrain's settings.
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
    std::size_t count = 0;
    manager.findPairs(filter, [&](const Instance&, const Instance&) { return ++count <= mostPairs; });
    if (count > mostPairs)
        refuse("more than " + grouped(mostPairs) + " pairs touch; leave some objects out with --mask or --type");
    return manager.findPairs(filter);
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
    if (pager_) {
        const bool needsAllAtOnce = std::holds_alternative<Question::Pairs>(question.figure);
        const auto take = [&](const Pager::Part& part) {
            if (!dropped_.empty() && !needsAllAtOnce) {
                gather(question, answers);
                detachDropped();
            }
            attach(part);
            return true;
        };
        pager_->forEachFinestPart(
            root_, [&](const BoundingBoxd& box) { return liesAlong(question, box); }, take, settings_.filter.nodeMask);
    }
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

void QueriedWorld::attach(const Pager::Part& part) {
    std::vector<Ref<Node>> path(part.above.begin(), part.above.end());
    path.push_back(part.node);
    const auto [known, isNew] = attached_.try_emplace(std::move(path));
    if (!isNew) return;

    auto holder = make<MatrixTransform>();
    holder->matrix = part.toWorld;
    auto surroundings = make<terrain::Terrain>();
    surroundings->children = {part.node};
    holder->children = {surroundings};
    for (const Ref<Node>& above : part.above) {
        holder->name += stepFor(*above) + "/";
        if (isAbsolute(*above)) holder->referenceFrame = ReferenceFrame::Absolute;
        if (const auto terrain = as<terrain::Terrain>(above)) surroundings->verticalScale = terrain->verticalScale;
    }
    known->second = {holder, part.page};
    manager_.attach(*parts_, holder);
}

void QueriedWorld::noteDropped(const Page& page) {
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
    std::string path = parts_ ? steps[1]->node->name : "";
    for (std::size_t depth = parts_ ? levelsAbovePart : 0; depth < steps.size(); ++depth) {
        const Instance& step = *steps[depth];
        path += stepFor(*step.node);
        if (step.node->name.empty() && depth > 0 && step.parent->children.size() > 1)
            path += "[" + std::to_string(step.slot) + "]";
        if (&step != &object) path += "/";
    }
    return {std::move(path), object.kind, object.bounds};
}

/// Its name, or else that of its class.
std::string QueriedWorld::stepFor(const Node& node) const {
    if (const auto unknown = as<UnknownObject>(node.provenance.standsFor))
        return unknown->name.empty() ? unknown->className : unknown->name;
    if (!node.name.empty()) return node.name;
    const RegisteredClass* registered = registry_.findClass(typeid(node));
    return registered != nullptr ? std::string(registered->wrapper->name) : "osg::Node";
}

}  // namespace osgserial::cli
