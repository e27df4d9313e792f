#include <osgserial/core/chains.h>
#include <osgserial/core/files.h>
#include <osgserial/core/text.h>
#include <osgserial/wrappers/descriptions.h>

#include "value_type.h"

namespace osgserial::described {
namespace {

constexpr std::string_view signature = "osgserial-classes";
constexpr int formatVersion = 1;

std::string firstLine() { return std::string(signature) + " " + std::to_string(formatVersion); }

void checkSignature(std::string_view text) {
    // Before tokens are made, since the text may be anything.
    if (text.find(signature) == std::string_view::npos)
        failAt(1, "this is no class description, which is UTF-8 text that starts with " + inQuotes(firstLine()));
}

void readVersion(Statement& statement) {
    if (!statement.takeIf(signature)) statement.failOnNext(inQuotes(firstLine()));
    if (const int version = statement.takeVersion(); version != formatVersion) {
        throw Error(ErrorCode::Unsupported,
                    atLine(statement.line(), "this release reads class descriptions of version " +
                                                 std::to_string(formatVersion) + ", not " + std::to_string(version)));
    }
    statement.expectEnd();
}

FieldDescription takeField(Statement& statement) {
    FieldDescription field{std::string(statement.takeWord("a field's name")), {}};
    field.line = statement.line();
    const std::string_view start = statement.peek();
    takeFieldType(statement);
    field.type = statement.textFrom(start);
    if (statement.takeIf("since")) field.versions.first = statement.takeVersion();
    if (statement.takeIf("until")) field.versions.last = statement.takeVersion();
    if (statement.takeIf("=")) field.defaultValue = statement.takeRest("a value");
    if (!statement.atEnd()) statement.failOnNext("since, until or =, in that order");
    return field;
}

InheritedDefault takeDefault(Statement& statement) {
    const std::size_t line = statement.line();
    std::string field(statement.takeWord("a field's name"));
    statement.expect("=");
    return {std::move(field), statement.takeRest("a value"), line};
}

std::string takeChain(Statement& statement) {
    std::string chain = statement.takeRest("a class");
    try {
        for (const ChainLink& link : parseChain(chain)) {
            if (link.name.find_first_of("\",") != std::string_view::npos)
                failAt(0, "give the chain without quotes or commas");
        }
    } catch (const Error& error) {
        failAt(statement.line(), error.diagnostic().message);
    }
    return chain;
}

void readMember(Statement& statement, ClassDescription& owner) {
    const std::size_t line = statement.line();
    const std::string keyword(statement.take("a statement"));
    const auto setOnce = [&](std::string& member, std::string_view value) {
        if (!member.empty()) failAt(line, owner.name + " has a " + keyword + " already");
        member = value;
    };
    if (keyword == "field") {
        owner.fields.push_back(takeField(statement));
    } else if (keyword == "default") {
        owner.defaults.push_back(takeDefault(statement));
    } else if (keyword == "chain") {
        setOnce(owner.chain, takeChain(statement));
    } else if (keyword == "base") {
        setOnce(owner.base, statement.takeWord("a class"));
    } else if (keyword == "domain") {
        setOnce(owner.domain, statement.takeWord("a domain's name"));
        if (!statement.atEnd()) owner.domainVersion = statement.takeVersion();
    } else if (keyword == "abstract") {
        owner.isAbstract = true;
    } else {
        failAt(line, "unknown statement " + inQuotes(keyword) + "; " +
                         suggestChoice(keyword, {"class", "chain", "base", "abstract", "domain", "field", "default"}));
    }
}

std::vector<ClassDescription> classesIn(std::string_view text, const std::string& fileName) {
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    if (text.starts_with(byteOrderMark)) text.remove_prefix(byteOrderMark.size());
    checkSignature(text);
    std::vector<Statement> statements = statementsOf(text);
    if (statements.empty()) failAt(1, "expected " + inQuotes(firstLine()) + ", found only comments");
    readVersion(statements.front());

    std::vector<ClassDescription> classes;
    for (Statement& statement : std::span(statements).subspan(1)) {
        const std::size_t line = statement.line();
        if (statement.takeIf("class")) {
            classes.push_back({.name = std::string(statement.takeWord("a class's name")),
                               .chain = {},
                               .file = fileName,
                               .line = line});
        } else if (classes.empty()) {
            statement.failOnNext("class");
        } else {
            readMember(statement, classes.back());
        }
        statement.expectEnd();
    }
    return classes;
}

std::string lineOf(const FieldDescription& field) {
    std::string line = "  field " + field.name + " " + field.type;
    if (field.versions.first != VersionRange().first) line += " since " + std::to_string(field.versions.first);
    if (field.versions.last != VersionRange().last) line += " until " + std::to_string(field.versions.last);
    if (!field.defaultValue.empty()) line += " = " + field.defaultValue;
    if (!parseFieldType(field.type, field.line).isComplete())
        line += field.type == "user" ? "  # The class stays unknown until this has a layout: user { ... }"
                                     : "  # The class stays unknown until each ? is a type.";
    return line + "\n";
}

std::string paragraphOf(const ClassDescription& description) {
    std::string text = "class " + description.name + "\n";
    if (!description.chain.empty()) text += "  chain " + description.chain + "\n";
    if (!description.base.empty()) text += "  base " + description.base + "\n";
    if (description.isAbstract) text += "  abstract\n";
    if (!description.domain.empty())
        text += "  domain " + description.domain + " " + std::to_string(description.domainVersion) + "\n";
    for (const InheritedDefault& each : description.defaults)
        text += "  default " + each.field + " = " + each.value + "\n";
    for (const FieldDescription& field : description.fields) text += lineOf(field);
    return text;
}

}  // namespace
}  // namespace osgserial::described

namespace osgserial {

std::vector<ClassDescription> parseClasses(std::string_view text, const std::string& fileName) {
    try {
        return described::classesIn(text, fileName);
    } catch (const Error& error) {
        throw error.inFile(fileName);
    }
}

std::vector<ClassDescription> readClasses(const std::filesystem::path& file) {
    return parseClasses(asText(readFile(file)), file.string());
}

std::string toText(std::span<const ClassDescription> classes) {
    std::string text = described::firstLine() + "\n";
    for (const ClassDescription& description : classes) text += "\n" + described::paragraphOf(description);
    return text;
}

}  // namespace osgserial
