#include <osgserial/platform/process.h>
#include <osgserial/spatial/managed_scene.h>
#include <osgserial/spatial/map_world.h>

#include <algorithm>

#include "common/number_list.h"
#include "common/showing.h"
#include "common/table.h"
#include "common/terminal.h"
#include "json.h"
#include "query_question.h"
#include "report_request.h"
#include "scene_figures.h"

namespace osgserial::cli {
namespace {

struct QueryRequest : ReportRequest {
    std::vector<Question> questions;
    std::string manager = "octree";
    QueryFilter filter;
    bool isOnMap = false;
    std::size_t maxCount = SIZE_MAX;
    std::uint64_t memory = PagerOptions::usualMemoryBudget;
};

/// One row of the result.
struct QueryAnswer {
    FoundObject object;
    std::optional<SurfaceHit> hit = {};     ///< Of a ray or the ground.
    std::optional<FoundObject> other = {};  ///< Of a pair.
};

/// The world is a PagedWorld or a MapWorld.
std::vector<QueryAnswer> answersTo(const Question& question, auto& world, const QueryRequest& request) {
    const QueryFilter& filter = request.filter;
    std::vector<QueryAnswer> answers;
    if (const auto* ray = std::get_if<Ray>(&question.figure)) {
        for (const SurfaceHit& hit : world.castRay(*ray, filter, request.maxCount))
            answers.push_back({hit.object, hit});
    } else if (const auto* ground = std::get_if<Question::Ground>(&question.figure)) {
        if (const auto hit = world.groundAt(ground->x, ground->y, filter)) answers.push_back({hit->object, hit});
    } else if (const auto* region = std::get_if<Region>(&question.figure)) {
        for (FoundObject& object : world.findIn(*region, filter, request.maxCount))
            answers.push_back({std::move(object)});
    } else {
        for (auto& [first, second] : world.findPairs(filter)) {
            if (answers.size() < request.maxCount) answers.push_back({std::move(first), {}, std::move(second)});
        }
    }
    return answers;
}

bool asksForGround(const Question& question) { return std::holds_alternative<Question::Ground>(question.figure); }

/// Adding 0 turns -0 into 0.
Json vectorAsJson(const Vec3d& vector) { return std::vector{vector.x + 0.0, vector.y + 0.0, vector.z + 0.0}; }

Json answerAsJson(const QueryAnswer& answer, const Question& question, std::size_t number, const ClassNames& unknown) {
    Json entry =
        Json::object({{"query", number}, {"path", answer.object.path}, {"type", nameOfKind(answer.object.kind)}});
    if (answer.other) {
        entry.add("otherPath", answer.other->path);
        entry.add("otherType", nameOfKind(answer.other->kind));
    }
    if (const std::optional<SurfaceHit>& hit = answer.hit) {
        asksForGround(question) ? entry.add("height", hit->point.z + 0.0) : entry.add("distance", hit->distance);
        entry.add("point", vectorAsJson(hit->point));
        entry.add("normal", vectorAsJson(hit->normal));
    }
    if (!unknown.empty()) entry.add("dependsOnUnknown", jsonOf(unknown));
    return entry;
}

std::string measurementText(double number, int digits = 6) {
    std::string text = decimal(number, digits);
    if (text.find('e') != std::string::npos) return text;
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return text;
}

std::string coordinatesText(const Vec3d& vector, bool isInDegrees = false) {
    const int digits = isInDegrees ? 9 : 6;
    return measurementText(vector.x, digits) + "," + measurementText(vector.y, digits) + "," +
           measurementText(vector.z);
}

std::string answersAsText(const std::vector<QueryAnswer>& answers, const Question& question, std::string_view indent,
                          bool isInDegrees) {
    if (answers.empty()) return std::string(indent) + "nothing found\n";
    const bool hasHits = answers.front().hit.has_value();
    Table table(hasHits ? "rllll" : "llll");
    if (hasHits) table.add({asksForGround(question) ? "height" : "distance", "point", "normal", "type", "path"});
    for (const QueryAnswer& answer : answers) {
        const std::string kind(nameOfKind(answer.object.kind));
        if (const std::optional<SurfaceHit>& hit = answer.hit) {
            table.add({measurementText(asksForGround(question) ? hit->point.z : hit->distance),
                       coordinatesText(hit->point, isInDegrees), coordinatesText(hit->normal), kind,
                       answer.object.path});
        } else if (answer.other) {
            table.add({kind, answer.object.path, std::string(nameOfKind(answer.other->kind)), answer.other->path});
        } else {
            table.add({kind, answer.object.path});
        }
    }
    return table.toText(indent);
}

std::string answerAll(const Registry& registry, const QueryRequest& request, const WarningSink& onWarning) {
    Progress progress;
    progress.setStep("reading " + inputName(request.input));
    const Document document = request.reader.open(registry, request.input, onWarning);
    try {
        progress.setStep("searching " + inputName(request.input));
        if (hasPages(as<Node>(document.root))) returnFreedMemoryPromptly();
        PagedWorld world(registry, document,
                         {request.manager, request.memory, request.reader.readOptions(onWarning, document.sources)});
        std::optional<MapWorld> map;
        if (request.isOnMap) map.emplace(world, document);
        const bool hasTitles = request.questions.size() > 1;
        Json all = Json::array();
        std::string text;
        std::size_t number = 0;
        for (const Question& question : request.questions) {
            const std::vector<QueryAnswer> answers =
                map ? answersTo(question, *map, request) : answersTo(question, world, request);
            ++number;
            if (request.wantsJson) {
                for (const QueryAnswer& answer : answers)
                    all.push(answerAsJson(answer, question, number, world.dependsOnUnknown()));
            } else {
                text += (hasTitles ? question.text + "\n" : "") +
                        answersAsText(answers, question, hasTitles ? "  " : "", map && map->isInDegrees());
            }
        }
        return request.wantsJson ? all.toText() : text;
    } catch (const Error& error) {
        throw error.inFile(inputName(request.input));
    }
}

int runQueries(const Registry& registry, QueryRequest& request) {
    if (request.input.empty()) refuse("name the scene or the folder to search");
    findManagerFactory(registry, request.manager);
    if (request.questions.empty() && request.input != pipeName && !isTerminal(stdin))
        request.questions = questionsOnStandardInput();
    if (request.questions.empty())
        refuse("ask with --ray, --sphere, --box, --planes, --pairs or --ground, or with such lines on standard input");

    std::vector<Warning> warnings;  // Held back, so that a failure is one line.
    const std::string result =
        answerAll(registry, request, [&](const Warning& warning) { warnings.push_back(warning); });
    std::ranges::for_each(warnings, printWarning);
    printResult(result);
    return exitSuccess;
}

}  // namespace

Command queryCommand() {
    const auto request = std::make_shared<QueryRequest>();
    const auto setMaxCount = [&most = request->maxCount](const std::string& given) {
        const int count = wholeNumber(given).value_or(0);
        if (count < 1) refuseValue("--max", given, "a number of hits, such as 1");
        most = static_cast<std::size_t>(count);
    };
    Command command{"query",
                    "Find what a ray hits, what lies in a region, what touches what, or the ground.",
                    {"osgserial query pier.osgb --ray 0,0,50,0,0,-1 --json",
                     "osgserial query survey/ --map --ground 501200,2488860",
                     "osgserial query pier.osgb --type geometry < queries.txt"},
                    request->options(
                        {flag("--map", request->isOnMap, "Take and give map coordinates: easting, northing and height"),
                         option("--max", "N", setMaxCount, "Give at most this many hits for each query"),
                         option("--manager", "TYPE", request->manager, "The scene manager (default: octree)"),
                         memoryOption(request->memory)}),
                    [request](const ExtendedRegistry& host) { return runQueries(host.registry(), *request); }};
    command.options.front().help = "The scene, recognised by its content, or a survey's folder; - is standard input";
    command.addGroup("Queries (with none, one to a line from standard input, as: ground 4,5)",
                     questionOptions(request->questions));
    command.addGroup("Filters", filterOptions(request->filter));
    command.addGroup("Place on the map", request->reader.placeOptions());
    return command;
}

}  // namespace osgserial::cli
