// Tokens, which text and XML share, and text files as people save them.

#include <osgserial/scene/array.h>
#include <osgserial/scene/shader.h>
#include <osgserial/scene/transform.h>

#include <bit>
#include <clocale>
#include <cmath>
#include <cstring>
#include <locale>
#include <random>

#include "core/examples.h"

namespace osgserial::test {
namespace {

template <class T>
void checkKeepsBits(const std::string& format) {
    using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
    using Number = std::numeric_limits<T>;
    const T nanWithPayload = std::bit_cast<T>(std::bit_cast<Bits>(Number::infinity()) | 0x1234);
    std::vector<T> values;
    for (const T value : {T{0}, Number::denorm_min(), Number::min(), Number::max(), Number::infinity(),
                          Number::quiet_NaN(), Number::signaling_NaN(), nanWithPayload}) {
        values.insert(values.end(), {value, -value});
    }
    std::mt19937_64 random(1);
    while (values.size() < 20'000) values.push_back(std::bit_cast<T>(static_cast<Bits>(random())));

    const std::vector<T> copy = roundTrip(make<ArrayOf<T>>(values), format)->elements;
    REQUIRE(copy.size() == values.size());
    const auto bits = [](T value) { return std::bit_cast<Bits>(value); };
    CHECK(std::ranges::equal(copy, values, {}, bits, bits));
}

/// A file with the token in place of the one element of an array.
template <class T>
T valueOf(const std::string& token, const std::string& format) {
    const std::string file = save(documentOf(make<ArrayOf<T>>(std::vector<T>{7777})), format);
    return as<ArrayOf<T>>(parse(replaced(file, "7777", token)).root)->elements.at(0);
}

Document northing() {
    const auto transform = make<MatrixTransform>();
    transform->name = "码头\nnorth 🚢";
    transform->matrix = Matrix::translation({0.3, 4412345.678, 1000000});
    transform->children = {make<Node>()};
    return documentOf(transform);
}

std::string asUtf16(const std::string& file, bool bigEndian) {
    std::string bytes;
    for (const char16_t unit : std::filesystem::path(std::u8string(file.begin(), file.end())).u16string()) {
        bytes += HandBuilt{.bigEndian = bigEndian}.number(unit, 2);
    }
    return bytes;
}

/// A host program's locale that writes 1.234,5. The C library's follows where the system has such a locale.
class DecimalCommaLocale {
public:
    DecimalCommaLocale() : before_(std::locale::global(std::locale(std::locale::classic(), new Punctuation))) {
        std::setlocale(LC_NUMERIC, "de_DE.UTF-8");
    }
    ~DecimalCommaLocale() { std::locale::global(before_); }

private:
    struct Punctuation : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
        char do_thousands_sep() const override { return '.'; }
        std::string do_grouping() const override { return "\3"; }
    };

    std::locale before_;
};

}  // namespace

TEST_CASE("numbers have the shortest digits that are exact") {
    const std::string text = save(northing(), EACH_TEXTUAL_ENCODING);
    CHECK(contains(text, " 0.3 4412345.678 1e+06 1"));
    CHECK(as<MatrixTransform>(parse(text).root)->matrix.rows[3] == Vec4d{0.3, 4412345.678, 1000000, 1});
}

TEST_CASE("every float and double keeps its bits") {
    const std::string format = EACH_ENCODING;
    checkKeepsBits<float>(format);
    checkKeepsBits<double>(format);
}

TEST_CASE("every C library's spellings of numbers are read") {
    const std::string format = EACH_TEXTUAL_ENCODING;
    for (const char* nan :
         {"nan", "-nan", "-nan(ind)", "nan(snan)", "1.#QNAN", "-1.#QNAN", "1.#SNAN", "-1.#IND", "-1.#IND00"}) {
        CAPTURE(nan);
        CHECK(std::isnan(valueOf<double>(nan, format)));
        CHECK(std::signbit(valueOf<float>(nan, format)) == (*nan == '-'));
    }
    for (const std::string infinity : {"inf", "1.#INF", "1.#INF00", "1e999"}) {
        CHECK(valueOf<double>(infinity, format) == std::numeric_limits<double>::infinity());
        CHECK(valueOf<float>("-" + infinity, format) == -std::numeric_limits<float>::infinity());
    }
    CHECK(valueOf<double>("1e-005", format) == 1e-5);
    CHECK(valueOf<double>("+.5", format) == 0.5);
    CHECK(valueOf<double>("0x10", format) == 16);
}

TEST_CASE("integers may be hexadecimal or octal") {
    const std::string format = EACH_TEXTUAL_ENCODING;
    CHECK(valueOf<std::int32_t>("0x1F", format) == 31);
    CHECK(valueOf<std::int32_t>("-010", format) == -8);
    CHECK(valueOf<std::uint32_t>("-1", format) == 0xFFFFFFFF);
}

TEST_CASE("a token that is not a number of the field's type is refused") {
    const std::string format = EACH_TEXTUAL_ENCODING;
    for (const char* token : {"1,5", "1.5f", "--1", "nanny", "x"}) {
        CHECK(contains(errorOf([&] { valueOf<double>(token, format); }).what(), inQuotes(token)));
    }
    for (const char* token : {"65536", "1.5", "08"}) {
        CHECK(contains(errorOf([&] { valueOf<std::uint16_t>(token, format); }).what(), "whole number of 16 bits"));
    }
}

TEST_CASE("hex fields need no 0x up to version 92") {
    const auto maskOf = [](const std::string& token, int version) {
        return as<Node>(parseBody("osg::Node { UniqueID 1 NodeMask " + token + " }", version).root)->nodeMask;
    };
    CHECK(maskOf("ff", 80) == 0xFF);
    CHECK(maskOf("10", 92) == 0x10);
    CHECK(maskOf("0x10", 92) == 0x10);
    CHECK(maskOf("10", 93) == 10);
}

TEST_CASE("a host program's decimal comma changes nothing") {
    const std::string format = EACH_TEXTUAL_ENCODING;
    const std::string expected = save(northing(), format);
    const DecimalCommaLocale locale;
    CHECK(save(northing(), format) == expected);
    checkSame(parse(expected), northing());
}

TEST_CASE("strings keep any bytes") {
    const std::string format = EACH_ENCODING;
    const auto node = make<Node>();
    for (const std::string& name : {everyByte(),
                                    {"\\"},
                                    {"\\x41"},
                                    {" a\r\n\tb "},
                                    {"&nl; &#10; ]]> -->"},
                                    {"} {"},
                                    {"\xC2\xEB\xCD\xB7 \x81\x5C"},
                                    {"码头"}}) {
        node->name = name;
        CHECK(roundTrip(node, format)->name == name);
    }
}

TEST_CASE("words keep any bytes") {
    const std::string format = EACH_ENCODING;
    const auto program = make<Program>();
    for (const std::string& name : {everyByte(),
                                    {""},
                                    {"a b"},
                                    {"a--b"},
                                    {"a::b"},
                                    {"a/b[0]"},
                                    {"%%20"},
                                    {"_hex_41"},
                                    {"}"},
                                    {"\"open"},
                                    {"<&>"},
                                    {"NULL"},
                                    {"7"},
                                    {"位置"},
                                    {"plain"}}) {
        program->attributeBindings.push_back({name, 1});
        CHECK(roundTrip(program, format)->attributeBindings == program->attributeBindings);
    }
}

TEST_CASE("a word that OpenSceneGraph would misread gets a warning") {
    const auto warningsFor = [](const std::string& word, const std::string& format) {
        const auto program = make<Program>();
        program->attributeBindings = {{word, 1}};
        Warnings warnings;
        save(documentOf(program), format, {.onWarning = warnings.collector()});
        return warnings;
    };
    CHECK(warningsFor("a b", "osgt").mention("\"a b\""));
    CHECK(warningsFor("a--b", "osgx").mention("\"a--b\""));
    CHECK(warningsFor("a--b", "osgt").lines.empty());
}

TEST_CASE("a file saved with other line ends or spacing or Unicode forms gives the same scene") {
    const std::string clean = save(northing(), EACH_TEXTUAL_ENCODING);
    const std::string marked = "\xEF\xBB\xBF" + clean;
    const std::string windows = replaced(marked, "\n", "\r\n");
    for (const std::string& file :
         {marked, windows, asUtf16(windows, false), asUtf16(marked, true), asUtf16(clean, false),
          replaced(clean, "  ", "\t"), "\n\n" + replaced(clean, "\n  ", "\n\n \n  ") + "\n\n"}) {
        Warnings warnings;
        checkSame(parse(file, {.onWarning = warnings.collector()}), northing());
        CHECK(warnings.lines.empty());
    }
}

TEST_CASE("a file may be one line") {
    checkSame(parse(replaced(save(tiny(), EACH_TEXTUAL_ENCODING), "\n", " ")), tiny());
    const Document document =
        parse(replaced(textFile(replaced(tinyBody, "NodeMask", "Foo 1 Bar NodeMask")), "\n", " "));
    CHECK(as<Node>(document.root)->nodeMask == 0xFF);
}

TEST_CASE("a misspelt field gets a warning with its line and is kept") {
    const std::string format = EACH_TEXTUAL_ENCODING;
    const std::string file = replaced(save(tiny(), format), "NodeMask", "NodeMsak");
    Warnings warnings;
    const Document document = readDocument({asBytes(file), "f"}, {.onWarning = warnings.collector()});
    CHECK(warnings.lines ==
          std::vector<std::string>{
              "f:8: osg::Group: no field \"NodeMsak\" in version 161 (did you mean NodeMask?); kept"});
    CHECK(as<Group>(document.root)->children.size() == 2);
    CHECK(contains(save(document, format), "NodeMsak"));
}

TEST_CASE("a misplaced field is understood and gets a warning with its line") {
    const std::string file = GENERATE(
        textFile("osg::Group {\nUniqueID 1\nChildren 1 { osg::Node { UniqueID 2 } }\nNodeMask 0x5\nStateSet FALSE }"),
        std::string(R"(<?xml version="1.0"?>
            <Scene><Version attribute="161"/><Generator attribute="a b"/>
            <osg--Group><UniqueID attribute="1"/>
            <Children attribute="1">
            <osg--Node><UniqueID attribute="2"/></osg--Node>
            </Children>
            <NodeMask attribute="0x5"/></osg--Group></Scene>)"));
    Warnings warnings;
    const Document document = parse(file, {.onWarning = warnings.collector()});
    CHECK(as<Node>(document.root)->nodeMask == 5);
    CHECK(childOf(document, 0)->nodeMask == 0xFFFFFFFF);
    CHECK(warnings.mention("line 7: osg::Group: NodeMask is repeated or out of order"));
}

TEST_CASE("a flood of warnings is cut short and counted") {
    std::string fields;
    for (int i = 0; i < 100; ++i) fields += "\nFoo 1";
    Warnings warnings;
    parse(textFile("osg::Node { UniqueID 1" + fields + " }"), {.onWarning = warnings.collector()});
    CHECK(warnings.lines.size() == 26);
    CHECK(warnings.mention("and 75 more"));
}

TEST_CASE("an error names the line and class and field") {
    const std::string file = replaced(save(tiny(), EACH_TEXTUAL_ENCODING), "0xff", "all");
    CHECK(std::string(errorOf([&] {
                          readNode({asBytes(file), "f"});
                      }).what()) == "f:8: osg::Group/NodeMask: expected a number such as 0xff, found \"all\"");
}

TEST_CASE("mistakes in text are explained and shown safely") {
    const auto messageFor = [](std::string_view from, std::string_view to) {
        return std::string(errorOf([&] { parseBody(replaced(tinyBody, from, to)); }).what());
    };
    CHECK(messageFor("b\"", "b") == "line 6: osg::Group/Name: the string that starts here has no closing quote");
    CHECK(contains(messageFor("NodeMask 0xff", "DataVariance STATIK"), "did you mean STATIC?"));
    CHECK(messageFor("Children 2", "Children 3") == "line 8: the count is 3, but the list holds fewer");
    CHECK(contains(messageFor("Children 2", "Children 1"), "line 8: osg::Group/Children: the count is 1, but"));
    CHECK(contains(messageFor("0xff", "\x1b[2J"), "found \"\\x1b[2J\""));
}

}  // namespace osgserial::test
