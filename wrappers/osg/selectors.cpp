// Groups that choose which children are shown or loaded.

#include <osgserial/core/fields.h>
#include <osgserial/core/registry.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/switch.h>
#include <osgserial/wrappers/layouts.h>

#include <algorithm>
#include <span>

#include "osg/child_nodes.h"
#include "osg/families.h"

namespace osgserial {
namespace {

constexpr auto centerModes = names<CenterMode>({
    {"USE_BOUNDING_SPHERE_CENTER", CenterMode::BoundingSphereCenter},
    {"USER_DEFINED_CENTER", CenterMode::UserDefinedCenter},
    {"UNION_OF_BOUNDING_SPHERE_AND_USER_DEFINED", CenterMode::UnionOfBoth},
});

constexpr auto rangeModes = names<LOD::RangeMode>({
    {"DISTANCE_FROM_EYE_POINT", LOD::RangeMode::DistanceFromEyePoint},
    {"PIXEL_SIZE_ON_SCREEN", LOD::RangeMode::PixelSizeOnScreen},
});

constexpr auto loadingModes = names<ProxyNode::LoadingMode>({
    {"LOAD_IMMEDIATELY", ProxyNode::LoadingMode::Immediately},
    {"DEFER_LOADING_TO_DATABASE_PAGER", ProxyNode::LoadingMode::DeferredToPager},
    {"NO_AUTOMATIC_LOADING", ProxyNode::LoadingMode::NotAutomatically},
});

constexpr auto sequenceLoopModes = names<Sequence::LoopMode>({
    {"LOOP", Sequence::LoopMode::Loop},
    {"SWING", Sequence::LoopMode::Swing},
});

constexpr auto sequenceModes = names<Sequence::Mode>({
    {"START", Sequence::Mode::Start},
    {"STOP", Sequence::Mode::Stop},
    {"PAUSE", Sequence::Mode::Pause},
    {"RESUME", Sequence::Mode::Resume},
});

template <class Class>
bool usesUserBound(const Class& node) {
    return node.centerMode == CenterMode::UserDefinedCenter || node.centerMode == CenterMode::UnionOfBoth;
}

constexpr auto rangeList = [](auto& io, auto& ranges) {
    io.list(ranges, [&](auto& range) { io.line(range.minimum, range.maximum); });
};

constexpr auto optionalPath = [](auto& io, auto& path) {
    if (io.flag(!path.empty())) io.items(path);
    io.line();
};

constexpr auto rangeData = [](auto& io, auto& lod) {
    layouts::list(io, lod.fileNames);
    io.items("PriorityList");
    io.list(lod.priorities, [&](auto& priority) { io.line(priority.offset, priority.scale); });
};

FieldState rangeDataState(const PagedLOD& lod) {
    return lod.fileNames.empty() && lod.priorities.empty() ? FieldState::Default : FieldState::Changed;
}

/// The children of a PagedLOD or ProxyNode. OpenSceneGraph counts one for every empty file name, but writes only those
/// that exist. The missing ones are trailing nulls here, and there are never more of them than file names.
struct InlineChildren {
    void operator()(InputStream& in, auto& node) const {
        std::uint32_t count = 0;
        in.items(count);
        auto& children = node.children;
        children.clear();
        if (count == 0 && !in.iterator().atBlockStart()) return;
        const auto lacksChildren = [&] { return count - children.size() > node.fileNames.size(); };
        in.listBlock(count, [&] {
            while (children.size() < count && !in.iterator().atBlockEnd()) in.items(children.emplace_back());
            if (lacksChildren()) in.iterator().checkCount(count, true);
        });
        if (lacksChildren()) in.fail("there are fewer children than their count says");
        children.resize(count);
    }

    void operator()(OutputStream& out, const auto& node) const {
        const auto& children = node.children;
        std::size_t missing = 0;
        const std::size_t mostMissing =
            out.iterator().marksBlockEnds() ? std::min(children.size(), node.fileNames.size()) : 0;
        while (missing < mostMissing && !children[children.size() - 1 - missing]) ++missing;

        out.writeCount(children.size());
        if (!children.empty()) {
            out.block([&] {
                for (const Ref<Node>& child : std::span(children).first(children.size() - missing))
                    childNode(out, child);
            });
        }
        out.line();
    }
};

constexpr InlineChildren inlineChildren;

FieldState childrenState(const Group& group) {
    return group.children.empty() ? FieldState::Default : FieldState::Changed;
}

OSGSERIAL_WRAPPER(lodWrapper, LOD, "osg::LOD", "osg::Object osg::Node osg::Group osg::LOD",
    OSGSERIAL_ENUM(CenterMode, centerMode, centerModes),
    OSGSERIAL_USER(UserCenter, userBound, layouts::plain).writtenIf<usesUserBound<LOD>>(),
    OSGSERIAL_ENUM(RangeMode, rangeMode, rangeModes),
    OSGSERIAL_USER(RangeList, ranges, rangeList));

OSGSERIAL_WRAPPER(pagedLodWrapper, PagedLOD, "osg::PagedLOD", "osg::Object osg::Node osg::LOD osg::PagedLOD",
    OSGSERIAL_USER(DatabasePath, databasePath, optionalPath).always(),
    OSGSERIAL_UINT(FrameNumberOfLastTraversal, frameNumberOfLastTraversal).until(69),
    OSGSERIAL_UINT(NumChildrenThatCannotBeExpired, numChildrenThatCannotBeExpired),
    OSGSERIAL_BOOL(DisableExternalChildrenPaging, disableExternalChildrenPaging),
    OSGSERIAL_USER_OF_OBJECT(RangeDataList, rangeData, rangeDataState),
    OSGSERIAL_USER_OF_OBJECT(Children, inlineChildren, childrenState));

OSGSERIAL_WRAPPER(proxyNodeWrapper, ProxyNode, "osg::ProxyNode", "osg::Object osg::Node osg::ProxyNode",
    OSGSERIAL_USER(FileNames, fileNames, layouts::list),
    OSGSERIAL_USER_OF_OBJECT(Children, inlineChildren, childrenState),
    OSGSERIAL_STRING(DatabasePath, databasePath),
    OSGSERIAL_ENUM(LoadingExternalReferenceMode, loadingMode, loadingModes),
    OSGSERIAL_ENUM(CenterMode, centerMode, centerModes),
    OSGSERIAL_USER(UserCenter, userBound, layouts::plain).writtenIf<usesUserBound<ProxyNode>>());

OSGSERIAL_WRAPPER(switchWrapper, Switch, "osg::Switch", "osg::Object osg::Node osg::Group osg::Switch",
    OSGSERIAL_BOOL(NewChildDefaultValue, newChildDefaultValue),
    OSGSERIAL_LIST(ValueList, values));

OSGSERIAL_WRAPPER(sequenceWrapper, Sequence, "osg::Sequence", "osg::Object osg::Node osg::Group osg::Sequence",
    OSGSERIAL_LIST(TimeList, frameTimes),
    OSGSERIAL_ENUM(LoopMode, loopMode, sequenceLoopModes),
    OSGSERIAL_INT(Begin, begin),
    OSGSERIAL_INT(End, end),
    OSGSERIAL_FLOAT(Speed, speed),
    OSGSERIAL_INT(NumRepeats, numRepeats),
    OSGSERIAL_DOUBLE(DefaultTime, defaultTime),
    OSGSERIAL_DOUBLE(LastFrameTime, lastFrameTime),
    OSGSERIAL_ENUM(Mode, mode, sequenceModes),
    OSGSERIAL_BOOL(Sync, sync),
    OSGSERIAL_BOOL(ClearOnStop, clearOnStop));

}  // namespace

void addSelectorWrappers(Registry& registry) {
    registry.add({lodWrapper, pagedLodWrapper, proxyNodeWrapper, switchWrapper, sequenceWrapper});
}

}  // namespace osgserial
