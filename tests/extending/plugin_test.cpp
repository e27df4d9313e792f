#include <osgserial/core/files.h>
#include <osgserial/core/plugin.h>
#include <osgserial/core/text.h>

#include <stdexcept>

#include "libraries.h"
#include "support/scenes.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

using Steps = std::vector<std::string>;

/// Installs its own name as an extension, and notes each step with whether the registry had that extension then.
class Witness : public Plugin {
public:
    Witness(std::string name, Steps& steps, std::string failingStep = {})
        : name_(std::move(name)), steps_(steps), failingStep_(std::move(failingStep)) {}

    std::string_view name() const override { return name_; }
    void install(Registry& registry) override {
        registry_ = &registry;
        registry.addExtension(name_, "osgb");
        noteOrFail("install");
    }
    void initialise(const Registry& /*registry*/) override { noteOrFail("initialise"); }
    void shutDown() noexcept override { note("shutDown"); }
    void uninstall() noexcept override { note("uninstall"); }

private:
    void note(const std::string& step) {
        steps_.push_back(name_ + " " + step + (registry_->findFormat(name_) != nullptr ? "" : " (gone)"));
    }
    void noteOrFail(const std::string& step) {
        note(step);
        if (step == failingStep_) throw std::runtime_error("out of luck");
    }

    std::string name_;
    Steps& steps_;
    std::string failingStep_;
    const Registry* registry_ = nullptr;
};

std::string pathOf(const std::string& libraryName) { return shellWord(library(libraryName).string()); }

void requireRefusal(const Outcome& outcome, const std::string& file, const std::string& reason) {
    INFO(outcome.err);
    CHECK(outcome.status == 2);
    CHECK(outcome.out.empty());
    CHECK(contains(outcome.err, file + ": "));
    CHECK(contains(outcome.err, reason));
    CHECK(split(outcome.err, "\n").size() == 1);
}

}  // namespace

TEST_CASE("plugins are all shut down before any is uninstalled and the latest goes first") {
    Steps steps;
    {
        PluginHost host(makeStandardRegistry());
        host.add(std::make_unique<Witness>("a", steps));
        host.add(std::make_unique<Witness>("b", steps));
        CHECK(host.plugins().size() == 2);
    }
    CHECK(steps == Steps{"a install", "a initialise", "b install", "b initialise", "b shutDown", "a shutDown",
                         "b uninstall (gone)", "a uninstall (gone)"});
}

TEST_CASE("plugins loaded together are all installed before any is initialised") {
    const TemporaryFolder folder;
    const std::string command = "FAULT=needs-harbor osgserial formats --plugin " + pathOf("faulty_plugin");
    requireRefusal(run(folder, command), "libfaulty_plugin.so", "cannot initialise the plugin \"faulty\": no harbor");
    CHECK(run(folder, command + " --plugin " + pathOf("harbor")).status == 0);
}

TEST_CASE("a plugin that fails is taken out and the others stay") {
    const std::string failingStep = GENERATE("install", "initialise");
    Steps steps;
    PluginHost host(makeStandardRegistry());
    host.add(std::make_unique<Witness>("a", steps));
    steps.clear();

    const Error error = errorOf([&] { host.add(std::make_unique<Witness>("b", steps, failingStep)); });
    CHECK(error.what() == "cannot " + failingStep + " the plugin \"b\": out of luck");
    CHECK(steps ==
          (failingStep == "install" ? Steps{"b install"} : Steps{"b install", "b initialise", "b uninstall (gone)"}));
    CHECK(host.plugins().size() == 1);
    CHECK(host.registry().findFormat("a") != nullptr);
    CHECK(host.registry().findFormat("b") == nullptr);
}

TEST_CASE("if one of several libraries fails none is loaded") {
    const TemporaryFolder folder;
    std::filesystem::copy_file(library("zero_runs"), folder / "same-compressor.so");
    const std::filesystem::path bad = folder / GENERATE("missing.so", "same-compressor.so");

    PluginHost host(makeStandardRegistry());
    CHECK(errorOf([&] {
              host.load({library("harbor"), library("zero_runs"), bad});
          })
              .diagnostic()
              .file == bad.string());
    CHECK(host.plugins().empty());
    CHECK(host.registry().findClass("harbor::Buoy") == nullptr);
    CHECK(host.registry().findCompressor("zero-runs") == nullptr);
    CHECK(host.registry().domains() == standardRegistry().domains());
}

TEST_CASE("a library is loaded once however often it is named and again after unloading") {
    const TemporaryFolder folder;
    std::filesystem::create_symlink(library("harbor"), folder / "link.so");
    PluginHost host(makeStandardRegistry());
    host.load({library("harbor"), folder / "link.so"});
    host.load({library("harbor")});
    REQUIRE(host.plugins().size() == 1);
    CHECK(host.plugins()[0]->name() == "harbor");

    host.unloadAll();
    CHECK(host.registry().findClass("harbor::Beacon") == nullptr);
    host.load({library("harbor")});
    CHECK(host.registry().findClass("harbor::Beacon") != nullptr);
}

TEST_CASE("objects that a plugin made outlive its host") {
    Ref<Node> beacon;
    {
        PluginHost host(makeStandardRegistry());
        host.load({library("harbor")});
        beacon = readNode(host.registry(), asBytes(textFile("harbor::Beacon { UniqueID 1 Name \"pier\" }")));
    }
    const Node& node = *beacon;
    CHECK(contains(typeid(node).name(), "Beacon"));
    CHECK(node.name == "pier");
}

TEST_CASE("the command loads plugins from its option and from the environment") {
    const TemporaryFolder folder;
    folder.write("plugins/notes.txt", "not a library");
    std::filesystem::copy_file(library("zero_runs"), folder / "plugins/zero.so");
    folder.write("in.osgt", textFile("osg::Group { UniqueID 1 }"));
    const std::string convert = " convert in.osgt out.osgb --compress zero-runs";

    CHECK(run(folder, "osgserial" + convert).status == 2);
    const std::string command = GENERATE_COPY(
        "osgserial" + convert + " --plugin plugins/zero.so", "osgserial --plugin plugins/zero.so" + convert,
        "OSGSERIAL_PLUGIN_PATH=plugins osgserial" + convert,
        "OSGSERIAL_PLUGIN_PATH=:" + pathOf("harbor") + ":plugins/zero.so: osgserial" + convert,
        "OSGSERIAL_PLUGIN_PATH=plugins osgserial" + convert + " --plugin plugins/zero.so");
    INFO(command);
    REQUIRE(run(folder, command).status == 0);
    CHECK(contains(folder.read("out.osgb"), "zero-runs"));
}

TEST_CASE("a file that is no plugin is refused with the reason") {
    const TemporaryFolder folder;
    folder.write("text.so", std::string(200, 'x'));
    folder.write("folder.so/inside", "");
    folder.write("cut.so", asText(readFile(library("harbor"))).substr(0, 5000));
    const auto load = [&](const std::string& file) { return run(folder, "osgserial formats --plugin " + file); };

    requireRefusal(load("missing.so"), "missing.so", "cannot open this plugin: No such file");
    requireRefusal(load("text.so"), "text.so", "not a plugin that osgserial");
    requireRefusal(load("folder.so"), "folder.so", "this is no file");
    requireRefusal(load("cut.so"), "cut.so", "cut short");
    requireRefusal(load(pathOf("osgserial")), "libosgserial.so", "needs OSGSERIAL_PLUGIN(YourPlugin)");
    requireRefusal(run(folder, "OSGSERIAL_PLUGIN_PATH=nowhere osgserial formats"), "nowhere", "cannot open");
}

TEST_CASE("a plugin that does not fit or does not start is refused with the reason") {
    const TemporaryFolder folder;
    const auto check = [&](const std::string& fault, const std::string& reason) {
        requireRefusal(run(folder, "FAULT=" + fault + " osgserial formats --plugin " + pathOf("faulty_plugin")),
                       "libfaulty_plugin.so", reason);
    };
    check("interface", "built for interface " + std::to_string(pluginInterfaceVersion + 1));
    check("library", "another C++ standard library");
    check("create", "cannot create the plugin: no licence");
    check("install", "cannot install the plugin \"faulty\": the extension \"osgt\" already stands for osgt");
    check("throw", "no std::exception");
}

TEST_CASE("an extension of an application can stand for each encoding") {
    const std::string format = EACH_ENCODING;
    const TemporaryFolder folder;
    const Document document = parseBody("osg::Group { UniqueID 1 Name \"pier\" }");

    Registry registry = makeStandardRegistry();
    registry.addExtension(".Vsim", format);
    writeDocument(registry, document, folder / "call.VSIM");
    CHECK(folder.read("call.VSIM") == save(document, format));

    REQUIRE(run(folder, "osgserial convert call.VSIM command.nar --extension nar=" + format).status == 0);
    CHECK(folder.read("command.nar") == save(document, format));
}

}  // namespace osgserial::test
