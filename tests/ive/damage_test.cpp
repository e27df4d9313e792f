#include "ive/ive_file.h"

namespace osgserial::test {
namespace {

struct IveDamage {
    std::string root;
    std::string message;
};

TEST_CASE("damage to an ive file is an error with its byte and its record") {
    const IveDamage damage = GENERATE(values<IveDamage>({
        {"@ #99", "byte 16: no record has the tag 0x99"},
        {"@ #3 #4", "byte 20: osg::Group: expected the record of osg::Node, found the tag 0x4 of osg::MatrixTransform"},
        {"@ #3 +Node ( @ +Mesh )", "byte 60: osg::Group: the tag 0x1001 of osg::Geometry does not belong here"},
        {"@ #1000002", "byte 16: the tag 0x1000002 of osgFX::Effect does not belong here"},
        {"0 #3 +Node ( 0 )", "byte 56: osg::Group: the object with ID 0 would contain itself"},
        {"@ #3 +Node #FFFFFFFF", "byte 52: osg::Group: the file is cut or damaged: 4294967295 bytes should follow"},
        {"@ #6 +Node ( @ #1001 +Drawable 0 1b 7b #7FFFFFFF f3 )", "osg::Geometry: the file is cut or damaged"},
        {"@ #6 +Node ( @ #1001 +Drawable 0 1b 19b 0 )", "array type 19 does not exist"},
        {"@ #6 +Node ( @ #1001 +Drawable 0 1b 18b 0 )", "64-bit array"},
        {"@ #6 +Node ( @ #1001 +Drawable 0 0b 0b 1b 5b )", "binding 5 does not exist"},
        {"@ #6 +Node ( @ #1001 +Drawable ( +Ellipsoid ) )", "the tag 0x24 of osg::EllipsoidModel does not belong here"},
        {"@ #28 +Transform f4 0 1b @ #12D +Object 1f", "osg::Camera: this field cannot hold an object of that class"},
        {iveNodeWith("", "@ #122 +Texture 7 4b"), "osg::Texture2D: an image cannot be stored in way 4"},
        {iveNodeWith("@ #1135 +Object 4 f1 0"), "a pattern has 128 bytes, not 4"},
    }));
    const Error error = errorOf([&] { parse(iveFile(damage.root)); });
    INFO(error.what());
    CHECK(contains(error.what(), damage.message));
}

TEST_CASE("an ive file of a version that never existed is refused") {
    const Error error = errorOf([] { parse(iveFile("@ +Node", {GENERATE(1, 46)})); });
    CHECK(error.code() == ErrorCode::Unsupported);
    CHECK(contains(error.what(), "byte 4: .ive has the versions 2 to 45"));
}

TEST_CASE("an ive file that is cut anywhere is an error with a place") {
    const auto isLocated = [](const std::string& cut) {
        try {
            parse(cut);
        } catch (const Error& error) {
            return error.diagnostic().position.unit == Position::Unit::Byte &&
                   error.diagnostic().position.value <= cut.size();
        }
        return false;
    };
    std::vector<std::string> files{iveFile("@ +Geode", {.isCompressed = true})};
    for (const IveSample& sample : iveSamples()) files.push_back(iveFile(sample.root));
    for (const std::string& file : files) {
        std::size_t size = 4;
        while (size < file.size() && isLocated(file.substr(0, size))) ++size;
        CHECK(size == file.size());
    }
}

TEST_CASE("an ive file with any byte changed is refused with a place or gives a readable osgb") {
    constexpr char changes[] = {1, 0x10, '\x80', '\xFF'};
    for (const IveSample& sample : iveSamples()) {
        std::string file = iveFile(sample.root);
        std::vector<std::string> faults;
        for (std::size_t offset = 4; offset < file.size(); ++offset) {
            const char change = changes[(offset + offset / 4) % 4];
            file[offset] ^= change;
            bool isRead = false;
            try {
                const Document document = parse(file);
                isRead = true;
                roundTrip(document, "osgb", {.allowLoss = true});
            } catch (const Error& error) {
                if (isRead || error.diagnostic().position.unit == Position::Unit::None)
                    faults.push_back(sample.name + " at " + std::to_string(offset) + ": " + error.what());
            }
            file[offset] ^= change;
        }
        CHECK(faults == std::vector<std::string>());
    }
}

TEST_CASE("an ive file obeys the limits") {
    const auto passes = [](const std::string& file, const Limits& limits, std::string_view limit) {
        const Error error = errorOf([&] { parse(file, {.limits = limits}); });
        return error.code() == ErrorCode::LimitExceeded && contains(error.what(), limit);
    };
    std::string nested = "@ +Node";
    for (int level = 1; level < 30; ++level) nested = "@ #3 +Node ( " + nested + " )";
    CHECK(passes(iveFile(nested), {.maxDepth = 29}, "\"depth\""));
    CHECK_NOTHROW(parse(iveFile(nested), {.limits = {.maxDepth = 30}}));
    CHECK(passes(iveFile(nested, {.isCompressed = true}), {.maxInflatedBytes = 100}, "\"inflated\""));

    // Neither a flat terrain nor the settings of a switch without children take room in the file.
    CHECK(passes(iveFile("@ #200001 +Group 0 0 0 0 -1 @ #200005 +Layer 1b +Grid #7FFFFFFF 1b 0f 0 0b"), {},
                 "\"inflated\""));
    CHECK(passes(iveFile("@ #100008 +Group 0b 0 #FFFFFFFF"), {}, "\"inflated\""));
}

TEST_CASE("an image in an ive file with too few pixels gets a warning") {
    Warnings warnings;
    parse(iveFile("1b #7 +Object '' 0 2 1 1 #1908 #1908 #1401 4 0 0 1b 'rgba'"), {.onWarning = warnings.collector()});
    CHECK(warnings.mention("osg::Image: the image needs 8 bytes, but has 4"));
}

}  // namespace
}  // namespace osgserial::test
