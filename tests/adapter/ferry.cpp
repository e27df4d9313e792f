#include "ferry.h"

#include <osg/Geometry>
#include <osgDB/ObjectWrapper>

osg::ref_ptr<osg::Node> ferry::makeFleet() {
    auto* const boat = new Catamaran;
    boat->setName("Skua");
    boat->setMatrix(osg::Matrixd::translate(100, 0, 0));
    boat->addChild(osg::createTexturedQuadGeometry({}, {1, 0, 0}, {0, 0, 1}));
    boat->setDraft(2);
    boat->setDuty(Ferry::CROSSING);
    boat->setLamps(Ferry::PORT | Ferry::STARBOARD);
    boat->setSignals(0xBEE);
    boat->setMode(GL_FOG);
    boat->setHasBell(true);
    boat->setSpeed(18.5);
    boat->setCallsign("Skua of Lerwick");
    boat->setPaint({9, 8, 7, 6});
    boat->setRamp(osg::Matrixd::scale(2, 2, 2));
    boat->setHold({0, 0, 0, 4, 5, 6});
    boat->setDecks({0, 3, 6});
    boat->setBerths({{1, 2, 3}, {4, 5, 6}, {7, 8, 9}});
    boat->setFares({{"car", 30}, {"foot", 5}});
    boat->bridge = new osg::Group;
    boat->route = {{{1, 2, 0}, "North pier"}};

    auto* const buoy = new Buoy;
    buoy->setMatrix(osg::Matrixd::translate(200, 0, 0));
    buoy->addChild(osg::createTexturedQuadGeometry({}, {1, 0, 0}, {0, 0, 1}));
    buoy->setMarks({"green"});

    osg::ref_ptr<osg::Group> fleet = new osg::Group;
    fleet->addChild(boat);
    fleet->addChild(new Raft);
    fleet->addChild(buoy);
    return fleet;
}

// NOLINTBEGIN: OpenSceneGraph's macros choose the names.
namespace vessel_wrapper {
REGISTER_OBJECT_WRAPPER(ferry_Vessel, nullptr, ferry::Vessel,
                        "osg::Object osg::Node osg::Group osg::Transform osg::MatrixTransform ferry::Vessel") {
    ADD_FLOAT_SERIALIZER(Draft, 2.5F);
}
}  // namespace vessel_wrapper

namespace ferry_wrapper {

bool checkRoute(const ferry::Ferry& boat) { return !boat.route.empty(); }

bool readRoute(osgDB::InputStream& in, ferry::Ferry& boat) {
    boat.route.resize(in.readSize());
    in >> in.BEGIN_BRACKET;
    for (ferry::Ferry::Stop& stop : boat.route) {
        in >> in.PROPERTY("Stop") >> stop.place;
        in.readWrappedString(stop.name);
    }
    in >> in.END_BRACKET;
    return true;
}

bool writeRoute(osgDB::OutputStream& out, const ferry::Ferry& boat) {
    out.writeSize(boat.route.size());
    out << out.BEGIN_BRACKET << std::endl;
    for (const ferry::Ferry::Stop& stop : boat.route) {
        out << out.PROPERTY("Stop") << stop.place;
        out.writeWrappedString(stop.name);
        out << std::endl;
    }
    out << out.END_BRACKET << std::endl;
    return true;
}

REGISTER_CUSTOM_OBJECT_WRAPPER(
    ferry, ferry_Ferry, new ferry::Ferry, ferry::Ferry,
    "osg::Object osg::Node osg::Group osg::Transform osg::MatrixTransform ferry::Vessel ferry::Ferry") {
    static_cast<void>(domain);
    BEGIN_ENUM_SERIALIZER(Duty, MOORED);
    ADD_ENUM_VALUE(MOORED);
    ADD_ENUM_VALUE(CROSSING);
    END_ENUM_SERIALIZER();
    BEGIN_BITFLAGS_SERIALIZER(Lamps, MyClass::MAST);
    ADD_BITFLAG_VALUE(PORT, MyClass::PORT);
    ADD_BITFLAG_VALUE(STARBOARD, MyClass::STARBOARD);
    ADD_BITFLAG_VALUE(MAST, MyClass::MAST);
    END_BITFLAGS_SERIALIZER();
    ADD_HEXINT_SERIALIZER(Signals, 255);
    ADD_GLENUM_SERIALIZER(Mode, GLenum, GL_BLEND);
    ADD_BOOL_SERIALIZER(HasBell, false);
    ADD_STRING_SERIALIZER(Callsign, "no \"name\"");
    ADD_VEC4UB_SERIALIZER(Paint, osg::Vec4ub(1, 2, 3, 255));
    ADD_MATRIXD_SERIALIZER(Ramp, osg::Matrixd::translate(0, 7, 0));
    ADD_BOUNDINGBOXF_SERIALIZER(Hold, osg::BoundingBoxf());
    ADD_LIST_SERIALIZER(Decks, MyClass::Decks);
    ADD_VECTOR_SERIALIZER(Berths, MyClass::Berths, osgDB::BaseSerializer::RW_VEC3F, 2);
    ADD_MAP_SERIALIZER(Fares, MyClass::Fares, osgDB::BaseSerializer::RW_STRING, osgDB::BaseSerializer::RW_INT);
    ADD_OBJECT_SERIALIZER(Bridge, osg::Node, nullptr);
    ADD_USER_SERIALIZER(Route);
    {
        UPDATE_TO_VERSION_SCOPED(2)
        ADD_DOUBLE_SERIALIZER(Speed, 0.1);
    }
    {
        UPDATE_TO_VERSION_SCOPED(3)
        REMOVE_SERIALIZER(HasBell);
    }
}
}  // namespace ferry_wrapper

namespace catamaran_wrapper {
REGISTER_OBJECT_WRAPPER(ferry_Catamaran, new ferry::Catamaran, ferry::Catamaran,
                        "osg::Object osg::Node osg::Group osg::Transform osg::MatrixTransform ferry::Vessel "
                        "ferry::Ferry ferry::Catamaran") {
    static_cast<void>(wrapper);
}
}  // namespace catamaran_wrapper

namespace raft_wrapper {
REGISTER_OBJECT_WRAPPER(ferry_Raft, new ferry::Raft, ferry::Raft, "osg::Object osg::Node osg::Group ferry::Raft") {
    static_cast<void>(wrapper);
}
}  // namespace raft_wrapper

namespace buoy_wrapper {
REGISTER_OBJECT_WRAPPER(ferry_Buoy, new ferry::Buoy, ferry::Buoy,
                        "osg::Object osg::Node osg::Group osg::Transform ferry::Buoy osg::MatrixTransform") {
    ADD_INT_SERIALIZER(Number, 7);
    ADD_LIST_SERIALIZER(Marks, MyClass::Marks);
}
}  // namespace buoy_wrapper
// NOLINTEND
