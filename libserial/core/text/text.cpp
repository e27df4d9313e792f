#include <osgserial/core/error.h>
#include <osgserial/core/text.h>

#include <algorithm>
#include <numeric>

namespace osgserial {
namespace {

std::size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char c : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (c == to[i - 1] ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return lower;
}

std::string_view withoutLeadingSpace(std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> parts;
    for (std::size_t start = text.find_first_not_of(separators); start != std::string_view::npos;) {
        const std::size_t end = text.find_first_of(separators, start);
        parts.push_back(text.substr(start, end - start));
        start = text.find_first_not_of(separators, end);
    }
    return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    std::string joined;
    for (const std::string& part : parts) {
        if (&part != &parts.front()) joined += separator;
        joined += part;
    }
    return joined;
}

std::string nearestMatch(std::string_view given, const std::vector<std::string>& candidates) {
    const std::string wanted = lowerCase(given.substr(0, 100));
    std::string nearest;
    std::size_t least = std::max<std::size_t>(3, wanted.size() / 3 + 1);
    for (const std::string& candidate : candidates) {
        const std::size_t distance = editDistance(wanted, lowerCase(candidate));
        if (distance < least && distance < wanted.size()) {
            least = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

std::string suggestChoice(std::string_view given, const std::vector<std::string>& candidates) {
    const std::string nearest = nearestMatch(given, candidates);
    return nearest.empty() ? "choose from " + join(candidates, ", ") : "did you mean " + inQuotes(nearest) + "?";
}

}  // namespace osgserial
