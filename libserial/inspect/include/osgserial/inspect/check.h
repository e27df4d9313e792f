#pragma once

// What is wrong with a scene, as `osgserial check` reports it:
//
//     for (const Finding& problem : checkScene(standardRegistry(), readDocument("pier.osgb")).problems)
//         std::cout << problem.path << ": " << problem.message << '\n';

#include <osgserial/core/document.h>
#include <osgserial/inspect/object_index.h>

#include <string>
#include <string_view>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// It holds only text, so it outlives its scene. Show that text through printable().
struct Finding {
    std::string kind;  ///< Such as `missing-image`. Kinds stay the same from release to release; messages may not.
    std::string message;
    // The object that it is about. These are empty for a finding about a whole file.
    std::string className = {};
    std::string name = {};
    std::string path = {};  ///< See ObjectIndex::pathOf().
    std::string file = {};  ///< Only in a report on a folder.
};

struct CheckReport {
    std::vector<Finding> problems;  ///< A viewer would draw the scene wrongly or in part, or would crash.
    std::vector<Finding> notes;     ///< The scene may well be as its author meant it.
};

/// It looks for the files that the scene names and decodes its images, but opens no other scene.
CheckReport checkScene(const Registry& registry, const Document& document);

/// The scene that is being checked, and the way to report on its objects.
class CheckContext {
public:
    CheckContext(const ObjectIndex& scene, CheckReport& report) : index(scene), report_(report) {}

    /// The message is a clause about the object, such as "its range is negative".
    void addProblem(std::string_view kind, const Object& object, std::string message);
    void addNote(std::string_view kind, const Object& object, std::string message);

    const ObjectIndex& index;

private:
    CheckReport& report_;
};

/// Rules for a plugin's own classes. checkScene() runs all that are in the registry, on several threads for a folder.
class SceneCheck : public Service {
public:
    virtual void check(CheckContext& context) const = 0;
};

}  // namespace osgserial
#pragma GCC visibility pop
