#pragma once

#include <osgserial/core/error.h>

#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace osgserial::gltf {

/// An error about one entry of a glTF's lists, which it names as `accessors[3]`.
[[noreturn]] void failOn(std::string_view list, std::int64_t position, std::string message,
                         ErrorCode code = ErrorCode::Malformed);

template <class T>
const T& entryOf(const std::vector<T>& list, int position, std::string_view listName) {
    if (static_cast<std::size_t>(position) >= list.size())
        failOn(listName, position, "this is referred to, but does not exist");
    return list[static_cast<std::size_t>(position)];
}

/// An entry of one of a glTF's lists, or an object within it. A member of the wrong type is an error that names the
/// entry. The JSON and the list's name must outlive this.
class Entry {
public:
    Entry(const nlohmann::json& json, std::string_view list, std::int64_t position)
        : json_(&json), list_(list), position_(position) {}
    /// Throws Error if `file` has no such entry.
    static Entry in(const nlohmann::json& file, std::string_view list, std::int64_t position);

    bool exists() const { return !json_->is_null(); }
    const nlohmann::json& json() const { return *json_; }
    std::string_view list() const { return list_; }
    std::int64_t position() const { return position_; }

    /// A member, which need not exist.
    Entry operator[](std::string_view name) const;
    /// The elements of an array; none if there is no such member.
    std::vector<Entry> items(std::string_view name) const;

    /// A count, size or offset. Without a `fallback` it must be there.
    std::size_t number(std::string_view name, std::optional<std::size_t> fallback = {}) const;
    /// A position in another list, or -1 if there is no such member.
    int reference(std::string_view name) const;
    /// Empty if there is no such member.
    std::string_view text(std::string_view name) const;

    [[noreturn]] void fail(std::string message, ErrorCode code = ErrorCode::Malformed) const {
        failOn(list_, position_, std::move(message), code);
    }

private:
    const nlohmann::json* json_;
    std::string_view list_;
    std::int64_t position_;
};

}  // namespace osgserial::gltf
