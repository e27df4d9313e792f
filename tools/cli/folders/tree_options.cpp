#include "tree_options.h"

#include <osgserial/core/text.h>

#include <algorithm>

#include "batch.h"
#include "cli/editing/edit_request.h"

namespace osgserial::cli {
namespace {

Shard parseShard(std::string_view text) {
    const std::size_t slash = text.find('/');
    const int number = wholeNumber(text.substr(0, slash)).value_or(0);
    const int count = slash == std::string_view::npos ? 0 : wholeNumber(text.substr(slash + 1)).value_or(0);
    if (number < 1 || number > count)
        refuse("--shard cannot be " + inQuotes(text) + "; give I/N with I from 1 to N, such as 3/8");
    return {static_cast<unsigned>(number), static_cast<unsigned>(count)};
}

}  // namespace

bool Shard::holds(std::string_view name) const { return portableHash(name) % count == number - 1; }

void TreeOptions::addTo(Command& command, unsigned& jobs) {
    for (Option& each : command.options) {
        if (each.isArgument() || each.name == "--force") continue;
        each.set = [this, name = each.name, isFlag = each.valueName.empty(),
                    isEdit = each.group == EditRequest::groupTitle,
                    set = std::move(each.set)](const std::string& given) {
            given_.emplace(name, Given{isFlag ? "" : given, isEdit});
            set(given);
        };
    }
    Option sharding = option(
        "--shard", "I/N", [this](const std::string& text) { shard = parseShard(text); },
        "Do only part I of N; the parts can run on different machines");
    command.addGroup("Folders",
                     {
                         flag("--recursive", recursive, "Convert the tiles that the file IN leads to as well"),
                         jobsOption(jobs),
                         flag("--resume", resume, "Skip what the same command has done before"),
                         flag("--dry-run", dryRun, "List what would be done, and write nothing"),
                         std::move(sharding),
                         flag("--json", wantsJson, "Print the summary as JSON"),
                     });
}

std::string TreeOptions::settings() const {
    std::string text;
    for (const auto& [name, given] : given_) text += name + '=' + given.value + '\n';
    return text;
}

std::string TreeOptions::edits() const {
    std::vector<std::string> words;
    for (const auto& [name, given] : given_) {
        if (given.isEdit) words.push_back(name + (given.value.empty() ? "" : " ") + given.value);
    }
    return join(words, " ");
}

bool TreeOptions::changesContent() const {
    const std::vector<std::string_view> others = split(
        "--encrypt --decrypt --password-file --key-file --in-place --verify --strict --allow-loss --allow-outside "
        "--limit",
        " ");
    return std::ranges::any_of(given_, [&](const auto& each) { return std::ranges::count(others, each.first) == 0; });
}

void TreeOptions::refuseForOneFile() const {
    const char* given = resume ? "--resume" : dryRun ? "--dry-run" : shard ? "--shard" : wantsJson ? "--json" : nullptr;
    if (given != nullptr) refuse(std::string(given) + " needs a folder as IN, or --recursive");
}

std::uint64_t portableHash(std::string_view text) {
    std::uint64_t hash = 0;
    for (const char character : text) {
        hash = (hash + static_cast<unsigned char>(character) + 1) * 0x9E3779B97F4A7C15;
        hash ^= hash >> 32;
    }
    return hash;
}

}  // namespace osgserial::cli
