#include "json_document.h"

#include <algorithm>
#include <utility>

namespace osgserial::gltf {

std::string JsonDocument::textOf(const Json& value, std::string_view lineStart) const {
    std::string plain = value.dump(isIndented_ ? 2 : -1, ' ', false, Json::error_handler_t::replace);
    if (!isIndented_) return plain;
    std::string text;
    for (const char each : '\n' + plain) text += each == '\n' ? lineStart : std::string_view(&each, 1);
    return text;
}

int JsonDocument::add(const std::string& list, const Json& entry) {
    List& found = lists_[list];
    if (found.count > 0) found.text += ',';
    found.text += textOf(entry, "\n    ");
    return found.count++;
}

void JsonDocument::useExtension(const std::string& name, bool isRequired) {
    const auto addTo = [&](Json& names) {
        if (std::find(names.begin(), names.end(), name) == names.end()) names.push_back(name);
    };
    addTo(top_["extensionsUsed"]);
    if (isRequired) addTo(top_["extensionsRequired"]);
}

std::string JsonDocument::finish() {
    std::string text = textOf(top_, "\n");
    text = text.substr(text.find('{'));
    text.erase(text.find_last_not_of('\n', text.size() - 2) + 1);  // The closing brace.
    std::size_t size = text.size() + 8;
    for (const auto& [name, list] : lists_) size += name.size() + list.text.size() + 16;
    text.reserve(size);
    for (auto& [name, list] : lists_) {
        if (text.size() > 1) text += ',';
        text += isIndented_ ? "\n  \"" + name + "\": [" : '"' + name + "\":[";
        text += std::exchange(list.text, {});
        text += isIndented_ ? "\n  ]" : "]";
    }
    text += isIndented_ ? "\n}\n" : "}";
    return text;
}

}  // namespace osgserial::gltf
