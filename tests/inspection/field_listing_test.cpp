#include <osgserial/core/field_listing.h>
#include <osgserial/core/fields.h>
#include <osgserial/core/object_walk.h>

#include <algorithm>

#include "sample_scenes.h"
#include "support/scenes.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

struct ListedBuoy : Node {
    float draught = 1;
};

OSGSERIAL_WRAPPER(listedBuoyWrapper, ListedBuoy, "harbor::Buoy", "osg::Object osg::Node harbor::Buoy",
    OSGSERIAL_FLOAT(Draught, draught));

ListedField listedField(const Ref<Object>& object, std::string_view name,
                        const Registry& registry = standardRegistry()) {
    const std::vector<ListedField> fields = listFields(registry, documentOf(object), object);
    const auto found = std::ranges::find(fields, name, &ListedField::name);
    REQUIRE(found != fields.end());
    return *found;
}

}  // namespace

TEST_CASE("a listing spells values and lists and arrays and gives the objects that they refer to") {
    const Ref<Geometry> mesh = triangleMesh();
    const auto transform = placed(Matrix::translation({512345.25, 0.1, 3}), mesh);
    transform->nodeMask = 0x1F;
    CHECK(listedField(transform, "NodeMask").summary.text == "0x1f");
    CHECK_FALSE(listedField(transform, "NodeMask").isDefault);
    CHECK(listedField(transform, "CullingActive").summary.text == "TRUE");
    CHECK(listedField(transform, "CullingActive").isDefault);
    CHECK(listedField(transform, "Matrix").line(3).text == "512345.25 0.1 3 1");
    CHECK(listedField(transform, "Children").summary.text == "1 entry");
    CHECK(listedField(transform, "Children").line(0).object == mesh);
    CHECK(listedField(mesh, "VertexArray").summary.object == mesh->vertexArray);

    const ListedField vertices = listedField(mesh->vertexArray, "vector");
    CHECK(vertices.lineCount == 3);
    CHECK(vertices.line(2).position == "[2]");
    CHECK(vertices.line(2).text == "0 2 0");
}

TEST_CASE("a listing has the fields of a custom class or without its wrapper the text of its file") {
    Registry registry = makeStandardRegistry();
    registry.add(listedBuoyWrapper);
    const auto buoy = make<ListedBuoy>();
    buoy->draught = 2.5F;
    CHECK(listedField(buoy, "Draught", registry).summary.text == "2.5");

    const ListedField content =
        listedField(parseBody("harbor::Buoy {\n UniqueID 1\n Draught 2.5\n}").root, "(unknown content)");
    std::string text = content.summary.text;
    for (std::size_t line = 0; line < content.lineCount; ++line) text += content.line(line).text;
    CHECK(contains(text, "Draught 2.5"));
}

TEST_CASE("the listings lead from the root of each scene in the zoo to every object in it", "[corpus]") {
    for (const std::filesystem::path& path : corpusScenes("zoo")) {
        const Document document = readDocument(path);
        std::set<Ref<Object>> unreached;
        forEachObject(standardRegistry(), document.root, [&](const Ref<Object>& object) { unreached.insert(object); });
        for (std::vector waiting{document.root}; !waiting.empty();) {
            const Ref<Object> object = waiting.back();
            waiting.pop_back();
            if (unreached.erase(object) == 0) continue;
            for (const ListedField& field : listFields(standardRegistry(), document, object)) {
                waiting.push_back(field.summary.object);
                for (std::size_t line = 0; line < field.lineCount; ++line) waiting.push_back(field.line(line).object);
            }
        }
        INFO(path.string());
        CHECK(unreached.empty());
    }
}

}  // namespace osgserial::test
