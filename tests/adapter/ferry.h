#pragma once

// An application's own classes, on the real OpenSceneGraph.

#include <map>
#include <osg/MatrixTransform>
#include <string>
#include <vector>

#define FERRY_VALUE(Type, Name, ...)            \
    Type my##Name = __VA_ARGS__;                \
    Type get##Name() const { return my##Name; } \
    void set##Name(Type value) { my##Name = value; }

#define FERRY_REFERENCE(Type, Name, ...)               \
    Type my##Name = __VA_ARGS__;                       \
    const Type& get##Name() const { return my##Name; } \
    Type& get##Name() { return my##Name; }             \
    void set##Name(const Type& value) { my##Name = value; }

namespace ferry {

struct Vessel : osg::MatrixTransform {
    const char* libraryName() const override { return "ferry"; }

    FERRY_VALUE(float, Draft, 2.5F)
};

struct Ferry : Vessel {
    enum Duty { MOORED = 1, CROSSING = 4 };
    enum Lamp { PORT = 1, STARBOARD = 2, MAST = 8 };
    struct Stop {
        osg::Vec3d place;
        std::string name;
    };
    using Decks = std::vector<float>;
    using Berths = std::vector<osg::Vec3f>;
    using Fares = std::map<std::string, int>;

    const char* className() const override { return "Ferry"; }

    FERRY_VALUE(Duty, Duty, MOORED)
    FERRY_VALUE(unsigned, Lamps, MAST)
    FERRY_VALUE(unsigned, Signals, 255)
    FERRY_VALUE(GLenum, Mode, GL_BLEND)
    FERRY_VALUE(bool, HasBell, false)
    FERRY_VALUE(double, Speed, 0.1)
    FERRY_REFERENCE(std::string, Callsign, "no \"name\"")
    FERRY_REFERENCE(osg::Vec4ub, Paint, {1, 2, 3, 255})
    FERRY_REFERENCE(osg::Matrixd, Ramp, osg::Matrixd::translate(0, 7, 0))
    FERRY_REFERENCE(osg::BoundingBoxf, Hold, {})
    FERRY_REFERENCE(Decks, Decks, {0, 3})
    FERRY_REFERENCE(Berths, Berths, {})
    FERRY_REFERENCE(Fares, Fares, {})

    const osg::Node* getBridge() const { return bridge.get(); }
    void setBridge(osg::Node* node) { bridge = node; }

    osg::ref_ptr<osg::Node> bridge;
    std::vector<Stop> route;
};

/// Its constructor changes the defaults of its bases.
struct Catamaran : Ferry {
    Catamaran() {
        setDraft(1);
        setCullingActive(false);
    }
    const char* className() const override { return "Catamaran"; }
};

/// Its chain leaves out its nearest bases.
struct Raft : osg::MatrixTransform {
    const char* libraryName() const override { return "ferry"; }
    const char* className() const override { return "Raft"; }
};

/// Its chain has its own fields before those of its base.
struct Buoy : osg::MatrixTransform {
    using Marks = std::vector<std::string>;

    const char* libraryName() const override { return "ferry"; }
    const char* className() const override { return "Buoy"; }

    FERRY_VALUE(int, Number, 7)
    FERRY_REFERENCE(Marks, Marks, {"north cardinal"})
};

/// A Catamaran called Skua, with a value of its own in each field, a Raft and a Buoy.
osg::ref_ptr<osg::Node> makeFleet();

}  // namespace ferry
