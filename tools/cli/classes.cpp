#include <osgserial/core/text.h>

#include <algorithm>

#include "common/command.h"
#include "common/table.h"
#include "common/terminal.h"
#include "json.h"

namespace osgserial::cli {
namespace {

struct ClassesRequest {
    std::string name;
    bool wantsJson = false;
};

std::string nameOf(FieldType type) {
    // By the numbers of FieldType, which start at 1.
    static const std::vector<std::string_view> names = split(
        "- user object image list bool char uchar short ushort int uint float double vec2f vec2d vec3f vec3d vec4f "
        "vec4d quat plane matrixf matrixd matrix glenum string enum vec2b vec2ub vec2s vec2us vec2i vec2ui vec3b "
        "vec3ub vec3s "
        "vec3us vec3i vec3ui vec4b vec4ub vec4s vec4us vec4i vec4ui boundingboxf boundingboxd boundingspheref "
        "boundingsphered vector map flags",
        " ");
    return std::string(names.at(static_cast<std::size_t>(type)));
}

/// A name may come in any letter case, and without its library if only one library has it.
const RegisteredClass& classCalled(const Registry& registry, const std::string& given) {
    if (const RegisteredClass* exact = registry.findClass(given)) return *exact;
    const bool hasLibrary = given.find("::") != std::string::npos;
    std::vector<std::string> candidates;
    std::vector<std::string> matches;
    for (const RegisteredClass* registered : registry.classes()) {
        const std::string_view name = registered->wrapper->name;
        candidates.emplace_back(hasLibrary ? name : name.substr(name.rfind(':') + 1));
        if (lowerCase(candidates.back()) == lowerCase(given)) matches.emplace_back(name);
    }
    if (matches.size() == 1) return *registry.findClass(matches.front());
    if (!matches.empty()) refuse("several classes are called " + inQuotes(given) + ": " + join(matches, ", "));
    const std::string nearest = nearestMatch(given, candidates);
    refuse("no class is called " + inQuotes(given) + "; " +
           (nearest.empty() ? "osgserial classes lists them, and --classes or --plugin adds more"
                            : "did you mean " + nearest + "?"));
}

std::optional<int> sinceOf(const VersionRange& range) {
    return range.first != VersionRange().first ? std::optional(range.first) : std::nullopt;
}

std::optional<int> untilOf(const VersionRange& range) {
    return range.last != VersionRange().last ? std::optional(range.last) : std::nullopt;
}

bool isInAnyFile(const Associate& link) { return link.versions.first <= link.versions.last; }

std::vector<Associate> chainOf(const RegisteredClass& registered) {
    std::vector<Associate> chain;
    std::ranges::copy_if(registered.chain, std::back_inserter(chain), isInAnyFile);
    return chain;
}

Json fieldJson(const Serializer& field) {
    const Json layout = field.variant == nullptr
                            ? Json()
                            : Json::object({{field.belongsToVariant ? "only" : "not", field.variant->name}});
    return Json::object({{"name", field.name},
                         {"type", nameOf(field.type)},
                         {"since", sinceOf(field.versions)},
                         {"until", untilOf(field.versions)},
                         {"layout", layout}});
}

Json linkJson(const Associate& link) {
    return Json::object(
        {{"name", link.wrapper->name}, {"since", sinceOf(link.versions)}, {"until", untilOf(link.versions)}});
}

Json classJson(const RegisteredClass* registered) {
    const ObjectWrapper& wrapper = *registered->wrapper;
    const Json domain = Json::object({{"name", wrapper.domain}, {"version", wrapper.domainVersion}});
    return Json::object({{"name", wrapper.name},
                         {"abstract", wrapper.create == nullptr},
                         {"domain", wrapper.domain.empty() ? Json() : domain},
                         {"chain", Json::array(chainOf(*registered), linkJson)},
                         {"fields", Json::array(wrapper.fields, fieldJson)}});
}

/// With a name: that class, then the others of its chain, which hold the rest of its fields.
std::vector<const RegisteredClass*> classesFor(const Registry& registry, const std::string& name) {
    if (name.empty()) return registry.classes();
    std::vector classes{&classCalled(registry, name)};
    for (const Associate& link : chainOf(*classes.front())) {
        if (link.wrapper != classes.front()->wrapper) classes.push_back(registry.findClass(link.wrapper->name));
    }
    return classes;
}

std::string textOf(const VersionRange& range) {
    std::vector<std::string> limits;
    if (const auto since = sinceOf(range)) limits.push_back("since " + std::to_string(*since));
    if (const auto until = untilOf(range)) limits.push_back("until " + std::to_string(*until));
    return range.first > range.last ? "in no version" : join(limits, ", ");
}

std::string listText(const Registry& registry) {
    Table table("ll");
    for (const RegisteredClass* registered : registry.classes()) {
        std::vector<std::string> bases;
        for (const Associate& link : chainOf(*registered)) {
            if (link.wrapper != registered->wrapper) bases.emplace_back(link.wrapper->name);
        }
        table.add({std::string(registered->wrapper->name), join(bases, " ")});
    }
    return table.toText();
}

std::string classText(const RegisteredClass& registered) {
    Table table("llll");
    for (const Associate& link : chainOf(registered)) {
        const ObjectWrapper& wrapper = *link.wrapper;
        const std::string domain =
            "domain " + std::string(wrapper.domain) + ":" + std::to_string(wrapper.domainVersion);
        table.add({std::string(wrapper.name), "", textOf(link.versions), wrapper.domain.empty() ? "" : domain});
        for (const Serializer& field : wrapper.fields) {
            std::string layout = field.belongsToVariant ? "only in layout " : "not in layout ";
            layout = field.variant != nullptr ? layout.append(field.variant->name) : "";
            table.add({"  " + std::string(field.name), nameOf(field.type), textOf(field.versions), layout});
        }
    }
    return table.toText();
}

std::string describe(const Registry& registry, const ClassesRequest& request) {
    if (request.wantsJson) {
        return Json::object({{"classes", Json::array(classesFor(registry, request.name), classJson)}}).toText();
    }
    return request.name.empty() ? listText(registry) : classText(classCalled(registry, request.name));
}

}  // namespace

Command classesCommand() {
    const auto request = std::make_shared<ClassesRequest>();
    return {"classes",
            "List the classes that files can hold, or the fields of one.",
            {"osgserial classes", "osgserial classes osg::PagedLOD"},
            {optional(argument("NAME", request->name, "A class, such as osg::Geometry or just Geometry")),
             flag("--json", request->wantsJson, "Print JSON")},
            [request](const ExtendedRegistry& host) {
                printResult(describe(host.registry(), *request));
                return exitSuccess;
            }};
}

}  // namespace osgserial::cli
