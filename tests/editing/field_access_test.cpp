#include <osgserial/core/fields.h>
#include <osgserial/editing/field_access.h>
#include <osgserial/scene/switch.h>
#include <osgserial/scene/text.h>
#include <osgserial/scene/transform.h>
#include <osgserial/scene/uniform.h>

#include "editing/support.h"
#include "wrappers/random_graph.h"

namespace osgserial::test {
namespace {

std::string afterSetting(Object& object, const std::string& field, const std::string& value) {
    setField(standardRegistry(), object, field, value);
    return getField(standardRegistry(), object, field.substr(0, field.find('[')));
}

std::string mistakeIn(Object& object, const std::string& field, const std::string& value) {
    return errorOf([&] { setField(standardRegistry(), object, field, value); }).what();
}

struct Logbook : Node {
    std::vector<std::string> entries;
};

constexpr auto appendingEntry = [](auto& io, auto& entries) {
    if constexpr (std::remove_cvref_t<decltype(io)>::isReading) {
        io.items(entries.emplace_back());
    } else {
        for (const std::string& entry : entries) io.items(entry);
    }
};

OSGSERIAL_WRAPPER(logbookWrapper, Logbook, "test::Logbook", "osg::Object osg::Node test::Logbook",
    OSGSERIAL_USER(Entries, entries, appendingEntry));

}  // namespace

TEST_CASE("every field of every class can be set to what it gives, which changes nothing") {
    const int version = GENERATE(100, 161);
    const Registry& registry = standardRegistry();
    const Document scene = randomGraph(1, version);
    std::size_t count = 0;
    for (const Ref<Object>& object : objectsIn<Object>(scene.root)) {
        for (const Associate& link : registry.findClass(*object)->chain) {
            for (const Serializer& field : link.wrapper->fields) {
                if (!link.versions.contains(version) || !field.versions.contains(version)) continue;
                INFO(std::string(link.wrapper->name) + "/" + std::string(field.name));
                const std::string value = getField(registry, *object, field.name, scene);
                if (field.name == "Text") continue;  // Random bytes may be UTF-8, which is decoded.
                CHECK_NOTHROW(setField(registry, *object, field.name, value, scene));
                ++count;
            }
        }
    }
    CHECK(count > 3000);
    CHECK(differences(scene, randomGraph(1, version)) == "");
}

TEST_CASE("a field takes its value as text and diff spell it") {
    const auto lod = make<PagedLOD>();
    CHECK(afterSetting(*lod, "NodeMask", "16") == "0x10");
    CHECK(lod->nodeMask == 16);
    CHECK(afterSetting(*lod, "RangeMode", "PIXEL_SIZE_ON_SCREEN") == "PIXEL_SIZE_ON_SCREEN");
    CHECK(afterSetting(*lod, "RangeList", "2 {\n 0 10\n 10 20\n}") == "2 { 0 10 10 20 }");
    CHECK(afterSetting(*lod, "RangeList[1]", "10 0.5e3") == "2 { 0 10 10 500 }");
    CHECK(lod->ranges[1].maximum == 500);
    CHECK(getField(standardRegistry(), *lod, "RangeList[0]") == "0 10");
    CHECK(afterSetting(*lod, "DatabasePath", "my tiles") == "TRUE \"my tiles\"");

    lod->stateSet = make<StateSet>();
    CHECK(getField(standardRegistry(), *lod, "StateSet") == "osg::StateSet#0");
    CHECK(afterSetting(*lod, "StateSet", "NULL") == "NULL");
    CHECK(!lod->stateSet);

    const auto transform = make<MatrixTransform>();
    afterSetting(*transform, "Matrix", "2 0 0 0 0 2 0 0 0 0 2 0 0 0 0 1");
    CHECK(afterSetting(*transform, "Matrix[3]", "5 6 7 1") == "{ 2 0 0 0 0 2 0 0 0 0 2 0 5 6 7 1 }");
}

TEST_CASE("a uniform takes its numbers alone, and a copy that shared them keeps its own") {
    const Document scene = parseBody(R"(osg::Uniform {
  UniqueID 1 Type FLOAT_VEC3 NumElements 1 Elements TRUE ArrayID 4 FloatArray 3 { 0 0 0 }
})");
    const auto copy = make<Uniform>(*as<Uniform>(scene.root));
    CHECK(afterSetting(*scene.root, "Elements", "1 0.5 0") == "TRUE ArrayID 4 FloatArray 3 { 1 0.5 0 }");
    CHECK(afterSetting(*scene.root, "Elements[2]", "7") == "TRUE ArrayID 4 FloatArray 3 { 1 0.5 7 }");
    CHECK(contains(mistakeIn(*scene.root, "Elements", "1 2"), "it is now TRUE ArrayID 4 FloatArray 3 { 1 0.5 7 }"));
    CHECK(getField(standardRegistry(), *copy, "Elements") == "TRUE ArrayID 4 FloatArray 3 { 0 0 0 }");
}

TEST_CASE("a string may be bare, and is then taken as it is") {
    const auto label = make<text::Text>();
    for (const std::string name : {"", "NULL", " two  words ", R"(C:\new "folder")"}) {
        afterSetting(*label, "Name", name);
        CHECK(label->name == name);
    }
    afterSetting(*label, "Name", R"("a \"b\" \\")");
    CHECK(label->name == R"(a "b" \)");
    afterSetting(*label, "Font", "my fonts/a.ttf");
    CHECK(label->fontFileName == "my fonts/a.ttf");
    afterSetting(*label, "Text", "Größe 5 €");
    CHECK(codePointsOf(*label) == U"Größe 5 €");
    afterSetting(*label, "Text", "Pier 3");
    CHECK(codePointsOf(*label) == U"Pier 3");
}

TEST_CASE("a mistake in a field or its value is named, and leaves the object as it was") {
    const auto choice = make<Switch>();
    choice->values = {true, false};
    CHECK(contains(mistakeIn(*choice, "Valuelist", "0"), "did you mean \"ValueList\"?"));
    CHECK(contains(mistakeIn(*choice, "DataVariance", "STATIK"), "did you mean STATIC?"));
    CHECK(contains(mistakeIn(*choice, "ValueList", "3 { FALSE TRUE }"), "it is now 2 { TRUE FALSE }"));
    CHECK(contains(mistakeIn(*choice, "ValueList[2]", "TRUE"), "there are 2 entries"));
    CHECK(contains(mistakeIn(*choice, "NodeMask", "1 2"), "complete before \"2\""));
    CHECK(contains(mistakeIn(*choice, "InitialBound", "{ Center 1 2"), "ends too soon"));
    CHECK(contains(mistakeIn(*choice, "StateSet", "osg::StateSet { }"), "cannot make an object"));
    CHECK(contains(mistakeIn(*make<Sequence>(), "Begin", "3000000000"), "too large"));
    CHECK(contains(mistakeIn(*make<Sequence>(), "Speed", "1e60"), "too large"));
    const auto same = make<Switch>();
    same->values = {true, false};
    CHECK(differences(documentOf(choice), documentOf(same)).empty());
}

TEST_CASE("a field whose layout adds to its value is refused") {
    Registry registry = makeStandardRegistry();
    registry.add(logbookWrapper);
    const auto book = make<Logbook>();
    book->entries = {"fog"};
    CHECK(contains(errorOf([&] { setField(registry, *book, "Entries", "rain"); }).what(), "adds to the value"));
    CHECK(book->entries == std::vector<std::string>{"fog"});
}

}  // namespace osgserial::test
