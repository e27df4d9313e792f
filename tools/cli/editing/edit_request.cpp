#include "edit_request.h"

#include <osgserial/spatial/transforms.h>

#include "transform_text.h"

namespace osgserial::cli {
namespace {

int parseDetailLevel(const std::string& text) {
    const std::optional<int> level = text == "finest" ? edit::finestLevel : text == "coarsest" ? 0 : wholeNumber(text);
    if (level >= 0) return *level;
    refuse("--lod cannot be " + inQuotes(text) + "; give finest, coarsest, or a number that counts up from 0");
}

int parseTextureSize(const std::string& text) {
    const std::optional<int> size = wholeNumber(text);
    if (size > 0) return *size;
    refuse("--max-texture-size cannot be " + inQuotes(text) + "; give a number of pixels, such as 1024");
}

}  // namespace

void EditRequest::addTo(Command& command) {
    using Text = const std::string&;
    const auto setScale = [this](Text text) {
        scale_ = parseScale("--scale", text);
        placement().linear = scale_ * rotation_;
    };
    const auto setRotation = [this](Text text) {
        rotation_ = parseRotation("--rotate", text);
        placement().linear = scale_ * rotation_;
    };
    const auto setPosition = [this](Text text) { placement().position = parseVector("--translate", text); };
    const auto setLevel = [this](Text text) { level = parseDetailLevel(text); };
    const auto setRatio = [this](Text text) { edits.simplify = parseRatio("--simplify", text); };
    const auto setSize = [this](Text text) { edits.maxTextureSize = parseTextureSize(text); };
    const auto setDxt = [this](std::size_t word) {
        edits.compressTextures = {.opaque = word == 0 ? edit::Dxt::Dxt1 : edit::Dxt::Dxt5};
    };
    Option lod = option("--lod", "finest|coarsest|N", setLevel,
                        "Join one level of a paged tile or of a survey folder; 0 is the coarsest");
    lod.choices.pop_back();

    command.options.push_back(
        optional(repeatable("MORE", {}, moreFiles, "With --merge, more scenes; OUT is then the last")));
    command.options.push_back(
        repeatable("-O", "OPTIONS", optionStrings, "OpenSceneGraph's option strings, such as Compressor=zlib"));
    command.addGroup(
        groupTitle,
        {
            std::move(lod),
            flag("--merge", merges, "Put all the scenes before OUT into one"),
            option("--scale", "X,Y,Z", setScale, "Scale about the origin, also by a single factor"),
            option("--rotate", "X,Y,Z", setRotation, "Then turn by degrees about each axis, or by DEGREES,X,Y,Z"),
            option("--translate", "X,Y,Z", setPosition, "Then move by this much"),
            option("--simplify", "RATIO", setRatio, "Keep this share of the triangles, such as 0.25"),
            flag("--smooth", edits.smooth, "Replace the normals with smooth ones"),
            flag("--optimize", edits.optimize, "Share equal state, and batch static geometry by material"),
            option("--max-texture-size", "PIXELS", setSize, "Shrink the textures that have a longer side"),
            choiceByPosition("--compress-textures", "dxt1|dxt5", setDxt, "Compress textures for the graphics card"),
        });
}

}  // namespace osgserial::cli
