#include <osgserial/core/remnant.h>
#include <osgserial/core/sources.h>
#include <osgserial/meaning/roles.h>
#include <osgserial/scene/shape.h>
#include <osgserial/scene/terrain.h>
#include <osgserial/scene/transform.h>
#include <osgserial/spatial/managed_scene.h>
#include <osgserial/spatial/node_graph.h>
#include <osgserial/spatial/paged_world.h>
#include <osgserial/spatial/transforms.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace osgserial {
namespace {

Ref<Node> nodeToSearch(const Ref<Object>& root) {
    if (Ref<Node> node = worldOf(root)) return node;
    if (Ref<Shape> shape = as<Shape>(root)) {
        auto drawable = make<ShapeDrawable>();
        drawable->shape = std::move(shape);
        return drawable;
    }
    throw Error(ErrorCode::Unsupported, "the file holds no node, so there is nothing to search");
}

auto identityOf(const FoundObject& object) {
    const auto& [low, high] = object.bounds;
    return std::pair(object.path, std::array{low.x, low.y, low.z, high.x, high.y, high.z});
}

auto identityOf(const SurfaceHit& hit) { return identityOf(hit.object); }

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

/// A managed scene to which the parts along each query are attached, and from which they go when the pager drops them.
class PagedWorld::Implementation {
public:
    Implementation(const Registry& registry, const Document& document, const PagedWorldOptions& options)
        : registry_(registry),
          names_(namesOf(document)),
          root_(nodeToSearch(document.root)),
          parts_(hasPages(root_) ? make<Group>() : nullptr),
          scene_(registry, parts_ ? parts_ : root_, options.reading.limits.maxInstances),
          manager_(scene_.createManager(options.manager)),
          onWarning_(options.reading.onWarning) {
        noteUnknownClasses(root_);
        if (!parts_) return;
        PagerOptions paging = pagerOptionsFor(registry, document, options.reading);
        paging.memoryBudget = options.memoryBudget;
        paging.attach = [this](const Page& page) {  // On this thread, where forEachFinestPart() reads.
            noteUnknownClasses(page.content);
            return nullptr;
        };
        paging.onDrop = [this](const Page& page) {
            dropParts([&](const AttachedPart& part) { return part.page == &page; });
        };
        pager_.emplace(registry, std::move(paging));
    }

    SceneManager& manager() { return manager_; }
    const ClassNames& unknownClasses() const { return unknownClasses_; }

    /// Calls `ask` once all parts in the boxes that `isNeeded` accepts are attached. If they do not fit in memory
    /// together and `mayAskInSteps`, it also calls `ask` before any part goes.
    void attachAndAsk(const Pager::BoxTest& isNeeded, std::uint32_t mask, bool mayAskInSteps,
                      const std::function<void()>& ask) {
        // Parts are attached without the nodes above them, so those nodes' masks are applied here.
        if (std::exchange(mask_, mask) != mask) dropParts([](const AttachedPart&) { return true; });
        detachDropped();
        if (pager_ && (!passedOver_ || std::ranges::any_of(*passedOver_, isNeeded))) {
            // It is put back only after a walk that ends well, and in which nothing is dropped.
            passedOver_.reset();
            std::vector<BoundingBoxd> passedOver;
            const std::uint64_t dropsBefore = drops_;
            const auto enters = [&](const BoundingBoxd& box) {
                if (isNeeded(box)) return true;
                passedOver.push_back(box);
                return false;
            };
            const auto take = [&](const Pager::Part& part) {
                if (!dropped_.empty() && mayAskInSteps) {
                    ask();
                    detachDropped();
                }
                attach(part);
                return true;
            };
            pager_->forEachFinestPart(root_, enters, take, mask);
            if (drops_ == dropsBefore) passedOver_ = std::move(passedOver);
        }
        ask();
        detachDropped();
    }

    /// All that `ask` finds in any step, each object once.
    template <class Found>
    std::vector<Found> gather(const Pager::BoxTest& isNeeded, std::uint32_t mask,
                              const std::function<std::vector<Found>()>& ask) {
        std::vector<Found> all;
        attachAndAsk(isNeeded, mask, true, [&] {
            std::set<decltype(identityOf(FoundObject()))> earlier;
            for (const Found& each : all) earlier.insert(identityOf(each));
            for (Found& each : ask()) {
                if (earlier.empty() || !earlier.contains(identityOf(each))) all.push_back(std::move(each));
            }
        });
        return all;
    }

    SurfaceHit describe(const RayHit& hit) const {
        return {describe(*hit.object), hit.distance, hit.point, hit.normal};
    }

    FoundObject describe(const Instance& object) const {
        // Above a part's own node lie the root, the transform that places it, and a group for its terrain's settings.
        // The transform's name is the path down to that node.
        constexpr std::size_t levelsAbovePart = 3;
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

private:
    struct AttachedPart {
        Ref<Node> holder;
        const Page* page = nullptr;
    };

    void noteUnknownClasses(const Ref<Node>& root) {
        ClassNames added;
        for (const UnknownObject* object : unknownObjectsAffecting(Aspect::Geometry, NodeGraph(root))) {
            if (unknownClasses_.insert(object->className).second) added.insert(object->className);
        }
        reportCaveat(added, "move, hide or add to what a query finds", onWarning_);
    }

    void attach(const Pager::Part& part) {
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
            if (const auto terrain = as<terrain::Terrain>(above)) surroundings->verticalScale = terrain->verticalScale;
        }
        known->second = {holder, part.page};
        manager_.attach(*parts_, holder);
    }

    std::string pathTo(std::span<const Ref<Node>> nodes, const Page* page) {
        latestSlots_.resize(std::max(latestSlots_.size(), nodes.size()));
        std::string path = stepFor(*nodes.front(), std::nullopt);
        for (std::size_t depth = 1; depth < nodes.size(); ++depth) {
            const Ref<Node>& node = nodes[depth];
            const bool standsForFile =
                page != nullptr && node == page->content && node->name.empty() && !page->file.empty();
            path +=
                "/" + (standsForFile ? page->file.filename().string()
                                     : stepFor(*node, slotAmongSiblings(nodes[depth - 1], node, latestSlots_[depth])));
        }
        return path;
    }

    /// The parts stay in the managed scene until detachDropped(), so that the present query can still be asked of them.
    void dropParts(const std::function<bool(const AttachedPart&)>& isDropped) {
        passedOver_.reset();
        ++drops_;
        std::erase_if(attached_, [&](const auto& each) {
            if (!isDropped(each.second)) return false;
            dropped_.push_back(each.second.holder);
            return true;
        });
    }

    void detachDropped() {
        for (const Ref<Node>& holder : dropped_) manager_.detach(*parts_, *holder);
        dropped_.clear();
    }

    /// One step of a path: the node's name, or else its class and any slot.
    std::string stepFor(const Node& node, std::optional<std::size_t> slot) const {
        const auto unknown = as<UnknownObject>(node.provenance.standsFor);
        if (const std::string& name = unknown ? unknown->name : node.name; !name.empty()) return names_.shown(name);
        const std::string place = slot ? "[" + std::to_string(*slot) + "]" : "";
        if (unknown) return unknown->className + place;
        const RegisteredClass* registered = registry_.findClass(node);
        return (registered != nullptr ? std::string(registered->wrapper->name) : "osg::Node") + place;
    }

    const Registry& registry_;
    NameEncoding names_;
    Ref<Node> root_;
    std::optional<Pager> pager_;
    Ref<Group> parts_;  ///< The root of the managed scene, if there are pages.
    ManagedScene scene_;
    SceneManager& manager_;
    std::function<void(const Warning&)> onWarning_;
    ClassNames unknownClasses_;
    std::uint32_t mask_ = QueryFilter().nodeMask;              ///< That the attached parts were chosen with.
    std::map<std::vector<Ref<Node>>, AttachedPart> attached_;  ///< By path.
    std::vector<Ref<Node>> dropped_;
    std::uint64_t drops_ = 0;
    /// If known, the boxes outside which everything is attached. A query that touches none of them needs no walk.
    std::optional<std::vector<BoundingBoxd>> passedOver_;
    std::vector<std::size_t> latestSlots_;  ///< By depth.
};

PagedWorld::PagedWorld(const Registry& registry, const Document& document, const PagedWorldOptions& options)
    : implementation_(std::make_unique<Implementation>(registry, document, options)) {}

PagedWorld::~PagedWorld() = default;

const ClassNames& PagedWorld::dependsOnUnknown() const { return implementation_->unknownClasses(); }

std::vector<SurfaceHit> PagedWorld::castRay(const Ray& ray, const QueryFilter& filter, std::size_t maxCount) {
    Implementation& world = *implementation_;
    const auto isNeeded = [&](const BoundingBoxd& box) { return firstHit(ray, box).has_value(); };
    auto hits = world.gather<SurfaceHit>(isNeeded, filter.nodeMask, [&] {
        std::vector<SurfaceHit> found;
        for (const RayHit& hit : world.manager().castRay(ray, filter, maxCount)) found.push_back(world.describe(hit));
        return found;
    });
    std::ranges::stable_sort(hits, {}, &SurfaceHit::distance);
    hits.resize(std::min(hits.size(), maxCount));
    return hits;
}

std::optional<SurfaceHit> PagedWorld::groundAt(double x, double y, const QueryFilter& filter) {
    Implementation& world = *implementation_;
    const Region vertical = BoundingBoxd{{x, y, -HUGE_VAL}, {x, y, HUGE_VAL}};
    const auto isNeeded = [&](const BoundingBoxd& box) { return touches(vertical, box); };
    const auto rank = [](ObjectKind kind, const Vec3d& point) { return std::pair(kind == ObjectKind::World, point.z); };
    std::optional<SurfaceHit> best;
    world.attachAndAsk(isNeeded, filter.nodeMask, true, [&] {
        const std::optional<RayHit> hit = world.manager().groundUnder({x, y, HUGE_VAL}, filter);
        if (hit && (!best || rank(hit->object->kind, hit->point) > rank(best->object.kind, best->point)))
            best = world.describe(*hit);
    });
    return best;
}

std::vector<FoundObject> PagedWorld::findIn(const Region& region, const QueryFilter& filter, std::size_t maxCount) {
    Implementation& world = *implementation_;
    const auto isNeeded = [&](const BoundingBoxd& box) { return touches(region, box); };
    auto objects = world.gather<FoundObject>(isNeeded, filter.nodeMask, [&] {
        std::vector<FoundObject> found;
        for (const Instance* object : world.manager().findIn(region, filter)) {
            if (found.size() < maxCount) found.push_back(world.describe(*object));
        }
        return found;
    });
    objects.resize(std::min(objects.size(), maxCount));
    return objects;
}

std::vector<std::array<FoundObject, 2>> PagedWorld::findPairs(const QueryFilter& filter) {
    constexpr std::size_t mostPairs = 1'000'000;
    Implementation& world = *implementation_;
    std::vector<std::array<FoundObject, 2>> found;
    const auto everything = [](const BoundingBoxd&) { return true; };
    world.attachAndAsk(everything, filter.nodeMask, false, [&] {
        std::vector<std::array<const Instance*, 2>> pairs;
        world.manager().findPairs(filter, [&](const Instance& first, const Instance& second) {
            pairs.push_back({&first, &second});
            return pairs.size() <= mostPairs;
        });
        if (pairs.size() > mostPairs)
            throw Error(ErrorCode::Unsupported,
                        "more than 1,000,000 pairs touch; leave some objects out with --mask or --type");
        std::ranges::sort(pairs, {}, [](const auto& pair) { return std::pair(pair[0]->id, pair[1]->id); });
        for (const auto& [first, second] : pairs) found.push_back({world.describe(*first), world.describe(*second)});
    });
    return found;
}

}  // namespace osgserial
