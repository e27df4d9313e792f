#include "from_scene/clips.h"

#include <osgserial/scene/animation/deformation.h>
#include <osgserial/scene/behaviour.h>
#include <osgserial/spatial/path_motion.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/updaters.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>

#include "from_scene/path_cycle.h"
#include "from_scene/sampling.h"

namespace osgserial::exchange {
namespace {

using animation::ClipMixer;
using animation::NumberCurve;
using PlayMode = animation::Animation::PlayMode;
using Property = Track::Property;
using Curves = std::map<std::string_view, const NumberCurve*>;

template <class... Types>
bool isKindOf(const Object& object) {
    return (dynamic_cast<const Types*>(&object) || ...);
}

/// Whether it does nothing by itself, or only what a viewer of a model does anyway.
bool goesWithoutSaying(const Callback& callback) {
    using namespace animation;
    const bool isEmpty = typeid(callback) == typeid(Callback) || typeid(callback) == typeid(NodeCallback);
    return (isEmpty && !callback.described && !callback.provenance.standsFor) ||
           isKindOf<UpdateSkeleton, UpdateRigGeometry, UpdateMorphGeometry, UpdateMorph, ClusterCullingCallback>(
               callback);
}

/// The last one counts, as in the animator.
const animation::UpdateMatrixTransform* stackOf(const Node& node) {
    const auto updaters = callbacksIn<animation::UpdateMatrixTransform>(node.updateCallback.get());
    return updaters.empty() || !isKindOf<MatrixTransform>(node) ? nullptr : updaters.back();
}

/// A stack that has at most a translation, a quaternion and a scale, in glTF's order.
struct PlainStack {
    Pose rest;
    std::map<Property, std::string_view> names;
};

std::optional<PlainStack> asPlainStack(const animation::UpdateMatrixTransform& updater) {
    using namespace animation;
    PlainStack plain;
    for (const auto& element : updater.stackedTransforms) {
        if (!element) continue;
        Property property = Property::Translation;
        if (const auto move = as<StackedTranslateElement>(element)) {
            plain.rest.translation = inDoubles(move->translation);
        } else if (const auto turn = as<StackedQuaternionElement>(element)) {
            property = Property::Rotation;
            plain.rest.rotation = normalized(turn->quaternion);
        } else if (const auto scale = as<StackedScaleElement>(element)) {
            property = Property::Scale;
            plain.rest.scale = inDoubles(scale->scale);
        } else {
            return std::nullopt;
        }
        if (plain.names.lower_bound(property) != plain.names.end()) return std::nullopt;
        plain.names[property] = element->name;
    }
    return plain;
}

animation::ChannelValues valuesAt(const Curves& curves, double time) {
    animation::ChannelValues values;
    for (const auto& [name, curve] : curves) values[name] = {curve->at(time), curve->width};
    return values;
}

/// With the times of the curves' keys. `bends` says that straight curves need not give a straight motion.
Motion motionOf(const Curves& curves, const ClipMixer::Clip& clip, bool bends, decltype(Motion::at) at) {
    const auto count = [&](NumberCurve::Kind kind) {
        return std::ranges::count(curves, kind, [](const auto& each) { return each.second->kind; });
    };
    Motion motion{std::move(at), {0, clip.keySpan}};
    if (clip.keySpan > 0) motion.secondsPerUnit = clip.seconds / clip.keySpan;
    if (bends || count(NumberCurve::Kind::Bezier) > 0) motion.kind = Motion::Kind::Curved;
    // A step that is played backwards holds the later key's value, which glTF cannot say.
    if (count(NumberCurve::Kind::Step) == std::ssize(curves))
        motion.kind = clip.playMode == PlayMode::PingPong ? Motion::Kind::Straight : Motion::Kind::Stepped;
    for (const auto& [name, curve] : curves) {
        for (const double time : curve->times) {
            if (time > clip.keySpan) break;
            motion.times.push_back(time);
            if (curve->kind == NumberCurve::Kind::Step && motion.kind != Motion::Kind::Stepped)
                motion.times.push_back(justBefore(time));
        }
    }
    return motion;
}

std::vector<Track> morphTracks(std::size_t node, const std::vector<double>& rest, const Curves& curves,
                               const ClipMixer::Clip& clip) {
    const auto at = [&](double time) {
        Motion::Value value{.weights = rest};
        animation::setMorphWeights(valuesAt(curves, time), value.weights);
        return value;
    };
    return tracksOf(motionOf(curves, clip, false, at), node, std::array{Property::MorphWeights});
}

void addWayBack(Track& track) {
    const std::size_t width = track.width();
    const float end = 2 * track.times.back();
    for (std::size_t key = track.times.size() - 1; key-- > 0;) {
        if (end - track.times[key] <= track.times.back()) continue;
        track.times.push_back(end - track.times[key]);
        for (std::size_t i = key * width; i < (key + 1) * width; ++i) track.values.push_back(track.values[i]);
    }
}

}  // namespace

bool ClipCollector::canMove(const Node& node) { return pathCallbackOf(node) != nullptr || stackOf(node) != nullptr; }

std::size_t ClipCollector::takeCallbacksOf(const Node& node, Scope& scope) {
    const std::size_t own = model_.nodes.size() - 1;
    if (!node.updateCallback) return own;
    const auto* path = isKindOf<MatrixTransform, PositionAttitudeTransform>(node) ? pathCallbackOf(node) : nullptr;
    const auto* stack = path == nullptr ? stackOf(node) : nullptr;
    for (const Callback* callback : callbacksIn(node.updateCallback.get())) {
        if (const auto* manager = dynamic_cast<const animation::AnimationManagerBase*>(callback)) {
            scope = mixer_.enter(*manager, scope);
        } else if (callback != path && callback != stack && !goesWithoutSaying(*callback)) {
            losses_.addClassOf(*callback, registry_);
        }
    }
    if (path != nullptr) return followPath(*path, own);
    return stack != nullptr && !stack->stackedTransforms.empty() ? followStack(*stack, own, scope) : own;
}

void ClipCollector::reportCallbacksOf(const Node& node) {
    const bool isDrawable = isKindOf<Drawable>(node);
    for (const Callback* first :
         {isDrawable ? node.updateCallback.get() : nullptr, node.eventCallback.get(), node.cullCallback.get()}) {
        for (const Callback* callback : callbacksIn(first)) {
            if (!goesWithoutSaying(*callback)) losses_.addClassOf(*callback, registry_);
        }
    }
}

void ClipCollector::takeMorphUpdatersOf(const Node& morph, const Node* parent, std::size_t node, Scope scope) {
    Target target{node, scope, animation::morphUpdaterNamesOf(morph)};
    if (parent != nullptr) std::ranges::copy(animation::morphUpdaterNamesOf(*parent), std::back_inserter(target.names));
    targets_.push_back(std::move(target));
}

/// Keys are floats, so a far place stays in the node, and a new node below it is moved.
std::size_t ClipCollector::splitOff(std::size_t node, const Vec3d& origin) {
    if (origin == Vec3d()) return node;
    const Matrix rest = std::exchange(model_.nodes[node].matrix, Matrix::translation(origin));
    const std::size_t added = model_.addNode(node, {}, rest * Matrix::translation(-origin));
    origins_[added] = origin;
    return added;
}

Pose ClipCollector::poseOrLoss(const Matrix& matrix, const Object& cause) {
    if (Matrix rest = matrix; takeOutShear(rest)) losses_.add(cause, "shear of animated nodes", cause.name);
    return poseOf(matrix);
}

std::size_t ClipCollector::followPath(const AnimationPathCallback& callback, std::size_t node) {
    const PathCycle cycle(callback);
    Motion motion{{}, cycle.times(), callback.useInverseMatrix ? Motion::Kind::Curved : Motion::Kind::Straight};
    if (motion.times.size() == 1) {
        model_.nodes[node].matrix = matrixAt(callback, 0.0);
        return node;
    }
    const auto poseOfPoint = [&](const AnimationPath::ControlPoint& point) {
        const Pose pose{point.position, normalized(point.rotation), point.scale};
        return callback.useInverseMatrix ? poseOrLoss(inverseOf(matrixOf(pose)).value_or(matrixOf(pose)), callback)
                                         : pose;
    };
    const AnimationPath& path = *callback.animationPath;
    const Vec3d origin =
        originFor(mapped(path.controlPoints, [&](const auto& point) { return poseOfPoint(point).translation; }));
    motion.at = [&](double time) {
        Pose pose = poseOfPoint(controlPointAt(path, cycle.timeOnPath(time)));
        pose.translation -= origin;
        return Motion::Value{pose};
    };
    node = splitOff(node, origin);
    model_.nodes[node].pose = motion.at(0).pose;
    model_.nodes[node].matrix = matrixOf(*model_.nodes[node].pose);

    // Paths of one length can loop together.
    const bool loops = path.loopMode != AnimationPath::LoopMode::NoLooping;
    if (!loops) losses_.add(callback, "loop modes of paths that do not loop");
    const auto length = static_cast<float>(std::min(std::ranges::max(motion.times), 1e37));
    const auto [clip, isNew] = pathClips_.try_emplace({length, loops}, model_.clips.size());
    if (isNew) model_.clips.push_back({"path " + std::to_string(pathClips_.size()), {}, true, loops});
    std::ranges::move(tracksOf(motion, node, poseProperties), std::back_inserter(model_.clips[clip->second].tracks));
    return callback.pivotPoint == Vec3d() ? node : model_.addNode(node, {}, Matrix::translation(-callback.pivotPoint));
}

std::size_t ClipCollector::followStack(const animation::UpdateMatrixTransform& updater, std::size_t node, Scope scope) {
    const Matrix& rest = model_.nodes[node].matrix = matrixOfStack(updater);
    constexpr double far = 16384;
    if (const Vec3d place = transformPoint({}, rest); lengthOf(place) > far && !asPlainStack(updater))
        node = splitOff(node, place);
    targets_.push_back({node, scope, {updater.name}, &updater});
    return node;
}

/// Equal names in different managers play together, as when a model is placed twice.
std::size_t ClipCollector::positionFor(const SceneClip& clip) {
    const auto [entry, isNew] =
        clips_.try_emplace({clip.name, clip.keySpan, clip.seconds, clip.playMode}, model_.clips.size());
    if (isNew)
        model_.clips.push_back(
            {clip.name, {}, false, clip.playMode == PlayMode::Loop || clip.playMode == PlayMode::PingPong});
    return entry->second;
}

double ClipCollector::countCopiedKeys() const {
    std::set<const NumberCurve*> met;
    double count = 0;
    for (const Target& target : targets_) {
        for (const std::string_view name : target.names) {
            ClipMixer::forEachClipFor(name, target.scope, [&](const SceneClip& clip) {
                for (const auto& [channel, curve] : clip.curvesByTarget.at(name))
                    count += met.insert(&curve).second ? 0 : static_cast<double>(curve.times.size());
            });
        }
    }
    return count;
}

void ClipCollector::addClips() {
    for (const SceneClip& clip : mixer_.clips()) positionFor(clip);
    for (const Target& target : targets_) addTracksOf(target);
    for (const SceneClip& clip : mixer_.clips()) addLossesOf(clip);
    std::erase_if(model_.clips, [](const Clip& clip) { return clip.tracks.empty(); });
}

void ClipCollector::addTracksOf(const Target& target) {
    std::map<std::size_t, std::pair<const SceneClip*, Curves>> byClip;
    const std::vector<float>& saved = model_.nodes[target.node].morphWeights;
    std::vector<double> restWeights(saved.begin(), saved.end());
    for (const std::string_view name : target.names) {
        animation::setMorphWeights(ClipMixer::zerosFor(name, target.scope), restWeights);
        ClipMixer::forEachClipFor(name, target.scope, [&](const SceneClip& clip) {
            linked_.emplace(&clip, name);
            auto& [source, curves] = byClip[positionFor(clip)];
            source = &clip;
            for (const auto& [channel, curve] : clip.curvesByTarget.at(name)) curves.emplace(channel, &curve);
        });
    }
    for (const auto& [position, driver] : byClip) {
        const auto& [clip, curves] = driver;
        for (Track& track : target.updater != nullptr ? stackTracks(target, curves, *clip)
                                                      : morphTracks(target.node, restWeights, curves, *clip)) {
            if (clip->playMode == PlayMode::PingPong) addWayBack(track);
            model_.clips[position].tracks.push_back(std::move(track));
        }
    }
}

std::vector<Track> ClipCollector::stackTracks(const Target& target, const Curves& curves, const SceneClip& clip) {
    ModelNode& node = model_.nodes[target.node];
    const std::optional<PlainStack> plain = asPlainStack(*target.updater);
    node.pose = plain ? plain->rest : poseOrLoss(node.matrix, *target.updater);
    if (!plain) {
        const Matrix fromOrigin = Matrix::translation(-origins_[target.node]);
        const auto at = [&](double time) {
            const Matrix matrix = matrixOfStack(*target.updater, valuesAt(curves, time));
            return Motion::Value{poseOrLoss(matrix * fromOrigin, *target.updater)};
        };
        return tracksOf(motionOf(curves, clip, true, at), target.node, poseProperties);
    }
    std::vector<Track> tracks;
    for (const auto& [property, name] : plain->names) {
        const bool turns = property == Property::Rotation;
        const auto found = curves.find(name);
        if (found == curves.end() || found->second->width != (turns ? 4U : 3U)) continue;
        const NumberCurve& curve = *found->second;
        const auto at = [&](double time) {
            const NumberCurve::Numbers n = curve.at(time);
            return Motion::Value{
                {{n[0], n[1], n[2]}, turns ? Quat{n[0], n[1], n[2], n[3]} : Quat(), {n[0], n[1], n[2]}}};
        };
        const Motion motion = motionOf({*found}, clip, turns && !curve.isRotation, at);
        std::ranges::move(tracksOf(motion, target.node, std::array{property}), std::back_inserter(tracks));
    }
    return tracks;
}

void ClipCollector::addLossesOf(const SceneClip& clip) {
    const animation::Animation& source = *clip.source;
    for (const animation::Channel& channel : source.channels) {
        if (std::holds_alternative<animation::UnknownCurve>(channel.curve)) {
            losses_.add("animation channels of unknown types", 1, channel.targetName);
        } else if (clip.curvesByTarget.contains(channel.targetName) && !linked_.contains({&clip, channel.targetName})) {
            losses_.add("animation channels that move no node and no mesh", 1, channel.targetName);
        }
    }
    const Clip& written = model_.clips[positionFor(clip)];
    if (written.tracks.empty()) return;
    if (!written.loops) losses_.add(source, "play modes of clips that do not loop", source.name);
    if (source.userDataContainer) losses_.add(source, "user values of clips", source.name);
    for (const auto& [target, curves] : clip.curvesByTarget) {
        for (const auto& [name, curve] : curves) {
            if (curve.times.size() > 1 && (curve.times.front() < 0 || curve.times.back() > clip.keySpan))
                losses_.add(source, "clips' keys that OpenSceneGraph never plays", source.name);
        }
    }
}

}  // namespace osgserial::exchange
