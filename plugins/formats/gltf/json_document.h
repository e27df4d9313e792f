#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <string>

namespace osgserial::gltf {

using Json = nlohmann::ordered_json;

/// A glTF's JSON. An entry becomes text as it is added, since a tree takes ten times the memory.
class JsonDocument {
public:
    explicit JsonDocument(bool isIndented) : isIndented_(isIndented) {}

    /// Appends to a list such as "accessors", and returns the position.
    int add(const std::string& list, const Json& entry);

    /// The members of the top object that are no such lists.
    Json& top() { return top_; }

    void useExtension(const std::string& name, bool isRequired = false);

    /// The whole text. Nothing can be added after this.
    std::string finish();

private:
    struct List {
        std::string text;
        int count = 0;
    };

    std::string textOf(const Json& value, std::string_view lineStart) const;

    bool isIndented_;
    Json top_ = Json::object();
    std::map<std::string, List> lists_;
};

}  // namespace osgserial::gltf
