#include "showing.h"

#include <osgserial/platform/process.h>
#include <osgserial/spatial/managed_scene.h>

#include <algorithm>

#include "number_options.h"

namespace osgserial::cli {
namespace {

Option pointOption(const std::string& name, std::optional<Vec3d>& point, std::string help) {
    const auto take = [&point](const NumberList& list) { return (point = list.vectorAt(0)).has_value(); };
    return numbersOption(name, "X,Y,Z", "n,n,n", "three numbers, such as 10,-20,5", take, std::move(help));
}

ClipChoice clipChoiceOf(const std::string& text, const std::vector<std::string>& names) {
    if (std::ranges::count(names, text) > 0) return {text};
    const std::size_t sign = text.rfind('=');
    const std::string name = text.substr(0, sign);
    if (std::ranges::count(names, name) == 0) {
        refuse("the scene has no clip " + inQuotes(name) + "; " +
               (names.empty() ? "it has none at all" : suggestChoice(name, names)));
    }
    const NumberList weight(std::string_view(text).substr(sign + 1));
    if (weight.shape != "n" || weight.numbers[0] <= 0)
        refuseValue("--clip", text, "a weight above 0, such as walk=0.5");
    return {name, weight.numbers[0]};
}

}  // namespace

std::vector<Option> Showing::options() {
    const auto takeAngle = [this](const NumberList& list) {
        return (camera.fieldOfView = list.numbers[0]) > 0 && camera.fieldOfView < 180;
    };
    return {pointOption("--eye", camera.eye,
                        "Where the camera is (default: in front, to the right and above, with all in view)"),
            pointOption("--center", camera.center, "The point that it looks at (default: the middle of the scene)"),
            pointOption("--up", camera.up, "The direction that is up in the picture (default: 0,0,1)"),
            numbersOption("--fov", "DEGREES", "n", "degrees between 0 and 180", takeAngle,
                          "The vertical field of view (default: 30)"),
            option("--path", "FILE", pathFile, "Move the camera along a .path file, as view and osgviewer record them"),
            secondsOption("--time", time, "The time of the animation and of the path (default: 0)"),
            repeatable("--clip", "NAME[=WEIGHT]", clips,
                       "Play this clip, or none; several are blended (default: the first)"),
            lightingOption(lighting),
            option("--manager", "TYPE", manager,
                   "The scene manager that culls: generic, octree, portal, terrain or a plugin's"),
            memoryOption(memory)};
}

void Showing::prepare(const Registry& registry, const NameEncoding& encoding) {
    if (!pathFile.empty() && placesCamera()) refuse("--path places the camera, so --eye, --center and --up cannot");
    if (camera.eye && camera.center) camera.viewOf({}, 1);
    if (!manager.empty()) findManagerFactory(registry, manager);
    if (!pathFile.empty()) camera.path = CameraPath::read(pathFile);
    names = encoding;
}

ClipChoices Showing::clipsAmong(const std::vector<ClipSummary>& offered) const {
    if (clips.empty() && offered.empty()) return std::nullopt;  // The files that the scene names may have some.
    std::vector<ClipChoice> chosen;
    for (const ClipSummary& clip : offered) {
        if (clips.empty() && clip.isFirst) chosen.push_back({clip.name});
    }
    if (clips.empty()) return chosen;
    std::vector<std::string> shown;
    shown.reserve(offered.size());
    for (const ClipSummary& clip : offered) shown.push_back(names.shown(clip.name));
    for (const std::string& text : clips) {
        if (text == "none" && std::ranges::count(shown, text) == 0) continue;
        ClipChoice& choice = chosen.emplace_back(clipChoiceOf(text, shown));
        choice.name = offered[static_cast<std::size_t>(std::ranges::find(shown, choice.name) - shown.begin())].name;
    }
    return chosen;
}

Option memoryOption(std::uint64_t& memory) {
    const auto set = [&memory](const std::string& text) {
        const std::optional<std::uint64_t> amount = parseAmount(text);
        if (!amount || *amount < 1 << 20)
            refuse("--memory cannot be " + inQuotes(text) + "; give at least 1M, such as 500M or 4G");
        memory = *amount;
    };
    return option("--memory", "AMOUNT", set, "The most that the pages of a paged scene may take (default: 1G)");
}

Option lightingOption(Lighting& lighting) {
    return choice("--lighting", "auto|osg|off", lighting,
                  "Light all but photographs (default), as OpenSceneGraph does, or nothing");
}

SceneSource sceneSourceOf(const Registry& registry, const SceneInput& reader, const std::string& path,
                          const Document& document, const WarningSink& onWarning) {
    SceneSource source = sceneSourceOf(registry, document, reader.readOptions(onWarning, {}));
    source.onWarning = [name = inputName(path), sink = source.onWarning](const Warning& each) {
        sink({each.message, name});
    };
    source.readScene = [read = source.readScene](const std::filesystem::path& file) {
        returnFreedMemoryPromptly();
        return read(file);
    };
    return source;
}

}  // namespace osgserial::cli
