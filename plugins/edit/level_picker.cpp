#include "level_picker.h"

#include <osgserial/core/file_names.h>
#include <osgserial/core/remnant.h>
#include <osgserial/platform/memory.h>
#include <osgserial/scene/camera.h>

#include <algorithm>

#include "edited_scene.h"

namespace osgserial::edit {
namespace fs = std::filesystem;
namespace {

/// A plain group with what a LOD, ProxyNode or world has as a node; or its one child, if that is nothing.
Ref<Node> groupInPlaceOf(const Group& selector, std::vector<Ref<Node>> children) {
    std::erase(children, nullptr);
    const bool saysNothing = selector.name.empty() && !selector.stateSet && !selector.userDataContainer &&
                             selector.nodeMask == Node().nodeMask && !selector.updateCallback &&
                             !selector.eventCallback && !selector.cullCallback;
    if (saysNothing && children.size() == 1) return children.front();
    auto group = make<Group>(selector);
    group->provenance = {};
    group->children = std::move(children);
    return group;
}

int refinementsLeft(int refinements, std::size_t made) {
    return refinements == finestLevel ? finestLevel : std::max(0, refinements - static_cast<int>(made));
}

}  // namespace

void LevelPicker::Pick::include(const Pick& part) {
    draws = draws || part.draws;
    hasHole = hasHole || part.hasHole;
    refinements = std::max(refinements, part.refinements);
}

LevelPicker::LevelPicker(const std::string& folder, int level, const Context& context)
    : folder_(folder),
      level_(level),
      context_(context),
      inside_(FileFinder::forSceneIn(folder, context.sources)),
      assembly_(folder, context) {}

Ref<Node> LevelPicker::add(const Document& scene, const fs::path& file) {
    Pick top = pickFromScene(scene, context_.sources->files().realPathOf(file), level_);
    whole_.include(top);
    if (as<Camera>(top.node) && !as<Camera>(scene.root)) {  // At the root it would become the viewer's own.
        const auto group = make<Group>();
        group->children = {top.node};
        top.node = group;
    }
    if (top.node) tops_.push_back(top.node);
    return top.node;
}

bool LevelPicker::hasRead(const fs::path& file) const {
    return files_.contains(context_.sources->files().realPathOf(file));
}

Document LevelPicker::finish() {
    if (!whole_.draws && !missing_.empty())
        throw Error(ErrorCode::Io, "there is nothing to join without the child file " + someOf(missing_));
    reportGaps();
    Document joined = assembly_.finish(std::move(tops_));
    if (!missing_.empty()) joined.omission = omissionOf("the link to the missing or damaged " + someOf(missing_));
    return joined;
}

void LevelPicker::reportGaps() const {
    const std::string outcome = whole_.hasHole ? "; the model has holes where no other level can stand in"
                                               : "; another level stands in where they would show";
    const auto report = [&](const std::string& message) {
        if (context_.strict || (whole_.hasHole && !context_.allowHoles)) throw Error(ErrorCode::WouldLoseData, message);
        context_.onWarning({message});
    };
    if (!missing_.empty()) report("child files are missing or damaged: " + someOf(missing_) + outcome);
    if (!circular_.empty()) report("child files lead back to themselves: " + someOf(circular_) + outcome);
    reportCaveat(unknownClasses_, "choose levels, or load files that are not joined", context_.onWarning,
                 context_.strict);
    if (hasTerrain_)
        context_.onWarning({"terrain tiles are taken in whole at any level, and without their world's layers"});
    if (level_ != finestLevel && whole_.refinements < level_) {
        context_.onWarning({"there is no level " + std::to_string(level_) + ", so this is the finest, level " +
                            std::to_string(whole_.refinements) + "; the coarsest is 0"});
    }
}

LevelPicker::Pick LevelPicker::pickFromScene(const Document& scene, const fs::path& file, int refinements) {
    const auto realFolder = [&](const fs::path& folder) { return context_.sources->files().realPathOf("." / folder); };
    Source source{inside_.forAnotherSceneIn(scene.folder),
                  realFolder(scene.folder).lexically_relative(realFolder(folder_))};
    open_.insert(file);
    Pick picked = pick(assembly_.takeIn(scene), source, refinements);
    open_.erase(file);
    files_[file][refinements] = picked;
    return picked;
}

LevelPicker::Pick LevelPicker::pickFromFile(const std::string& name, const Source& parent, int refinements) {
    const auto hole = [&](std::set<std::string>& names) {
        names.insert(context_.sources->names().shown(name));
        return Pick{.hasHole = true};
    };
    const std::optional<fs::path> found = parent.finder.locate(name, context_.allowOutside);
    if (!found) return hole(missing_);
    const fs::path file = context_.sources->files().realPathOf(*found);
    if (open_.contains(file)) return hole(circular_);
    if (files_[file].contains(refinements)) return files_[file][refinements];

    Document scene;
    try {
        scene = context_.read(*found);
        rootNodeOf(scene);
    } catch (const Error& error) {
        if (!isFaultOfFile(error)) throw;
        context_.onWarning(error.inFile(found->string()).diagnostic());
        return files_[file][refinements] = hole(missing_);
    }
    return pickFromScene(scene, file, refinements);
}

LevelPicker::Pick LevelPicker::pickFromSlot(const Group& holder, const Slot& slot, Source& source, int refinements) {
    if (slot.child) return pick(holder.children[*slot.child], source, refinements);
    return slot.fileName.empty() ? Pick() : pickFromFile(nameInDatabase(holder, slot.fileName), source, refinements);
}

LevelPicker::Pick LevelPicker::pick(const Ref<Node>& node, Source& source, int refinements) {
    if (!node) return {};
    const auto lod = as<LOD>(node);
    const auto proxy = as<ProxyNode>(node);
    const auto world = as<land::World>(node);
    const Ref<Object> identity = node->provenance.standsFor ? node->provenance.standsFor : node;
    // Until it is done, this is what a cycle finds: a node that stays, or nothing for one that will be replaced.
    const auto [known, isNew] = source.picks.try_emplace(identity, Pick{lod || proxy || world ? nullptr : node});
    if (!isNew) return identity == node ? known->second : Pick{node, true};
    if (++depth_ > context_.limits.maxDepth || isStackNearlyFull()) {
        throw Error(ErrorCode::LimitExceeded, "the joined scene has more than " + std::to_string(depth_ - 1) +
                                                  " nodes within each other, which is the limit \"depth\"");
    }
    const NodeRole role = classes_.of(*node).role;
    unknownClasses_.merge(classNamesOf(unknownObjectsAffecting(Aspect::Structure, *node, role)));
    const bool loads = loadsFiles(*node);
    Pick picked = lod     ? pickStage(lod, source, refinements)
                  : proxy ? pickMembers(proxy, source, refinements)
                  : world ? pickTiles(world, source, refinements)
                          : pickBelow(node, source, refinements);
    picked.draws = picked.draws || (loads && !picked.hasHole);  // As contentOfLevel() has it.
    const bool isViewer = --depth_ == 0 && as<Camera>(node);
    if (node->nodeMask == 0 || (leavesWorld(*node, role) && !isViewer)) picked.hasHole = false;
    return source.picks[identity] = picked;
}

LevelPicker::Pick LevelPicker::pickStage(const Ref<LOD>& lod, Source& source, int refinements) {
    const DetailLevels levels(*lod);
    const auto pickOf = [&](const DetailLevel& level) {
        return pickFromSlot(*lod, level, source, refinementsLeft(refinements, level.stage));
    };
    const DetailLevels::Choice wanted = levels.ofStage(static_cast<std::size_t>(refinements));
    // Where the finer levels only add to the coarser ones, none is left that could stand in for a hole in them.
    const bool adds = wanted.size() == levels.all().size() && levels.stageCount() > 1;
    const auto choose = [&](bool takesHoles) {
        return levels.withStandIns(wanted, [&](const DetailLevel& level) {
            const Pick part = pickOf(level);
            if (adds && part.node && part.hasHole) return LevelContent::Drawn;
            if (part.draws && (takesHoles || !part.hasHole)) return LevelContent::Drawn;
            return part.hasHole || (!level.child && level.fileName.empty()) ? LevelContent::Missing
                                                                            : LevelContent::Blank;
        });
    };
    DetailLevels::Choice chosen = choose(false);
    if (std::ranges::none_of(chosen, [&](const DetailLevel* level) { return pickOf(*level).draws; }))
        chosen = choose(true);

    Pick picked;
    std::vector<Ref<Node>> children;
    for (const DetailLevel* level : chosen) {
        Pick part = pickOf(*level);
        part.refinements += static_cast<int>(level->stage);
        picked.include(part);
        children.push_back(part.node);
    }
    picked.node = groupInPlaceOf(*lod, std::move(children));
    return picked;
}

LevelPicker::Pick LevelPicker::pickMembers(const Ref<ProxyNode>& proxy, Source& source, int refinements) {
    if (proxy->loadingMode == ProxyNode::LoadingMode::NotAutomatically) {
        // Its program loads the files, so it stays and keeps their names.
        if (source.folder != "." && !isAbsoluteName(proxy->databasePath))
            proxy->databasePath = (source.folder / proxy->databasePath).generic_string();
        return pickBelow(proxy, source, refinements);
    }
    Pick picked;
    std::vector<Ref<Node>> children;
    for (const Slot& slot : slotsOf(*proxy)) {
        const Pick part = pickFromSlot(*proxy, slot, source, refinements);
        picked.include(part);
        children.push_back(part.node);
    }
    picked.node = groupInPlaceOf(*proxy, std::move(children));
    return picked;
}

LevelPicker::Pick LevelPicker::pickTiles(const Ref<land::World>& world, Source& source, int refinements) {
    hasTerrain_ = true;
    Pick picked = pickBelow(world, source, refinements);
    picked.draws = !world->children.empty();
    std::vector<Ref<Node>> children = world->children;
    for (const auto& [slot, entry] : world->tiles) {
        const Pick part = pickFromFile(entry.fileName, source, refinements);
        picked.include(part);
        if (part.node) children.push_back(world->contentOf(slot, part.node));
    }
    picked.node = groupInPlaceOf(*world, std::move(children));
    return picked;
}

LevelPicker::Pick LevelPicker::pickBelow(const Ref<Node>& node, Source& source, int refinements) {
    Pick picked{node, drawsByItself(*node)};
    const auto replacementOf = [&](const Ref<Node>& child, bool isShown = true) -> Ref<Node> {
        Pick part = pick(child, source, refinements);
        part.hasHole = part.hasHole && isShown;
        picked.include(part);
        return part.node || !child ? part.node : make<Group>();
    };
    if (const Ref<Object>& unknown = node->provenance.standsFor; unknown && unknown->provenance.remnant) {
        for (Remnant::Piece& piece : unknown->provenance.remnant->pieces) {
            if (const auto child = as<Node>(piece.object)) piece.object = replacementOf(child);
            if (as<UnknownObject>(piece.object)) replacementOf(rootNodeOf({piece.object}));
        }
    } else if (const auto group = as<Group>(node)) {
        const NodeRole role = classes_.of(*node).role;
        for (std::size_t i = 0; i < group->children.size(); ++i)
            group->children[i] = replacementOf(group->children[i], isSwitchedOn(*node, role, i));
    } else if (const auto geode = as<Geode>(node)) {
        for (const Ref<Drawable>& drawable : geode->drawables) picked.draws |= drawable && drawsByItself(*drawable);
    }
    return picked;
}

}  // namespace osgserial::edit
