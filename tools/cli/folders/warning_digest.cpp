#include "warning_digest.h"

#include <algorithm>

#include "cli/table.h"
#include "cli/terminal.h"

namespace osgserial::cli {
namespace {

/// The message without its digits, without what it quotes, and without an "and 3 more" after that.
std::string patternOf(std::string_view message) {
    std::string pattern;
    bool isQuoted = false;
    for (const char character : message) {
        if (character == '"') isQuoted = !isQuoted;
        if (!isQuoted && (character < '0' || character > '9')) pattern += character;
    }
    constexpr std::string_view more = " and  more";
    if (const std::size_t start = pattern.find(more); start != std::string::npos) pattern.erase(start, more.size());
    return pattern;
}

}  // namespace

void WarningDigest::add(const Warning& warning) {
    constexpr std::size_t mostKinds = 50;
    const std::string pattern = patternOf(warning.message);
    const auto known = std::ranges::find(kinds_, pattern, &Kind::pattern);
    if (known != kinds_.end()) {
        ++known->count;
    } else if (kinds_.size() < mostKinds) {
        kinds_.push_back({pattern, warning, 1});
    } else if (kinds_.size() == mostKinds) {
        kinds_.push_back({{}, {"warnings of further kinds are only counted", warning.file}, 1});
    } else {
        ++kinds_.back().count;
    }
}

void WarningDigest::print() const {
    for (const Kind& kind : kinds_) {
        Warning shown = kind.first;
        if (kind.count > 1) shown.message += " (and " + grouped(kind.count - 1) + " more like this)";
        printWarning(shown);
    }
}

Json WarningDigest::toJson() const {
    return Json::array(kinds_, [](const Kind& kind) {
        return Json::object({{"file", kind.first.file}, {"message", kind.first.message}, {"count", kind.count}});
    });
}

}  // namespace osgserial::cli
