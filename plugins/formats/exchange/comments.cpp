#include <exchange/comments.h>
#include <exchange/words.h>
#include <osgserial/core/text.h>
#include <osgserial/scene/user_data.h>
#include <osgserial/scene/value_object.h>

#include <algorithm>

namespace osgserial::exchange {

void addComments(Model& model, const Comments& lines, std::string_view key) {
    if (lines.empty()) return;
    Ref<UserDataContainer>& values = model.nodes.front().userValues;
    if (!values) values = make<DefaultUserDataContainer>();
    as<DefaultUserDataContainer>(values)->userObjects.push_back(make<StringValueObject>(key, join(lines, "\n")));
}

Comments takeComments(Model& model, std::string_view key) {
    const auto isComment = [&](const Ref<Object>& each) { return as<StringValueObject>(each) && each->name == key; };
    Comments lines;
    std::set<std::string> seen;
    for (ModelNode& node : model.nodes) {
        const auto values = as<DefaultUserDataContainer>(node.userValues);
        if (!values) continue;
        const auto found = std::ranges::find_if(values->userObjects, isComment);
        if (found == values->userObjects.end()) continue;
        if (const std::string& text = as<StringValueObject>(*found)->value; seen.insert(text).second) {
            for (const std::string_view line : split(text, "\r\n"))
                std::ranges::replace_if(lines.emplace_back(line), isBlank, ' ');
        }
        // The container may be the scene's own.
        const auto rest = make<DefaultUserDataContainer>(*values);
        rest->userObjects.erase(rest->userObjects.begin() + (found - values->userObjects.begin()));
        node.userValues = rest->userData || !rest->descriptions.empty() || !rest->userObjects.empty() ? rest : nullptr;
    }
    return lines;
}

}  // namespace osgserial::exchange
