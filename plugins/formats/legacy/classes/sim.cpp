// The nodes, light points and records of simulation databases.

#include <osgserial/scene/sim/groups.h>
#include <osgserial/scene/sim/light_point.h>
#include <osgserial/scene/sim/records.h>

#include "classes/families.h"

namespace osgserial::legacy {
namespace {

void jointFields(Fields& io, sim::DofTransform& joint) {
    constexpr auto orders = sequence(sim::DofTransform::RotationOrder::Prh, "PRH", "PHR", "HPR", "HRP", "RPH", "RHP");
    transformFields(io, joint);
    io.matrix("PutMatrix", joint.putMatrix, {}, Value::Style::Single);
    io.field("minHPR", joint.minimumRotation);
    io.field("maxHPR", joint.maximumRotation);
    io.field("incrementHPR", joint.rotationIncrement);
    io.field("currentHPR", joint.rotation);
    io.field("minTranslate", joint.minimumTranslation);
    io.field("maxTranslate", joint.maximumTranslation);
    io.field("incrementTranslate", joint.translationIncrement);
    io.field("currentTranslate", joint.translation);
    io.field("minScale", joint.minimumScale);
    io.field("maxScale", joint.maximumScale);
    io.field("incrementScale", joint.scaleIncrement);
    io.field("currentScale", joint.scale);
    io.field("multOrder", named(joint.rotationOrder, orders));
    io.field("limitationFlags", hexadecimal(joint.limitationFlags));
    io.field("animationOn", joint.animationOn);
}

void impostorFields(Fields& io, sim::Impostor& impostor) {
    lodFields(io, impostor);
    io.field("ImpostorThreshold", impostor.threshold);
}

void multiSwitchFields(Fields& io, sim::MultiSwitch& node) {
    nodeFields(io, node);
    io.oldField("NewChildDefaultValue", node.newChildDefaultValue);
    io.field("NewChildDefaultValue", oneOrZero(node.newChildDefaultValue));
    io.field("ActiveSwitchSet", node.activeSwitchSet);
    std::uint32_t position = 0;
    if (std::vector<bool> values; io.isReading() && io.flags("ValueList", {position}, values))
        slotAt(io, node.switchSets, position) = values;
    for (; !io.isReading() && position < node.switchSets.size(); ++position)
        io.flags("ValueList", {position}, node.switchSets[position]);
    io.holds(node.switchSets);
    if (!io.isEnding()) return;
    io.claim(node.switchSets.size() * node.children.size());
    for (std::vector<bool>& values : node.switchSets)
        values.resize(std::max(values.size(), node.children.size()), node.newChildDefaultValue);
}

void overlayFields(Fields& io, sim::OverlayNode& node) {
    constexpr auto techniques =
        sequence(sim::OverlayNode::Technique::ObjectDependentOrthographic, "OBJECT_DEPENDENT_WITH_ORTHOGRAPHIC_OVERLAY",
                 "VIEW_DEPENDENT_WITH_ORTHOGRAPHIC_OVERLAY", "VIEW_DEPENDENT_WITH_PERSPECTIVE_OVERLAY");
    nodeFields(io, node);
    io.field("technique", named(node.technique, techniques));
    io.field("clear_color", node.clearColor);
    io.field("texture_size_hint", node.textureSizeHint);
    io.field("texture_unit", node.textureUnit);
    io.object(node.overlay, "subgraph");
}

void visibilityFields(Fields& io, sim::VisibilityGroup& group) {
    nodeFields(io, group);
    // OpenSceneGraph takes it for the node mask.
    io.fieldIf(group.volumeIntersectionMask != 0xFFFFFFFF, "volumeIntersectionMask",
               hexadecimal(group.volumeIntersectionMask));
    io.field("segmentLength", group.segmentLength);
    io.object(group.visibilityVolume, "visibilityVolume");
}

bool lightPointBlock(Fields& io, sim::LightPoint& light) {
    return io.block("lightPoint", {}, [&] {
        io.field("isOn", light.on);
        io.field("position", light.position);
        io.field("color", light.color);
        io.field("intensity", light.intensity);
        io.field("radius", light.radius);
        io.field("blendingMode",
                 named(light.blending, sequence(sim::LightPoint::Blending::Additive, "ADDITIVE", "BLENDED")));
        io.object(light.sector);
        io.object(light.blinkSequence);
    });
}

void lightPointNodeFields(Fields& io, sim::LightPointNode& node) {
    nodeFields(io, node);
    io.field("num_lightpoints", countOf(node.lightPoints.size()));
    io.field("minPixelSize", node.minimumPixelSize);
    io.field("maxPixelSize", node.maximumPixelSize);
    io.field("maxVisibleDistance2", node.maximumVisibleDistanceSquared);
    io.field("pointSprite", node.usesPointSprites);
    io.each(node.lightPoints, [&](sim::LightPoint& light) { return lightPointBlock(io, light); });
}

void blinkFields(Fields& io, sim::BlinkSequence& blink) {
    objectFields(io, blink);
    io.field("phaseShift", blink.phaseShift);
    io.object(blink.sequenceGroup);
    io.each(blink.pulses, [&](sim::BlinkSequence::Pulse& pulse) {
        return io.line("pulse", {pulse.seconds, pulse.color});
    });
}

void sequenceGroupFields(Fields& io, sim::SequenceGroup& group) {
    objectFields(io, group);
    io.field("baseTime", group.baseTime);
}

constexpr auto angleRangeFields = [](Fields& io, auto& sector) {
    const auto range = [&](std::string_view key, sim::AngleRange& angles) {
        io.line(key, {angles.minimum, angles.maximum, angles.fade});
    };
    objectFields(io, sector);
    if constexpr (requires { sector.elevation; }) range("elevationRange", sector.elevation);
    if constexpr (requires { sector.azimuth; }) range("azimuthRange", sector.azimuth);
};

void coneSectorFields(Fields& io, sim::ConeSector& sector) {
    objectFields(io, sector);
    io.field("axis", sector.axis);
    io.line("angle", {sector.spread.angle, sector.spread.fade});
}

void directionalSectorFields(Fields& io, sim::DirectionalSector& sector) {
    objectFields(io, sector);
    io.field("direction", sector.direction);
    io.line("angles", {sector.horizontalLobeAngle, sector.verticalLobeAngle, sector.lobeRollAngle, sector.fadeAngle});
}

void objectRecordFields(Fields& io, sim::ObjectRecordData& data) {
    objectFields(io, data);
    io.field("flags", data.record.flags);
    io.field("relativePriority", data.record.relativePriority);
    io.field("transparency", data.record.transparency);
    io.field("effectID1", data.record.effectId1);
    io.field("effectID2", data.record.effectId2);
    io.field("significance", data.record.significance);
}

template <class T>
bool shapeAttributeOf(Fields& io, sim::ShapeAttribute& attribute, std::string_view key) {
    const T* known = std::get_if<T>(&attribute.value);
    T value = known != nullptr ? *known : T();
    if (!io.wants(known != nullptr) || !io.line(key, {attribute.name, value})) return false;
    io.set(attribute.value, value);
    return true;
}

void shapeAttributeFields(Fields& io, sim::ShapeAttributeList& list) {
    objectFields(io, list);
    io.each(list.attributes, [&](sim::ShapeAttribute& attribute) {
        if (std::holds_alternative<sim::UntypedValue>(attribute.value)) io.lose("shape attributes without a type");
        return shapeAttributeOf<std::int32_t>(io, attribute, "int") ||
               shapeAttributeOf<double>(io, attribute, "double") ||
               shapeAttributeOf<std::string>(io, attribute, "string");
    });
}

}  // namespace

Family simClasses() {
    static constexpr LegacyClass classes[] = {
        classOf<sim::DofTransform, withChildren<jointFields>>("osgSim::DOFTransform"),
        classOf<sim::Impostor, withChildren<impostorFields>>("osgSim::Impostor"),
        classOf<sim::MultiSwitch, withChildren<multiSwitchFields>>("osgSim::MultiSwitch"),
        classOf<sim::OverlayNode, withChildren<overlayFields>>("osgSim::OverlayNode"),
        classOf<sim::VisibilityGroup, withChildren<visibilityFields>>("osgSim::VisibilityGroup"),
        classOf<sim::LightPointNode, lightPointNodeFields>("osgSim::LightPointNode"),
        classOf<sim::BlinkSequence, blinkFields>("osgSim::BlinkSequence"),
        classOf<sim::SequenceGroup, sequenceGroupFields>("osgSim::SequenceGroup"),
        classOf<sim::AzimuthSector, angleRangeFields>("osgSim::AzimSector"),
        classOf<sim::ElevationSector, angleRangeFields>("osgSim::ElevationSector"),
        classOf<sim::AzimuthElevationSector, angleRangeFields>("osgSim::AzimElevationSector"),
        classOf<sim::ConeSector, coneSectorFields>("osgSim::ConeSector"),
        classOf<sim::DirectionalSector, directionalSectorFields>("osgSim::DirectionalSector"),
        classOf<sim::ObjectRecordData, objectRecordFields>("osgSim::ObjectRecordData"),
        classOf<sim::ShapeAttributeList, shapeAttributeFields>("osgSim::ShapeAttributeList"),
    };
    return classes;
}

}  // namespace osgserial::legacy
