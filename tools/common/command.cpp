#include "command.h"

#include <osgserial/core/text.h>

#include <algorithm>
#include <charconv>

namespace osgserial::cli {
namespace {

std::vector<std::string> alternativesIn(const std::string& valueName) {
    const std::vector<std::string_view> words = split(valueName, "|");
    return words.size() > 1 ? std::vector<std::string>(words.begin(), words.end()) : std::vector<std::string>();
}

}  // namespace

std::string Option::usage() const {
    const std::string words = name + (isRepeatable ? "..." : "");
    return isOptional ? "[" + words + "]" : words;
}

void Command::addGroup(const std::string& title, std::vector<Option> more) {
    for (Option& each : more) {
        each.group = title;
        options.push_back(std::move(each));
    }
}

Option argument(std::string name, std::string& value, std::string help) {
    return option(std::move(name), {}, value, std::move(help));
}

Option optional(Option argument) {
    argument.isOptional = true;
    return argument;
}

Option flag(std::string name, bool& value, std::string help) {
    return {std::move(name), {}, std::move(help), [&value](const std::string& /*given*/) { value = true; }};
}

Option repeatable(std::string name, std::string valueName, std::vector<std::string>& values, std::string help) {
    return {std::move(name),
            std::move(valueName),
            std::move(help),
            [&values](const std::string& given) { values.push_back(given); },
            {},
            true};
}

Option option(std::string name, std::string valueName, std::function<void(const std::string&)> set, std::string help) {
    std::vector<std::string> choices = alternativesIn(valueName);
    return {std::move(name), std::move(valueName), std::move(help), std::move(set), std::move(choices)};
}

Option choiceByPosition(std::string name, const std::string& words, std::function<void(std::size_t)> set,
                        std::string help) {
    auto choose = [name, choices = alternativesIn(words), set = std::move(set)](const std::string& given) {
        const auto found = std::ranges::find(choices, given);
        if (found == choices.end())
            refuse(name + " cannot be " + inQuotes(given) + "; " + suggestChoice(given, choices));
        set(static_cast<std::size_t>(found - choices.begin()));
    };
    return option(std::move(name), words, std::move(choose), std::move(help));
}

std::optional<int> wholeNumber(std::string_view text) {
    int value = 0;
    const auto parsed = std::from_chars(text.data(), text.data() + text.size(), value);
    return parsed.ec == std::errc{} && parsed.ptr == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

void refuse(std::string message, std::string file) {
    throw Error(ErrorCode::Misuse, Diagnostic{std::move(message), std::move(file)});
}

}  // namespace osgserial::cli
