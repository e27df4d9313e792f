// The only source that includes nlohmann-json, which is slow to compile.

#include "json.h"

#include <osgserial/core/error.h>

#include <nlohmann/json.hpp>

namespace osgserial::cli {

struct Json::Converter {
    using Converted = nlohmann::ordered_json;

    Converted operator()(std::monostate /*null*/) const { return nullptr; }
    Converted operator()(const auto& scalar) const { return scalar; }

    Converted operator()(const Elements& elements) const {
        Converted array = Converted::array();
        for (const Json& element : elements) array.push_back(std::visit(*this, element.value_));
        return array;
    }

    Converted operator()(const Members& members) const {
        Converted object = Converted::object();
        for (const auto& [key, value] : members) object[printable(key)] = std::visit(*this, value.value_);
        return object;
    }
};

Json::Json() = default;
Json::Json(const Json&) = default;
Json::Json(Json&&) noexcept = default;
Json& Json::operator=(const Json&) = default;
Json& Json::operator=(Json&&) noexcept = default;
Json::~Json() = default;

Json::Json(std::string_view text) : value_(printable(text)) {}

Json Json::object(Members members) {
    Json json;
    json.value_ = std::move(members);
    return json;
}

Json Json::array() { return Elements(); }

void Json::add(std::string key, Json value) {
    std::get<Members>(value_).emplace_back(std::move(key), std::move(value));
}

void Json::push(Json value) { std::get<Elements>(value_).push_back(std::move(value)); }

std::string Json::toText() const { return std::visit(Converter(), value_).dump(2) + "\n"; }

}  // namespace osgserial::cli
