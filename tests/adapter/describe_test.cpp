// Descriptions that are made from wrappers for the real OpenSceneGraph.

#include <osgserial/editing/field_access.h>
#include <osgserial/osgserial.h>
#include <osgserial/wrappers/describing.h>

#include <algorithm>

#include "shipyard.h"

namespace osgserial::test {
namespace {

const std::string describeFerry = "osgserial describe \"$FERRY/libferry.so\" -o ferry.classes";
const std::string routeLayout = "user { list { \"Stop\" vec3d string endl } }";
const std::string fillInRoute = "sed -i 's/field Route user.*/field Route " + routeLayout + "/' ferry.classes";

ClassDescription describedIn(const Shipyard& folder, const std::string& name) {
    const std::vector<ClassDescription> classes = readClasses(folder / "ferry.classes");
    const auto found = std::ranges::find(classes, name, &ClassDescription::name);
    REQUIRE(found != classes.end());
    return *found;
}

std::string fieldsOf(const ClassDescription& described) {
    std::string text;
    for (const FieldDescription& field : described.fields)
        text += field.name + ": " + field.type + (field.defaultValue.empty() ? "" : " = " + field.defaultValue) + "\n";
    return text;
}

}  // namespace

TEST_CASE("a program's binary is described, edited as text and encrypted, and the program loads the new value") {
    const Shipyard folder;
    std::string expected = folder.outputOf("ferry_app fleet fleet.osgb print fleet.osgb");
    expected.replace(expected.find("Speed 18.5"), 10, "Speed 22.5");

    folder.outputOf(describeFerry + " && " + fillInRoute);
    const std::string convert = "osgserial convert --classes ferry.classes --strict ";
    folder.outputOf(convert + "fleet.osgb fleet.osgt");
    CHECK_HAS(folder.read("fleet.osgt"), "Stop 1 2 0 \"North pier\"");
    folder.outputOf(convert + "fleet.osgt faster.osgt --set Skua/Speed=22.5");
    for (const std::string output : {"locked.osgb", "locked.osgt"}) {
        folder.outputOf(convert + "faster.osgt " + output + " --encrypt --key-file a.key");
        CHECK(folder.read(output).find("Skua") == std::string::npos);
        CHECK(folder.outputOf("OSGSERIAL_KEY_FILE=a.key ferry_app print " + output) == expected);
    }
}

TEST_CASE("describe finds types, names, defaults, versions and bases") {
    const Shipyard folder;
    folder.outputOf(describeFerry);
    const ClassDescription ferry = describedIn(folder, "ferry::Ferry");
    CHECK(fieldsOf(ferry) == R"(Duty: enum { MOORED 1 CROSSING 4 } = MOORED
Lamps: flags { PORT 1 STARBOARD 2 MAST 8 } = MAST
Signals: hex uint = 0xff
Mode: glenum = 3042
HasBell: bool
Callsign: string = "no \"name\""
Paint: vec4ub = 1 2 3 255
Ramp: matrixd = { 1 0 0 0 0 1 0 0 0 0 1 0 0 7 0 1 }
Hold: boxf = 3.4028235e+38 3.4028235e+38 3.4028235e+38 -3.4028235e+38 -3.4028235e+38 -3.4028235e+38
Decks: list float = 2 { 0 3 }
Berths: vector 2 vec3f
Fares: map string int
Bridge: object
Route: user
Speed: double = 0.1
)");
    CHECK(ferry.domain == "ferry");
    CHECK(ferry.domainVersion == 3);
    CHECK(ferry.fields.at(4).versions.last == 2);
    CHECK(ferry.fields.back().versions.first == 2);
    CHECK(describedIn(folder, "ferry::Vessel").isAbstract);
    CHECK(describedIn(folder, "ferry::Raft").base == "osg::MatrixTransform");
    CHECK_HAS(fieldsOf(describedIn(folder, "ferry::Buoy")), R"(Marks: list string = 1 { "north cardinal" })");

    // OpenSceneGraph fills in the constructor's values, so our text must state all that differ from those.
    folder.outputOf(fillInRoute + " && ferry_app fleet fleet.osgb");
    const std::string text = folder.outputOf(
        "osgserial convert --classes ferry.classes fleet.osgb - --to osgt "
        "--set Skua/Draft=2.5 --set Skua/CullingActive=TRUE");
    CHECK_HAS(text, "Draft 2.5");
    CHECK_HAS(text, "CullingActive TRUE");

    folder.outputOf(describeFerry + "-outside && ferry_app describe ferry.classes-inside");
    CHECK(folder.read("ferry.classes-inside") == folder.read("ferry.classes-outside"));
}

TEST_CASE("describe names the user serializers, and describing again keeps what was filled in") {
    const Shipyard folder;
    const std::string warnings = folder.attempt(describeFerry).err;
    CHECK_HAS(warnings, "Route");
    CHECK_HAS(warnings, "layout");

    folder.outputOf(fillInRoute +
                    " && sed -i 's/domain ferry 3/domain ferry 5/; s/Speed double/Speed float/' ferry.classes"
                    " && printf 'class ferry::Tug\\n chain osg::Object osg::Node ferry::Tug\\n' >>ferry.classes");
    const Outcome again = folder.attempt(describeFerry);
    CHECK(again.status == 0);
    CHECK(again.err.empty());
    const ClassDescription ferry = describedIn(folder, "ferry::Ferry");
    CHECK_HAS(fieldsOf(ferry), "Route: " + routeLayout + "\nSpeed: double");
    CHECK(ferry.domainVersion == 5);
    CHECK(describedIn(folder, "ferry::Tug").fields.empty());
}

TEST_CASE("OpenSceneGraph's own wrappers are described as our tables have them") {
    std::vector<std::filesystem::path> plugins;
    for (const char* name :
         {"", "animation", "fx", "manipulator", "particle", "shadow", "sim", "terrain", "text", "volume"})
        plugins.emplace_back("osgdb_serializers_osg" + std::string(name) + ".so");

    Registry registry = makeStandardRegistry();
    std::vector<std::string> differences;
    int compared = 0;
    std::string warnings;
    const auto collect = [&](const Warning& warning) { warnings += warning.message + "\n"; };
    for (ClassDescription theirs : describeLibraries(Registry(), plugins, collect)) {
        const RegisteredClass* ours = standardRegistry().findClass(theirs.name);
        if (ours == nullptr) differences.push_back(theirs.name);
        if (ours == nullptr || theirs.isAbstract || !ours->wrapper->create) continue;

        // The same fields under another name, so that both kinds of object are in one registry.
        std::erase_if(theirs.fields, [](const FieldDescription& field) {
            return field.type == "user" || !field.versions.contains(defaultFileVersion);
        });
        const ClassDescription twin{
            .name = "twin::" + theirs.name, .chain = "twin::" + theirs.name, .fields = theirs.fields};
        INFO(toText({&twin, 1}));
        REQUIRE(addClasses(registry, {&twin, 1}).empty());
        const Ref<Object> described = registry.findClass(twin.name)->wrapper->create(),
                          builtIn = ours->wrapper->create();
        for (const FieldDescription& field : twin.fields) {
            ++compared;
            const auto own = std::ranges::find(ours->wrapper->fields, field.name, &Serializer::name);
            if (own == ours->wrapper->fields.end() ||
                getField(registry, *described, field.name) != getField(registry, *builtIn, field.name))
                differences.push_back(theirs.name + "/" + field.name);
        }
    }
    CHECK_HAS(warnings, "osgAnimation::ActionStripAnimation crashes");
    CHECK(compared > 500);
    // Our tables spell the same value of the first three in another way. The last is the time at which it was made.
    CHECK(differences == std::vector<std::string>{"osg::Camera/ImplicitBufferAttachmentRenderMask",
                                                  "osg::Camera/ImplicitBufferAttachmentResolveMask",
                                                  "osg::TransferFunction1D/ColorMap",
                                                  "osgSim::SequenceGroup/BaseTime"});
}

TEST_CASE("describe refuses what it cannot use, and replaces no other kind of file") {
    const Shipyard folder;
    const auto failureOf = [&](const std::string& arguments) {
        const Outcome outcome = folder.attempt("osgserial describe " + arguments);
        CHECK(outcome.status == 2);
        return outcome.err;
    };
    const std::string key = folder.read("a.key");
    CHECK_HAS(failureOf("gone.so -o ferry.classes"), "gone.so: cannot load");
    CHECK_HAS(failureOf("\"$FERRY/ferry_app\" -o ferry.classes"), "Adapter::describeClasses");
    CHECK_HAS(failureOf("\"$OSG_LIBRARY_PATH/libzero_runs.so\" -o ferry.classes"), "register no wrapper");
    CHECK_HAS(failureOf("\"$FERRY/libferry.so\" -o a.key"), "a.key");
    CHECK(folder.read("a.key") == key);
    CHECK(folder.files() == std::vector<std::string>{"a.key", "b.key"});
}

}  // namespace osgserial::test
