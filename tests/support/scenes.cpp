#include "support/scenes.h"

#include <algorithm>

namespace osgserial::test {

std::string textFile(std::string_view body, int version) {
    return "#Ascii Scene\n#Version " + std::to_string(version) + "\n#Generator OpenSceneGraph 3.6.5\n" +
           std::string(body) + "\n";
}

Document parse(std::string_view file, const ReadOptions& options) { return readDocument(asBytes(file), options); }
Document parseBody(std::string_view body, int version) { return parse(textFile(body, version)); }

std::string save(const Document& document, const std::string& format, WriteOptions options) {
    options.format = format;
    return std::string(asText(writeToMemory(document, options)));
}

Document roundTrip(const Document& document, const std::string& format, const WriteOptions& options) {
    return parse(save(document, format, options));
}

std::string differences(const Document& left, const Document& right, const Registry& registry) {
    std::string lines;
    for (const Difference& each : compareDocuments(registry, left, right))
        lines += each.path + ": " + each.description + "\n";
    return lines;
}

Error errorOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error;
    }
    FAIL("no Error was thrown");
    return {ErrorCode::Misuse, "unreachable"};
}

bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

std::function<void(const Warning&)> Warnings::collector() {
    return [this](const Warning& warning) { lines.push_back(warning.toString()); };
}

bool Warnings::mention(std::string_view part) const {
    return std::ranges::any_of(lines, [&](const std::string& line) { return contains(line, part); });
}

}  // namespace osgserial::test
