// Groups that choose which children are shown or loaded.

#include <osgserial/scene/lod.h>
#include <osgserial/scene/switch.h>

#include "layouts.h"

namespace osgserial::ive {
namespace {

void readRanges(Reader& in, LOD& lod) {
    in(list(lod.ranges, [&](LOD::Range& range) { in(range.minimum, range.maximum); }));
}

/// A node that loads files goes by the stored centre, whatever its mode was.
void readUserCenter(Reader& in, CenterMode& mode, BoundingSphered& bound) {
    in(mode, single(bound.center));
    if (mode == CenterMode::BoundingSphereCenter) mode = CenterMode::UserDefinedCenter;
}

constexpr auto lodFields = [](Reader& in, LOD& lod) {
    in(since(3, single(lod.userBound.radius)), lod.centerMode, single(lod.userBound.center), since(3, lod.rangeMode));
    readRanges(in, lod);
    if (lod.centerMode == CenterMode::BoundingSphereCenter) lod.userBound = {};  // It was worked out from the children.
};

constexpr auto pagedLodFields = [](Reader& in, PagedLOD& lod) {
    in(during(6, Guess::DatabasePath, lod.databasePath), single(lod.userBound.radius),
       lod.numChildrenThatCannotBeExpired, since(41, lod.disableExternalChildrenPaging), lod.children);
    readUserCenter(in, lod.centerMode, lod.userBound);
    in(during(2, Guess::RangeModeOfPagedLod, lod.rangeMode));
    readRanges(in, lod);
    std::vector<float> offsets;
    std::vector<float> scales;
    in(lod.fileNames, since(15, offsets, scales));
    lod.priorities.resize(std::max({lod.fileNames.size(), offsets.size(), scales.size()}));
    lod.fileNames.resize(lod.priorities.size());
    for (std::size_t i = 0; i < offsets.size(); ++i) lod.priorities[i].offset = offsets[i];
    for (std::size_t i = 0; i < scales.size(); ++i) lod.priorities[i].scale = scales[i];
};

// Where the files were inlined, a child has a name too. slotsOf() then takes the child.
constexpr auto proxyFields = [](Reader& in, ProxyNode& proxy) {
    in(single(proxy.userBound.radius));
    readUserCenter(in, proxy.centerMode, proxy.userBound);
    in(since(45, proxy.loadingMode), proxy.fileNames, proxy.children);
};

constexpr auto sequenceFields = [](Reader& in, Sequence& node) {
    in(since(22, single(node.defaultTime)), single(node.frameTimes), since(22, single(node.lastFrameTime)),
       node.loopMode, node.begin, node.end, node.speed, node.numRepeats, node.mode,
       since(22, stored<std::int32_t>(node.sync), stored<std::int32_t>(node.clearOnStop)));
    for (double& seconds : node.frameTimes) seconds = std::max(seconds, 0.0);  // Old writers had -1 for no time.
};

}  // namespace

Family selectorRecords() {
    static constexpr Record records[] = {
        record<LOD, Group>(0x11, "osg::LOD").with(lodFields),
        record<PagedLOD, Node>(0x21, "osg::PagedLOD").with(pagedLodFields),
        record<ProxyNode, Node>(0x27, "osg::ProxyNode").with(proxyFields),
        record<Switch, Group>(0x16, "osg::Switch").with([](Reader& in, Switch& node) {
            in(flags(node.values, node.children.size()));
        }),
        record<Sequence, Group>(0x12, "osg::Sequence").with(sequenceFields),
    };
    return records;
}

}  // namespace osgserial::ive
