// A long list of objects is split among threads. Whatever it holds, the outcome is that of one thread.

#include <osgserial/core/dismantle.h>
#include <osgserial/core/fields.h>
#include <osgserial/scene/geometry.h>
#include <osgserial/scene/state_set.h>

#include <set>
#include <thread>

#include "support/scenes.h"

namespace osgserial::test {
namespace {

constexpr std::size_t partCount = 1200;

/// Its name makes it 6 kB in any encoding, so that few parts make a list of many pieces.
Ref<Geometry> bulkyPart(std::size_t number) {
    auto part = make<Geometry>();
    part->name = "part " + std::to_string(number) + std::string(6000, '.');
    part->vertexArray = make<Vec3Array>(std::vector<Vec3f>{{static_cast<float>(number), 0.5F, -1}});
    return part;
}

Ref<Group> longList() {
    auto list = make<Group>();
    for (std::size_t i = 0; i < partCount; ++i) list->children.push_back(bulkyPart(i));
    return list;
}

std::string splittableFormat() { return GENERATE(std::string("osgb"), std::string("osgt")); }

struct Reading {
    Document document;
    std::vector<std::uint32_t> idsSeen;
    Warnings warnings;
};

Reading readOn(unsigned threads, std::string_view file) {
    Reading reading;
    const auto caller = std::this_thread::get_id();
    const auto note = [&](const Ref<Object>& object) {
        reading.idsSeen.push_back(std::this_thread::get_id() == caller ? *object->provenance.id : 0);
        return !as<Array>(object);
    };
    reading.document = parse(file, {.onObject = note, .threads = threads, .onWarning = reading.warnings.collector()});
    return reading;
}

/// Returns the list as three threads read it.
Ref<Group> checkSameOnThreads(const std::string& file, const std::string& format) {
    const Reading alone = readOn(1, file);
    const Reading shared = readOn(3, file);
    CHECK((shared.idsSeen == alone.idsSeen));
    CHECK(shared.warnings.lines == alone.warnings.lines);
    const std::string expected = save(alone.document, format, {.threads = 1});
    CHECK((save(shared.document, format, {.threads = 1}) == expected));
    CHECK((save(alone.document, format, {.threads = 3}) == expected));
    dismantle(standardRegistry(), alone.document.root);
    return as<Group>(shared.document.root);
}

TEST_CASE("objects that are shared across a long list stay shared") {
    const std::string format = splittableFormat();
    const std::size_t firstUser = GENERATE(std::size_t{0}, std::size_t{400});
    const Ref<Group> list = longList();
    const auto state = make<StateSet>();
    for (std::size_t i = firstUser; i < partCount; i += 7) list->children[i]->stateSet = state;
    list->children[900] = list->children[3];
    list->children[1000] = nullptr;
    list->children[1100] = list;

    const std::string file = save(documentOf(list), format);
    const Ref<Group> read = checkSameOnThreads(file, format);
    CHECK((save(documentOf(read), format) == file));
    CHECK(read->children[firstUser + 630]->stateSet == read->children[firstUser]->stateSet);
    CHECK(read->children[900] == read->children[3]);
    CHECK(read->children[1100] == read);
    list->children.clear();
    read->children.clear();
}

TEST_CASE("a long list that was changed after reading is written alike on any number of threads") {
    const std::string format = splittableFormat();
    const Document document = roundTrip(documentOf(longList()), format);
    std::vector<Ref<Node>>& parts = as<Group>(document.root)->children;
    switch (GENERATE(0, 1, 2, 3)) {
        case 0: std::swap(parts[300], parts[1100]); break;
        case 1: parts[500] = bulkyPart(0); break;
        case 2: parts[700] = make<Geometry>(*as<Geometry>(parts[20])); break;  // With the ID of its original.
        default: parts[400] = parts[1150];
    }
    CHECK((save(document, format, {.threads = 3}) == save(document, format, {.threads = 1})));
}

TEST_CASE("what is irregular in a long list is treated alike on any number of threads") {
    std::string file = save(documentOf(longList()), "osgt");
    const std::size_t part = file.find("osg::Geometry", file.size() / 2);
    const std::size_t name = file.find("Name \"", part);
    switch (GENERATE(0, 1, 2, 3)) {
        case 0: file.replace(part, 3, "odd"); break;
        case 1: file.insert(name, "Surprise 1\n"); break;
        case 2: file.insert(name + 6, "\\q"); break;
        // Where a piece starts is guessed from the indentation.
        default:
            for (std::size_t at = name; at < file.size() - 20'000; at = file.find("Name \"", at + 6000))
                file.replace(at + 5000, 22, "\n    osg::Geometry { }");
    }
    CHECK(checkSameOnThreads(file, "osgt")->children.size() == partCount);
}

TEST_CASE("damage in a long list gives the same error on any number of threads") {
    const std::string format = splittableFormat();
    std::string file = save(documentOf(longList()), format);
    if (GENERATE(true, false)) {
        file.replace(file.find("osg::Vec3Array", file.size() / 2), 5, "?????");
    } else if (format == "osgt") {
        file.replace(file.find("1200"), 4, "1100");
    } else {
        ++file[file.find("\xB0\x04")];
    }
    const std::string alone = errorOf([&] { parse(file, {.threads = 1}); }).what();
    CHECK(errorOf([&] { parse(file, {.threads = 3}); }).what() == alone);
}

/// Notes where its code runs.
struct ThreadWitness : Node {
    static inline std::set<std::thread::id> threads;
    std::int32_t value() const { return threads.insert(std::this_thread::get_id()).second ? 1 : 2; }
    void setValue(std::int32_t /*value*/) { value(); }
};

OSGSERIAL_WRAPPER(threadWitnessWrapper, ThreadWitness, "test::Witness", "osg::Object osg::Node test::Witness",
                  OSGSERIAL_INT(Value, value, setValue).always());

TEST_CASE("the code of a custom class runs only on the calling thread") {
    Registry registry = makeStandardRegistry();
    registry.add(threadWitnessWrapper);
    const Ref<Group> list = longList();
    for (std::size_t i = 100; i < partCount; i += 100) list->children[i] = make<ThreadWitness>();
    const Document document = readDocument(registry, writeToMemory(registry, list), {.threads = 3});
    writeToMemory(registry, document, {.threads = 3});
    CHECK(ThreadWitness::threads == std::set{std::this_thread::get_id()});
}

}  // namespace
}  // namespace osgserial::test
