#pragma once

#include <osgserial/spatial/managed_scene.h>
#include <osgserial/spatial/pager.h>

#include <map>

#include "query_question.h"

namespace osgserial::cli {

/// An object that a query found. It outlives the page that the object is in.
struct QueryAnswer {
    std::string path;
    ObjectKind kind = ObjectKind::None;
    BoundingBoxd bounds;
    std::optional<RayHit> hit = {};  ///< Of a ray or the ground, without its object.
    std::string otherPath = {};      ///< Of a pair.
    ObjectKind otherKind = ObjectKind::None;
};

struct QuerySettings {
    std::string manager = "octree";
    QueryFilter filter;
    std::size_t maxCount = SIZE_MAX;
};

/// A scene under a manager. If it has pages, those along the way of each question are attached to it, and detached
/// when the pager drops them.
class QueriedWorld {
public:
    QueriedWorld(const Registry& registry, const Ref<Node>& root, QuerySettings settings, PagerOptions paging);

    std::vector<QueryAnswer> answer(const Question& question);

private:
    struct AttachedPart {
        Ref<Node> holder;
        const Page* page = nullptr;
    };

    /// If pages must make room for others, it gathers their answers first.
    void attachPartsAlong(const Question& question, std::vector<QueryAnswer>& answers);
    void attach(const Pager::Part& part);
    std::string pathTo(std::span<const Ref<Node>> nodes, const Page* page);
    void noteDropped(const Page& page);
    void detachDropped();
    /// Adds the answers from what is attached now, but for those that are there already.
    void gather(const Question& question, std::vector<QueryAnswer>& answers);
    std::vector<QueryAnswer> askManager(const Question& question);
    QueryAnswer answerFor(const Instance& object) const;
    std::string stepFor(const Node& node, std::optional<std::size_t> slot) const;

    const Registry& registry_;
    Ref<Node> root_;
    QuerySettings settings_;
    std::optional<Pager> pager_;
    Ref<Group> parts_;  ///< The root of the managed scene, if there are pages.
    ManagedScene scene_;
    SceneManager& manager_;
    std::map<std::vector<Ref<Node>>, AttachedPart> attached_;  ///< By path.
    std::vector<Ref<Node>> dropped_;
    /// All is attached but what lies in these boxes. Empty if that is not known.
    std::optional<std::vector<BoundingBoxd>> passedOver_;
    std::vector<std::size_t> latestSlots_;  ///< By depth.
};

}  // namespace osgserial::cli
