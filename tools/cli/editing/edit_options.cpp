#include <osgserial/core/text.h>
#include <osgserial/spatial/transforms.h>

#include <map>

#include "cli/convert.h"
#include "common/number_list.h"
#include "transform_text.h"

namespace osgserial::cli {
namespace {

int parseDetailLevel(const std::string& text) {
    const std::optional<int> level = text == "finest" ? edit::finestLevel : text == "coarsest" ? 0 : wholeNumber(text);
    if (level >= 0) return *level;
    refuseValue("--lod", text, "finest, coarsest, or a number that counts up from 0");
}

int parseTextureSize(const std::string& text) {
    const std::optional<int> size = wholeNumber(text);
    if (size > 0) return *size;
    refuseValue("--max-texture-size", text, "a number of pixels, such as 1024");
}

/// A name may have slashes and a value anything, so the field ends at the first = after a slash.
edit::Assignment parseAssignment(const std::string& text) {
    const std::size_t equals = text.find('=', text.find('/'));
    const std::size_t slash = equals != std::string::npos ? text.rfind('/', equals) : 0;
    if (slash == 0 || slash + 1 == equals) refuseValue("--set", text, "NAME/Field=VALUE, such as lamp/NodeMask=0");
    return {text.substr(0, slash), text.substr(slash + 1, equals - slash - 1), text.substr(equals + 1)};
}

edit::PathChange parsePathChange(const std::string& text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos) refuseValue("--repath", text, "OLD=NEW, such as C:/work/textures=textures");
    return {text.substr(0, equals), text.substr(equals + 1)};
}

Option repeated(Option option) {
    option.isRepeatable = true;
    return option;
}

/// A journal knows an edit by these options as they were typed, in the order of their names.
void nameEditAfter(std::vector<Option>& options, std::string& editName) {
    const auto given = std::make_shared<std::map<std::string, std::string>>();
    for (Option& each : options) {
        each.set = [given, &editName, name = each.name, isFlag = each.valueName.empty(),
                    set = std::move(each.set)](const std::string& value) {
            set(value);
            std::string& typed = (*given)[name];
            typed += (typed.empty() ? "" : " ") + (isFlag ? name : name + " " + value);
            editName.clear();
            for (const auto& [key, words] : *given) editName += (editName.empty() ? "" : " ") + words;
        };
    }
}

}  // namespace

void addEditOptions(Command& command, ConvertRequest& request) {
    using Text = const std::string&;
    edit::Edits& edits = request.options.edits;
    // Each comes once, and scaling goes first whatever their order.
    const auto setScale = [&](Text text) {
        request.placement().linear = parseScale("--scale", text) * request.placement().linear;
    };
    const auto setRotation = [&](Text text) {
        request.placement().linear = request.placement().linear * parseRotation("--rotate", text);
    };
    const auto setPosition = [&](Text text) { request.placement().position = parseVector("--translate", text); };
    const auto setLevel = [&](Text text) { request.options.level = parseDetailLevel(text); };
    const auto setRatio = [&](Text text) { edits.simplify = parseRatio("--simplify", text); };
    const auto setSize = [&](Text text) { edits.maxTextureSize = parseTextureSize(text); };
    const auto setDxt = [&](std::size_t word) {
        edits.compressTextures = {.opaque = word == 0 ? edit::Dxt::Dxt1 : edit::Dxt::Dxt5};
    };
    const auto addAssignment = [&](Text text) { edits.byName.set.push_back(parseAssignment(text)); };
    const auto addPathChange = [&](Text text) { edits.byName.repath.push_back(parsePathChange(text)); };
    std::vector<Option> options{
        option("--lod", "finest|coarsest|N", setLevel,
               "Join one level of a paged tile or of a survey folder; 0 is the coarsest"),
        repeatable("--remove", "NAME", edits.byName.remove, "Take out what has this name, which may be a pattern"),
        repeated(
            option("--set", "NAME/Field=VALUE", addAssignment, "Set a field, spelled as in .osgt, by name or class")),
        repeated(option("--repath", "OLD=NEW", addPathChange, "Change the start of the file names in the scene")),
        option("--scale", "X,Y,Z", setScale, "Scale about the origin, also by a single factor"),
        option("--rotate", "X,Y,Z", setRotation, "Then turn by degrees about each axis, or by DEGREES,X,Y,Z"),
        option("--translate", "X,Y,Z", setPosition, "Then move by this much"),
        option("--simplify", "RATIO", setRatio, "Keep this share of the triangles, such as 0.25"),
        flag("--smooth", edits.smooth, "Replace the normals with smooth ones"),
        flag("--atlas", edits.atlas, "Pack many small textures into a few large ones"),
        flag("--optimize", edits.optimize, "Share equal state, and batch static geometry by material"),
        option("--max-texture-size", "PIXELS", setSize, "Shrink the textures that have a longer side"),
        choiceByPosition("--compress-textures", "dxt1|dxt5", setDxt, "Compress textures for the graphics card"),
    };
    options.front().choices.pop_back();  // N is no word to complete.
    nameEditAfter(options, request.folder.editName);
    command.addGroup("Changing the scene", std::move(options));
}

}  // namespace osgserial::cli
