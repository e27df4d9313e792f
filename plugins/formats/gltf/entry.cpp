#include "entry.h"

#include <osgserial/core/text.h>

#include <climits>

namespace osgserial::gltf {

void failOn(std::string_view list, std::int64_t position, std::string message, ErrorCode code) {
    throw Error(code, Diagnostic{.message = std::move(message),
                                 .fieldPath = std::string(list) + "[" + std::to_string(position) + "]"});
}

Entry Entry::in(const nlohmann::json& file, std::string_view list, std::int64_t position) {
    const nlohmann::json& entries = Entry(file, list, position)[list].json();
    if (!entries.is_array() || static_cast<std::size_t>(position) >= entries.size())
        failOn(list, position, "this is referred to, but does not exist");
    return {entries[static_cast<std::size_t>(position)], list, position};
}

Entry Entry::operator[](std::string_view name) const {
    static const nlohmann::json absent;
    const auto found = json_->find(name);
    return {found == json_->end() ? absent : *found, list_, position_};
}

std::vector<Entry> Entry::items(std::string_view name) const {
    const Entry member = (*this)[name];
    if (member.exists() && !member.json().is_array()) fail("its " + inQuotes(name) + " must be an array");
    std::vector<Entry> all;
    all.reserve(member.json().size());
    for (const nlohmann::json& item : member.json()) all.emplace_back(item, list_, position_);
    return all;
}

std::size_t Entry::number(std::string_view name, std::optional<std::size_t> fallback) const {
    const Entry member = (*this)[name];
    if (!member.exists() && fallback) return *fallback;
    if (!member.exists()) fail("it has no " + inQuotes(name));
    if (!member.json().is_number_integer() || member.json().get<std::int64_t>() < 0)
        fail("its " + inQuotes(name) + " must be a whole number, from 0 up");
    return member.json().get<std::size_t>();
}

int Entry::reference(std::string_view name) const {
    // Some exporters write -1 for none.
    if (const Entry member = (*this)[name]; !member.exists() || member.json() == -1) return -1;
    return static_cast<int>(std::min<std::size_t>(number(name), INT_MAX));
}

std::string_view Entry::text(std::string_view name) const {
    const Entry member = (*this)[name];
    if (!member.exists()) return {};
    if (!member.json().is_string()) fail("its " + inQuotes(name) + " must be a string");
    return member.json().get_ref<const std::string&>();
}

}  // namespace osgserial::gltf
