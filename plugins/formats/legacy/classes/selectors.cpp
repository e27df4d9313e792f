// Groups that choose which children are shown or loaded. Each completes its lists, so that every child has an entry.

#include <osgserial/scene/switch.h>

#include "classes/families.h"

namespace osgserial::legacy {
namespace {

template <class List>
void growTo(List& list, std::size_t size, typename List::value_type filling = {}) {
    if (list.size() < size) list.resize(size, filling);
}

void centerField(Fields& io, CenterMode& mode, BoundingSphered& bound) {
    if (io.fieldIf(mode != CenterMode::BoundingSphereCenter, "Center", single(bound.center)) && io.isReading())
        mode = CenterMode::UserDefinedCenter;
    if (mode != CenterMode::UnionOfBoth) io.holds(mode);
}

/// A radius without a centre has no effect.
void radiusField(Fields& io, CenterMode mode, BoundingSphered& bound) {
    const bool hasCenter = mode != CenterMode::BoundingSphereCenter;
    io.fieldIf(hasCenter, "Radius", single(bound.radius));
    if (io.isEnding() && !hasCenter) bound = {};
}

void fileNameList(Fields& io, std::vector<std::string>& names, const Group& group) {
    std::vector<std::string> written;
    if (!io.isReading()) {
        written = names;
        growTo(written, group.children.size());
    }
    std::vector<std::string>& list = io.isReading() ? names : written;
    io.block("FileNameList", {countOf(list.size())},
             [&] { io.each(list, [&](std::string& name) { return io.field({}, wordOrQuoted(name)); }); });
    if (io.isEnding()) growTo(names, group.children.size());
    io.holds(names);
}

void pagedLodFields(Fields& io, PagedLOD& lod) {
    lodFields(io, lod);
    io.fieldIf(!lod.databasePath.empty(), "DatabasePath", wordOrQuoted(lod.databasePath));
    io.field("NumChildrenThatCannotBeExpired", lod.numChildrenThatCannotBeExpired);
    io.oldField("DisableExternalChildrenPaging", literal("0"));  // OpenSceneGraph writes a digit, and reads none.
    io.field("DisableExternalChildrenPaging", lod.disableExternalChildrenPaging);
    fileNameList(io, lod.fileNames, lod);
    if (io.isEnding()) lod.priorities.resize(lod.fileNames.size());
    if (!io.isReading() && lod.priorities != std::vector<PagedLOD::Priority>(lod.priorities.size()))
        io.lose("osg::PagedLOD/PriorityList");
}

void proxyFields(Fields& io, ProxyNode& proxy) {
    nodeFields(io, proxy);
    // In any other order, OpenSceneGraph forgets the centre.
    centerField(io, proxy.centerMode, proxy.userBound);
    io.field("ExtRefMode",
             named(proxy.loadingMode, sequence(ProxyNode::LoadingMode::Immediately, "LOAD_IMMEDIATELY",
                                               "DEFER_LOADING_TO_DATABASE_PAGER", "NO_AUTOMATIC_LOADING")));
    radiusField(io, proxy.centerMode, proxy.userBound);
    fileNameList(io, proxy.fileNames, proxy);
}

/// Unlike a new ProxyNode, one without a Center takes it from its children.
Ref<Object> createProxy() {
    const auto proxy = make<ProxyNode>();
    proxy->centerMode = CenterMode::BoundingSphereCenter;
    return proxy;
}

/// Before ValueList, a switch showed all of its children, none, or one.
void oldSwitchValue(Fields& io, Switch& node) {
    constexpr std::uint32_t allOff = 0xFFFFFFFE;
    std::uint32_t shown = 0;
    if (!io.oldField("value", namedOrNumber(shown, sequence(allOff, "ALL_CHILDREN_OFF", "ALL_CHILDREN_ON")))) return;
    if (shown >= allOff) node.newChildDefaultValue = shown != allOff;
    io.claim(node.children.size());
    node.values.assign(node.children.size(), shown > allOff);
    if (shown >= allOff) return;
    io.claim(shown);
    growTo(node.values, std::size_t{shown} + 1, node.newChildDefaultValue);
    node.values[shown] = true;
}

void switchFields(Fields& io, Switch& node) {
    nodeFields(io, node);
    oldSwitchValue(io, node);
    io.oldField("NewChildDefaultValue", node.newChildDefaultValue);
    io.field("NewChildDefaultValue", oneOrZero(node.newChildDefaultValue));
    io.flags("ValueList", {}, node.values);
    if (io.isEnding()) growTo(node.values, node.children.size(), node.newChildDefaultValue);
}

void sequenceFields(Fields& io, Sequence& node) {
    nodeFields(io, node);
    io.field("defaultTime", single(node.defaultTime));
    io.numbers("frameTime", {}, {node.frameTimes, Value::Style::Single});
    io.field("lastFrameTime", single(node.lastFrameTime));
    io.line("interval",
            {named(node.loopMode, sequence(Sequence::LoopMode::Loop, "LOOP", "SWING")), node.begin, node.end});
    io.line("duration", {node.speed, node.numRepeats});
    io.field("mode", named(node.mode, sequence(Sequence::Mode::Start, "START", "STOP")));
    io.field("sync", oneOrZero(node.sync));
    io.field("clearOnStop", oneOrZero(node.clearOnStop));
    if (io.isEnding()) growTo(node.frameTimes, node.children.size(), node.defaultTime);
}

}  // namespace

void lodFields(Fields& io, LOD& lod) {
    nodeFields(io, lod);
    centerField(io, lod.centerMode, lod.userBound);
    radiusField(io, lod.centerMode, lod.userBound);
    io.field("RangeMode", named(lod.rangeMode, sequence(LOD::RangeMode::DistanceFromEyePoint, "DISTANCE_FROM_EYE_POINT",
                                                        "PIXEL_SIZE_ON_SCREEN")));
    // Each level once began where the one before it ended.
    if (std::vector<float> limits; io.isReading() && io.numbers("Ranges", {countOf(0)}, limits)) {
        for (std::size_t i = 1; i < limits.size(); ++i) lod.ranges.push_back({limits[i - 1], limits[i]});
    }
    io.numbers("RangeList", {countOf(lod.ranges.size())}, {lod.ranges, NumberType::Float});
    const float farthest = lod.ranges.empty() ? 0 : lod.ranges.back().maximum;
    if (io.isEnding()) growTo(lod.ranges, lod.children.size(), {farthest, farthest});
}

Family selectorClasses() {
    static constexpr LegacyClass classes[] = {
        classOf<LOD, withChildren<lodFields>>("LOD"),
        classOf<PagedLOD, withChildren<pagedLodFields>>("PagedLOD"),
        classOf<ProxyNode, withChildren<proxyFields>>("ProxyNode", createProxy),
        classOf<Switch, withChildren<switchFields>>("Switch"),
        classOf<Sequence, withChildren<sequenceFields>>("Sequence"),
    };
    return classes;
}

}  // namespace osgserial::legacy
