#include <osgserial/meaning/primitives.h>
#include <osgserial/scene/animation/animation.h>
#include <osgserial/scene/animation/deformation.h>
#include <osgserial/spatial/animator.h>
#include <osgserial/spatial/curves.h>
#include <osgserial/spatial/skinning.h>

#include <algorithm>

#include "checks.h"

namespace osgserial {
namespace {

void checkLinks(CheckContext& context, const Animator& animator) {
    for (const BrokenLink& link : animator.brokenLinks()) {
        const std::string name = context.index.quoted(link.name);
        const std::string missingBone = "it has weights for the bone " + name + ", which is not in its skeleton";
        // Only a stranded vertex is sure to be wrong. Modelling programs leave weights for groups that are no bones,
        // and a skeleton or a target may be in the file that loads this one.
        if (link.strandsVertices) {
            context.addProblem("missing-bone", *link.holder, missingBone);
        } else if (link.kind == BrokenLink::Kind::Bone) {
            context.addNote("missing-bone", *link.holder, missingBone + "; those vertices follow their other bones");
        } else if (link.kind == BrokenLink::Kind::Skeleton) {
            context.addNote("missing-skeleton", *link.holder, "it has weights for bones, and lies below no skeleton");
        } else {
            context.addNote("missing-target", *link.holder,
                            "its channels for " + name + " reach no update callback, so they move nothing");
        }
    }
}

void checkWeights(CheckContext& context, const animation::RigGeometry& rig) {
    const VertexPositions positions(meshOf(rig));
    if (!viewOf(positions.array())) return;
    for (const auto& [bone, weights] : rig.influences) {
        const auto bad = std::ranges::find_if_not(weights, [&](const auto& each) {
            return animation::isValidWeight(each.vertex, each.weight, positions.size());
        });
        if (bad == weights.end()) continue;
        const std::string subject =
            "the bone " + context.index.quoted(bone) + " has a weight for vertex " + std::to_string(bad->vertex);
        if (bad->vertex >= positions.size()) {
            context.addProblem("index-out-of-range", rig,
                               subject + ", and there are " + std::to_string(positions.size()));
        } else {
            context.addProblem("bad-weight", rig, subject + " that is negative or not finite");
        }
    }
}

void checkMorphTargets(CheckContext& context, const animation::MorphGeometry& morph) {
    const std::size_t needed = VertexPositions(morph).size();
    for (std::size_t i = 0; i < morph.targets.size(); ++i) {
        if (!morph.targets[i].geometry) continue;
        const VertexPositions positions(*morph.targets[i].geometry);
        if (!viewOf(positions.array()) || positions.size() >= needed) continue;
        context.addProblem("array-too-short", morph,
                           "morph target " + std::to_string(i) + " has " + std::to_string(positions.size()) +
                               " vertices, and the mesh has " + std::to_string(needed));
    }
}

void checkKeys(CheckContext& context, const animation::Animation& clip) {
    for (const animation::Channel& channel : clip.channels) {
        const std::size_t dropped = animation::NumberCurve(channel.curve).droppedKeys;
        if (dropped == 0) continue;
        context.addNote(
            "keys-out-of-order", clip,
            "the channel " + context.index.quoted(channel.name) + " for " + context.index.quoted(channel.targetName) +
                " has keys that are no later than the key before, and are ignored: " + std::to_string(dropped));
    }
}

}  // namespace

void checkAnimation(CheckContext& context, const NodeGraph& graph) {
    const auto rigs = context.index.all<animation::RigGeometry>();
    const auto clips = context.index.all<animation::Animation>();
    for (const auto* rig : rigs) checkWeights(context, *rig);
    for (const auto* morph : context.index.all<animation::MorphGeometry>()) checkMorphTargets(context, *morph);
    for (const auto* clip : clips) checkKeys(context, *clip);
    if (rigs.empty() && clips.empty()) return;
    try {
        checkLinks(context, Animator(graph));
    } catch (const Error& error) {
        context.addProblem("too-large", *context.index.root(), error.diagnostic().message);
    }
}

}  // namespace osgserial
