// An application on the real OpenSceneGraph, with the classes of frozen/classes/1.classes. `osg_yard write FILE
// [OPTIONS]` saves its scene, and `osg_yard copy IN OUT [OPTIONS]` loads a file and saves it again.

#include <osg/Geode>
#include <osg/Geometry>
#include <osg/MatrixTransform>
#include <osgDB/InputStream>
#include <osgDB/ObjectWrapper>
#include <osgDB/OutputStream>
#include <osgDB/ReadFile>
#include <osgDB/WriteFile>

#include <map>
#include <string>
#include <vector>

// OpenSceneGraph's macros find a field through accessors of these names.
#define BY_VALUE(Type, Name)                    \
    Type my##Name{};                            \
    Type get##Name() const { return my##Name; } \
    void set##Name(Type value) { my##Name = value; }
#define BY_REFERENCE(Type, Name)                       \
    Type my##Name{};                                   \
    const Type& get##Name() const { return my##Name; } \
    Type& get##Name() { return my##Name; }             \
    void set##Name(const Type& value) { my##Name = value; }
#define BY_POINTER(Type, Name)                               \
    osg::ref_ptr<Type> my##Name;                             \
    const Type* get##Name() const { return my##Name.get(); } \
    void set##Name(Type* value) { my##Name = value; }
#define NODE_CLASS(Class, Base)                                             \
    Class(const Class& other, const osg::CopyOp& how) : Base(other, how) {} \
    META_Node(yard, Class)

namespace yard {

using Floats = std::vector<float>;
using Words = std::vector<std::string>;
using Points = std::vector<osg::Vec3d>;
using Nodes = std::vector<osg::ref_ptr<osg::Node>>;
using Rates = std::map<std::string, int>;

struct Machine : osg::MatrixTransform {
    Machine() = default;
    Machine(const Machine& other, const osg::CopyOp& how) : osg::MatrixTransform(other, how) {}
    BY_VALUE(float, Mass)
};

struct Crane : Machine {
    enum Drive { DIESEL = 1, ELECTRIC = 5 };
    Crane() {
        setMass(40);
        setNodeMask(0xff);
        setDrive(DIESEL);
    }
    NODE_CLASS(Crane, Machine)
    // clang-format off
    BY_VALUE(bool, Busy) BY_VALUE(char, Tilt) BY_VALUE(unsigned char, Gear) BY_VALUE(short, Depth)
    BY_VALUE(unsigned short, Berth) BY_VALUE(unsigned short, Paint) BY_VALUE(int, Shift) BY_VALUE(unsigned, Serial)
    BY_VALUE(unsigned, Radio) BY_VALUE(double, Reach) BY_VALUE(GLenum, Blend) BY_VALUE(Drive, Drive)
    BY_VALUE(int, Lamps) BY_REFERENCE(std::string, Owner) BY_REFERENCE(osg::Vec2b, Trim) BY_REFERENCE(osg::Vec3us, Cell)
    BY_REFERENCE(osg::Vec4f, Color) BY_REFERENCE(osg::Quat, Heading) BY_REFERENCE(osg::Plane, Ground)
    BY_REFERENCE(osg::Matrixf, Hook) BY_REFERENCE(osg::Matrixd, Jib) BY_REFERENCE(osg::Matrix, Cab)
    BY_REFERENCE(osg::BoundingBoxd, Yard) BY_REFERENCE(osg::BoundingSpheref, Danger) BY_REFERENCE(Floats, Loads)
    BY_REFERENCE(Words, Tags) BY_REFERENCE(Points, Track) BY_REFERENCE(Nodes, Spares) BY_REFERENCE(Rates, Rates)
    BY_POINTER(osg::Node, Cargo) BY_POINTER(osg::Image, Logo)
        // clang-format on
        std::string job;
    osg::ref_ptr<osg::Array> cable;
    osg::ref_ptr<osg::PrimitiveSet> strands;
};

/// In a domain, against whose version OpenSceneGraph then tests the links of the chain.
struct Hull : osg::Geometry {
    Hull() = default;
    NODE_CLASS(Hull, osg::Geometry)
    BY_VALUE(int, Tons) BY_VALUE(double, Draught)
};

/// Its chain has osg::Group, which that of osg::Geode lacks.
struct Shed : osg::Geode {
    Shed() = default;
    NODE_CLASS(Shed, osg::Geode)
};

struct Gate : osg::Group {
    Gate() = default;
    NODE_CLASS(Gate, osg::Group)
    BY_VALUE(int, Lanes)
};

}  // namespace yard

namespace {

bool checkJob(const yard::Crane& crane) { return crane.cable.valid(); }

bool readJob(osgDB::InputStream& in, yard::Crane& crane) {
    bool isNamed = false;
    in >> in.BEGIN_BRACKET >> in.PROPERTY("Named") >> isNamed;
    if (isNamed) in.readWrappedString(crane.job);
    in >> in.PROPERTY("Cable") >> crane.cable >> in.PROPERTY("Strands") >> crane.strands >> in.END_BRACKET;
    return true;
}

bool writeJob(osgDB::OutputStream& out, const yard::Crane& crane) {
    out << out.BEGIN_BRACKET << std::endl << out.PROPERTY("Named") << !crane.job.empty();
    if (!crane.job.empty()) out.writeWrappedString(crane.job);
    out << std::endl << out.PROPERTY("Cable") << crane.cable << out.PROPERTY("Strands") << crane.strands;
    out << out.END_BRACKET << std::endl;
    return true;
}

}  // namespace

namespace machine {
REGISTER_OBJECT_WRAPPER(yard_Machine, nullptr, yard::Machine,
                        "osg::Object osg::Node osg::Group osg::Transform osg::MatrixTransform yard::Machine") {
    ADD_FLOAT_SERIALIZER(Mass, 0);
}
}  // namespace machine

namespace crane {
REGISTER_OBJECT_WRAPPER(
    yard_Crane, new yard::Crane, yard::Crane,
    "osg::Object osg::Node osg::Group osg::Transform osg::MatrixTransform yard::Machine yard::Crane") {
    ADD_BOOL_SERIALIZER(Busy, false);
    ADD_CHAR_SERIALIZER(Tilt, 0);
    ADD_UCHAR_SERIALIZER(Gear, 0);
    ADD_SHORT_SERIALIZER(Depth, 0);
    ADD_USHORT_SERIALIZER(Berth, 0);
    ADD_HEXSHORT_SERIALIZER(Paint, 0);
    ADD_INT_SERIALIZER(Shift, 0);
    ADD_UINT_SERIALIZER(Serial, 0);
    ADD_HEXINT_SERIALIZER(Radio, 0);
    ADD_DOUBLE_SERIALIZER(Reach, 0);
    ADD_GLENUM_SERIALIZER(Blend, GLenum, 0);
    BEGIN_ENUM_SERIALIZER(Drive, DIESEL);
    ADD_ENUM_VALUE(DIESEL);
    ADD_ENUM_VALUE(ELECTRIC);
    END_ENUM_SERIALIZER();
    BEGIN_INT_BITFLAGS_SERIALIZER(Lamps, 0);
    ADD_BITFLAG_VALUE(RED, 1);
    ADD_BITFLAG_VALUE(WHITE, 4);
    END_BITFLAGS_SERIALIZER();
    ADD_STRING_SERIALIZER(Owner, "");
    ADD_VEC2B_SERIALIZER(Trim, osg::Vec2b());
    ADD_VEC3US_SERIALIZER(Cell, osg::Vec3us());
    ADD_VEC4F_SERIALIZER(Color, osg::Vec4f());
    ADD_QUAT_SERIALIZER(Heading, osg::Quat());
    ADD_PLANE_SERIALIZER(Ground, osg::Plane());
    ADD_MATRIXF_SERIALIZER(Hook, osg::Matrixf());
    ADD_MATRIXD_SERIALIZER(Jib, osg::Matrixd());
    ADD_MATRIX_SERIALIZER(Cab, osg::Matrix());
    ADD_BOUNDINGBOXD_SERIALIZER(Yard, osg::BoundingBoxd());
    ADD_BOUNDINGSPHEREF_SERIALIZER(Danger, osg::BoundingSpheref());
    ADD_LIST_SERIALIZER(Loads, yard::Floats);
    ADD_LIST_SERIALIZER(Tags, yard::Words);
    ADD_VECTOR_SERIALIZER(Track, yard::Points, osgDB::BaseSerializer::RW_VEC3D, 1);
    ADD_VECTOR_SERIALIZER(Spares, yard::Nodes, osgDB::BaseSerializer::RW_OBJECT, 1);
    ADD_MAP_SERIALIZER(Rates, yard::Rates, osgDB::BaseSerializer::RW_STRING, osgDB::BaseSerializer::RW_INT);
    ADD_OBJECT_SERIALIZER(Cargo, osg::Node, nullptr);
    ADD_IMAGE_SERIALIZER(Logo, osg::Image, nullptr);
    ADD_USER_SERIALIZER(Job);
}
}  // namespace crane

namespace hull {
REGISTER_CUSTOM_OBJECT_WRAPPER(yard, yard_Hull, new yard::Hull, yard::Hull,
                               "osg::Object osg::Node osg::Drawable osg::Geometry yard::Hull") {
    static_cast<void>(domain);
    ADD_INT_SERIALIZER(Tons, 0);
    UPDATE_TO_VERSION_SCOPED(2)
    ADDED_ASSOCIATE("osg::Node")
    REMOVE_SERIALIZER(Tons);
    ADD_DOUBLE_SERIALIZER(Draught, 0);
}
}  // namespace hull

namespace shed {
REGISTER_OBJECT_WRAPPER(yard_Shed, new yard::Shed, yard::Shed, "osg::Object osg::Node osg::Group osg::Geode") {
    static_cast<void>(wrapper);
    static_cast<void>(sizeof(MyClass));
}
}  // namespace shed

namespace gate {
REGISTER_OBJECT_WRAPPER(yard_Gate, new yard::Gate, yard::Gate, "yard::Gate yard::Guarded osg::Group osg::Object") {
    ADD_INT_SERIALIZER(Lanes, 0);
}
}  // namespace gate

namespace {

osg::ref_ptr<yard::Crane> makeCrane() {
    osg::ref_ptr crane = new yard::Crane;
    crane->setName("gantry");
    crane->setMatrix(osg::Matrix::translate(100, 0, 0));
    crane->setMass(55);
    crane->setBusy(true);
    crane->setTilt(-5);
    crane->setGear(200);
    crane->setDepth(-300);
    crane->setBerth(60000);
    crane->setPaint(0xbeef);
    crane->setShift(-7);
    crane->setSerial(4000000000);
    crane->setRadio(0xcafe0001);
    crane->setReach(12.5);
    crane->setBlend(GL_BLEND);
    crane->setDrive(yard::Crane::ELECTRIC);
    crane->setLamps(5);
    crane->setOwner("Port \"A\"");
    crane->setTrim({-1, 2});
    crane->setCell({1, 2, 3});
    crane->setColor({1, 0.5, 0.25, 1});
    crane->setHeading({0, 0, 1, 0});
    crane->setGround({0, 0, 1, 4});
    crane->setHook(osg::Matrixf::translate(1, 2, 3));
    crane->setJib(osg::Matrixd::scale(2, 2, 2));
    crane->setCab(osg::Matrix::translate(0, 0, 9));
    crane->setYard({0, 0, 0, 4, 5, 6});
    crane->setDanger({{1, 1, 1}, 8});
    crane->setLoads({1, 2.5});
    crane->setTags({"north", "heavy"});
    crane->setTrack({{1, 2, 3}, {4, 5, 6}});
    crane->setRates({{"day", 3}, {"night", 4}});
    crane->setCargo(new osg::Node);
    crane->myCargo->setName("cargo");
    crane->setSpares({crane->myCargo, new osg::Group});
    crane->setLogo(new osg::Image);
    crane->myLogo->allocateImage(1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE);
    crane->myLogo->setColor({1, 0, 0, 1}, 0, 0, 0);
    crane->job = "lift";
    crane->cable = new osg::FloatArray(2);
    crane->strands = new osg::DrawArrays(GL_LINES, 0, 2);
    return crane;
}

osg::ref_ptr<osg::Node> makeScene() {
    const osg::ref_ptr hull = new yard::Hull;
    const std::vector<osg::Vec3f> corners{{0, 0, 0}, {1, 0, 0}, {0, 0, 1}};
    hull->setVertexArray(new osg::Vec3Array(corners.begin(), corners.end()));
    hull->addPrimitiveSet(new osg::DrawArrays(GL_TRIANGLES, 0, 3));
    hull->setTons(900);
    hull->setDraught(3.5);
    const osg::ref_ptr shed = new yard::Shed;
    shed->addDrawable(hull);
    const osg::ref_ptr crane = makeCrane();
    crane->addChild(shed);
    const osg::ref_ptr gate = new yard::Gate;
    gate->setName("gate");
    gate->setLanes(2);
    gate->addChild(crane);
    gate->addChild(new yard::Crane);
    return gate;
}

}  // namespace

int main(int argc, char** argv) {
    const bool copies = argc > 1 && argv[1] == std::string("copy");
    const int output = copies ? 3 : 2;
    if (argc <= output) return 2;
    const osg::ref_ptr options = new osgDB::Options(argc > output + 1 ? argv[output + 1] : "");
    const osg::ref_ptr<osg::Node> scene = copies ? osgDB::readRefNodeFile(argv[2]) : makeScene();
    return scene && osgDB::writeNodeFile(*scene, argv[output], options) ? 0 : 1;
}
