#include "legacy/legacy_support.h"

namespace osgserial::test {
namespace {

struct LegacyDamage {
    std::string file;
    std::uint64_t line;
    std::string message;
};

TEST_CASE("damage to a legacy file is an error with its line") {
    const LegacyDamage damage = GENERATE(values<LegacyDamage>({
        {"Geometry {\nVertexArray 1 {\n1 2x 3 } }", 3, "Geometry: expected a number, found \"2x\""},
        {"Geometry {\nVertexArray 1 {\n1 2\n} }", 4, "ends within an element"},
        {"Geometry { Primitives 1 {\nDrawElementsUByte POINTS 1 { 256 } } }", 2, "found \"256\""},
        {"Light {\nposition 1 2,5 3 1\n}", 2, "position: expected a number, found \"2,5\""},
        {"MatrixTransform {\nMatrix { 1 0 0 0 } }", 2, "16 numbers"},
        {"Group { num_children 2\nGeode {\n}\n", 3, "the block from line 1"},
        {"Group {\nStateSet {\n}\n", 3, "the block from line 1"},
        {"Group {\nGroup {\nGeode { }\n", 3, "the block from line 2"},
        {"Group {\nname \"pier\n}\n", 2, "within the string"},
        {"Group {\nGroup {\nUse Geode_1 } }", 3, "\"Geode_1\" is used here, but not defined before"},
        {"Group {\n\1\2\3\n}", 2, "damaged"},
    }));
    const Error error = errorOf([&] { parse(damage.file); });
    CAPTURE(error.what());
    CHECK(error.diagnostic().position.value == damage.line);
    CHECK(contains(error.what(), damage.message));
}

TEST_CASE("a legacy file that lacks only its last brace is read with a warning") {
    const std::string file = GENERATE("Group {\nNode { }\nGeode { }\n", "Group { num_children 2\nNode { }\nGeode { }");
    Warnings warnings;
    CHECK(as<Group>(parse(file, {.onWarning = warnings.collector()}).root)->children.size() == 2);
    CHECK(warnings.mention("3: Group: the file ends without its last brace"));
    CHECK(errorOf([&] { parse(file, {.strict = true}); }).code() == ErrorCode::Truncated);
}

TEST_CASE("a legacy file that is cut anywhere is an error or has a warning where a child of the root ends") {
    const std::string file = legacySample(EACH_LEGACY_SAMPLE);
    for (std::size_t size = 0; size < file.rfind('}'); size += 3) {
        CAPTURE(size);
        const std::string cut = file.substr(0, size);
        Warnings warnings;
        try {
            parse(cut, {.onWarning = warnings.collector()});
        } catch (const Error& error) {
            CHECK(error.code() != ErrorCode::OutOfMemory);
            continue;
        }
        CHECK(warnings.mention("may have been cut"));
        CHECK(std::ranges::count(cut, '{') == std::ranges::count(cut, '}') + 1);
    }
}

TEST_CASE("a legacy file with any word changed is refused with a line or can be written again") {
    const std::string file = legacySample(EACH_LEGACY_SAMPLE);
    constexpr const char* replacements[] = {"}", "{", "-1", "Use", "\""};
    std::size_t turn = 0;
    for (std::size_t start = file.find('\n'); start != std::string::npos; start = file.find(' ', start + 1)) {
        const std::size_t end = file.find_first_of(" \n", start + 1);
        if (end == start + 1) continue;
        const std::string changed = std::string(file).replace(start + 1, end - start - 1, replacements[turn++ % 5]);
        CAPTURE(start);
        Document document;
        try {
            document = parse(changed);
        } catch (const Error& error) {
            CHECK(error.diagnostic().position.unit == Position::Unit::Line);
            continue;
        }
        CHECK_NOTHROW(parse(save(document, "osg")));
    }
}

TEST_CASE("the depth of a legacy file has a limit") {
    std::string file;
    for (int level = 0; level < 30; ++level) file = "Group {\n" + file + "}";
    const Error error = errorOf([&] { parse(file, {.limits = {.maxDepth = 20}}); });
    CHECK(error.code() == ErrorCode::LimitExceeded);
    CHECK(error.diagnostic().position.value == 21);
    CHECK(errorOf([&] { save(parse(file), "osg", {.limits = {.maxDepth = 20}}); }).code() == ErrorCode::LimitExceeded);
}

TEST_CASE("the numbers in a small legacy file cannot ask for much memory") {
    const std::string file = GENERATE(
        "StateSet { textureUnit 4000000000 { GL_TEXTURE_2D ON } }", "Switch { value 4000000000 }",
        "Geometry { TexCoordArray 4000000000 FloatArray 0 { } }", "osgSim::MultiSwitch { ValueList 4000000000 { } }");
    CHECK(errorOf([&] { parse(file); }).code() == ErrorCode::LimitExceeded);
    CHECK(elementsIn<Vec3f>(as<Geometry>(parse("Geometry { VertexArray 4000000000 { 1 2 3 } }").root)->vertexArray)
              .size() == 1);
}

TEST_CASE("comments and whatever else a legacy file's scene lacks are an omission") {
    const std::string statement = GENERATE("# by hand", "my::Thing { UniqueID a } Use a", "colour 1",
                                           "Geode { num_geosets 2 }", "Geometry { VertexArray 1 { 1 2 3 // top\n} }");
    const std::optional<Diagnostic> omission = parse("Group {\n" + statement + "\n}").omission;
    REQUIRE(omission);
    CHECK(omission->position.value == 2);
    CHECK(omission->message.ends_with(" would be left out"));
    CHECK_FALSE(parse("Group {\nname \"pier\"\n}").omission);
}

TEST_CASE("a misspelt class in a legacy file gets its line and the nearest name") {
    Warnings warnings;
    parse("Group {\nSwich { }\n}", {.onWarning = warnings.collector()});
    CHECK(warnings.mention("line 2: Group: the unknown class \"Swich\" (did you mean Switch?)"));
}

TEST_CASE("a legacy file cannot make a cycle") {
    CHECK(as<Group>(parse("Group { UniqueID me Use me }").root)->children.empty());
    const auto node =
        as<Node>(parse("Node { UpdateCallbacks { NodeCallback { UniqueID a } NodeCallback { Use a } } }").root);
    CHECK(node->updateCallback->nestedCallback == nullptr);
}

}  // namespace
}  // namespace osgserial::test
