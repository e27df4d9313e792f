#pragma once

// An application's own class. Its files are written with its wrapper, and then handled without.

#include <osgserial/core/fields.h>
#include <osgserial/core/object_walk.h>

#include "core/examples.h"

namespace osgserial::test::radar {

struct Radar : Group {
    float range = 0;
    float power = 0;
};

OSGSERIAL_WRAPPER(table, Radar, "sim::Radar", "osg::Object osg::Node osg::Group sim::Radar",
    OSGSERIAL_FLOAT(Range, range),
    OSGSERIAL_FLOAT(Power, power).since(2));
inline constexpr ObjectWrapper wrapper = table.inDomain("sim", 2);

inline const Registry& registry() {
    static const Registry withRadar = [] {
        Registry all = makeStandardRegistry();
        all.add(wrapper);
        return all;
    }();
    return withRadar;
}

inline Ref<Group> groupOf(std::vector<Ref<Node>> children) {
    auto group = make<Group>();
    group->children = std::move(children);
    return group;
}

/// A group with the radar "north", and then with that radar's child "dish" again.
inline Ref<Group> scene(float power = 6) {
    const auto north = make<Radar>();
    north->name = "north";
    north->range = 5;
    north->power = power;
    north->children = {make<Node>()};
    north->children[0]->name = "dish";
    return groupOf({north, north->children[0]});
}

inline std::string fileOf(const Document& document, const WriteOptions& options) {
    return std::string(asText(writeToMemory(registry(), document, options)));
}

inline std::string file(const std::string& format, int version = defaultFileVersion, int domainVersion = 2) {
    return fileOf(documentOf(scene(domainVersion < 2 ? 0 : 6)),
                  {.format = format, .targetVersion = version, .domains = {{"sim", domainVersion}}});
}

inline Document open(const std::string& content, const ReadOptions& options = {}) {
    return readDocument(registry(), asBytes(content), options);
}

/// The first radar, as `RANGE POWER`.
inline std::string readingOf(const Document& document) {
    const Ref<Radar> north = findByName<Radar>(registry(), document.root, "north");
    return north ? std::to_string(int(north->range)) + " " + std::to_string(int(north->power)) : "none";
}

/// What the application loads: as readingOf(), from a file that has no annex.
inline std::string loadedFrom(const std::string& content) {
    CHECK_FALSE(contains(content, "Carried"));
    return readingOf(open(content));
}

}  // namespace osgserial::test::radar
