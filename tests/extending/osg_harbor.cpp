// The classes of samples/custom-node, on the real OpenSceneGraph.
//
//     osg_harbor write FILE VERSION   writes a buoy in that version of the domain
//     osg_harbor print FILE VERSION   prints the values that it reads; with "" the version is the file's

#include <iostream>
#include <osg/Group>
#include <osgDB/ObjectWrapper>
#include <osgDB/ReadFile>
#include <osgDB/Registry>
#include <osgDB/WriteFile>

namespace harbor {

class Beacon : public osg::Node {
public:
    const char* libraryName() const override { return "harbor"; }
    const char* className() const override { return "Beacon"; }

    const osg::Vec3f& getColor() const { return color_; }
    void setColor(const osg::Vec3f& color) { color_ = color; }
    float getRange() const { return range_; }
    void setRange(float range) { range_ = range; }

private:
    osg::Vec3f color_{1, 1, 1};
    float range_ = 1000;
};

class Buoy : public osg::Group {
public:
    const char* libraryName() const override { return "harbor"; }
    const char* className() const override { return "Buoy"; }

    const std::string& getLabel() const { return label_; }
    void setLabel(const std::string& label) { label_ = label; }
    bool getHasBell() const { return hasBell_; }
    void setHasBell(bool hasBell) { hasBell_ = hasBell; }

    std::vector<osg::Vec2f> pattern;

private:
    std::string label_;
    bool hasBell_ = false;
};

namespace beacon_wrapper {

REGISTER_OBJECT_WRAPPER(Beacon, new Beacon, harbor::Beacon, "osg::Object osg::Node harbor::Beacon") {
    ADD_VEC3F_SERIALIZER(Color, osg::Vec3f(1, 1, 1));
    ADD_FLOAT_SERIALIZER(Range, 1000.0F);
}

}  // namespace beacon_wrapper

namespace buoy_wrapper {

bool checkPattern(const Buoy& buoy) { return !buoy.pattern.empty(); }

bool readPattern(osgDB::InputStream& in, Buoy& buoy) {
    buoy.pattern.resize(in.readSize());
    in >> in.BEGIN_BRACKET;
    for (osg::Vec2f& flash : buoy.pattern) in >> in.PROPERTY("Flash") >> flash;
    in >> in.END_BRACKET;
    return true;
}

bool writePattern(osgDB::OutputStream& out, const Buoy& buoy) {
    out.writeSize(buoy.pattern.size());
    out << out.BEGIN_BRACKET << std::endl;
    for (const osg::Vec2f& flash : buoy.pattern) out << out.PROPERTY("Flash") << flash << std::endl;
    out << out.END_BRACKET << std::endl;
    return true;
}

REGISTER_CUSTOM_OBJECT_WRAPPER(harbor, Buoy, new Buoy, harbor::Buoy, "osg::Object osg::Node osg::Group harbor::Buoy") {
    static_cast<void>(domain);
    ADD_STRING_SERIALIZER(Label, "");
    ADD_BOOL_SERIALIZER(HasBell, false);
    UPDATE_TO_VERSION_SCOPED(2)
    REMOVE_SERIALIZER(HasBell);
    ADD_USER_SERIALIZER(Pattern);
}

}  // namespace buoy_wrapper

bool write(const std::string& file, const osgDB::Options* options) {
    const osg::ref_ptr<Beacon> beacon = new Beacon;
    beacon->setColor({0, 1, 0});
    beacon->setRange(1500);
    const osg::ref_ptr<Buoy> buoy = new Buoy;
    buoy->setLabel("North channel");
    buoy->setHasBell(true);
    buoy->pattern = {{0.5F, 1}, {2, 0}};
    buoy->addChild(beacon);
    return osgDB::writeNodeFile(*buoy, file, options);
}

bool print(const std::string& file, const osgDB::Options* options) {
    const osg::ref_ptr<osg::Node> root = osgDB::readRefNodeFile(file, options);
    const auto* buoy = dynamic_cast<const Buoy*>(root.get());
    const auto* beacon = buoy && buoy->getNumChildren() == 1 ? dynamic_cast<const Beacon*>(buoy->getChild(0)) : nullptr;
    if (beacon == nullptr) return false;

    std::cout << buoy->getLabel() << (buoy->getHasBell() ? ", bell" : "");
    for (const osg::Vec2f& flash : buoy->pattern) std::cout << ", flash " << flash.x() << ' ' << flash.y();
    const osg::Vec3f& color = beacon->getColor();
    std::cout << ", color " << color.x() << ' ' << color.y() << ' ' << color.z() << ", range " << beacon->getRange();
    return true;
}

}  // namespace harbor

int main(int argc, char** argv) {
    if (argc != 4) return 2;
    const std::string version = argv[3];
    const osg::ref_ptr<osgDB::Options> options =
        new osgDB::Options(version.empty() ? "" : "CustomDomains=harbor:" + version);
    const auto action = std::string(argv[1]) == "write" ? harbor::write : harbor::print;
    return action(argv[2], options.get()) ? 0 : 1;
}
