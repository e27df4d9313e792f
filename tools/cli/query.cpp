#include <osgserial/scene/shape.h>
#include <osgserial/spatial/node_graph.h>
#include <unistd.h>

#include <algorithm>

#include "folders/world_input.h"
#include "json.h"
#include "number_list.h"
#include "query_world.h"
#include "report_request.h"
#include "table.h"
#include "terminal.h"

namespace osgserial::cli {
namespace {

struct QueryRequest : ReportRequest {
    std::vector<Question> questions;
    QuerySettings settings;
    WorldInput world;
};

bool asksForGround(const Question& question) { return std::holds_alternative<Question::Ground>(question.figure); }

/// Adding 0 turns -0 into 0.
Json vectorAsJson(const Vec3d& vector) { return std::vector{vector.x + 0.0, vector.y + 0.0, vector.z + 0.0}; }

Json answerAsJson(const QueryAnswer& answer, const Question& question, std::size_t number) {
    Json entry = Json::object({{"query", number}, {"path", answer.path}, {"type", nameOfKind(answer.kind)}});
    if (answer.otherKind != ObjectKind::None) {
        entry.add("otherPath", answer.otherPath);
        entry.add("otherType", nameOfKind(answer.otherKind));
    }
    if (const std::optional<RayHit>& hit = answer.hit) {
        asksForGround(question) ? entry.add("height", hit->point.z + 0.0) : entry.add("distance", hit->distance);
        entry.add("point", vectorAsJson(hit->point));
        entry.add("normal", vectorAsJson(hit->normal));
    }
    return entry;
}

std::string measurementText(double number) {
    std::string text = decimal(number, 6);
    if (text.find('e') != std::string::npos) return text;
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return text;
}

std::string coordinatesText(const Vec3d& vector) {
    return measurementText(vector.x) + "," + measurementText(vector.y) + "," + measurementText(vector.z);
}

std::string answersAsText(const std::vector<QueryAnswer>& answers, const Question& question, std::string_view indent) {
    if (answers.empty()) return std::string(indent) + "nothing found\n";
    const bool hasHits = answers.front().hit.has_value();
    Table table(hasHits ? "rllll" : "llll");
    if (hasHits) table.add({asksForGround(question) ? "height" : "distance", "point", "normal", "type", "path"});
    for (const QueryAnswer& answer : answers) {
        const std::string kind(nameOfKind(answer.kind));
        if (const std::optional<RayHit>& hit = answer.hit) {
            table.add({measurementText(asksForGround(question) ? hit->point.z : hit->distance),
                       coordinatesText(hit->point), coordinatesText(hit->normal), kind, answer.path});
        } else if (answer.otherKind != ObjectKind::None) {
            table.add({kind, answer.path, std::string(nameOfKind(answer.otherKind)), answer.otherPath});
        } else {
            table.add({kind, answer.path});
        }
    }
    return table.toText(indent);
}

Ref<Node> nodeToSearch(const Ref<Object>& root) {
    if (Ref<Node> node = as<Node>(root)) return node;
    if (Ref<Shape> shape = as<Shape>(root)) {
        auto drawable = make<ShapeDrawable>();
        drawable->shape = std::move(shape);
        return drawable;
    }
    const NodeGraph graph(root);
    if (graph.entries.empty()) refuse("the file holds no node, so there is nothing to search");
    return graph.entries.back().node;
}

std::string answerAll(const Registry& registry, const QueryRequest& request, const WarningSink& onWarning) {
    Progress progress;
    progress.setStep("reading " + inputName(request.input));
    const Document document = readWorld(registry, request.reader, request.input, onWarning);
    try {
        progress.setStep("searching " + inputName(request.input));
        QueriedWorld world(registry, nodeToSearch(document.root), request.settings,
                           pagerOptionsOf(registry, request.reader, folderOfWorld(request.input), document.sources,
                                          request.world.memory, onWarning));
        const bool hasTitles = request.questions.size() > 1;
        Json all = Json::array();
        std::string text;
        std::size_t number = 0;
        for (const Question& question : request.questions) {
            const std::vector<QueryAnswer> answers = world.answer(question);
            ++number;
            if (request.wantsJson) {
                for (const QueryAnswer& answer : answers) all.push(answerAsJson(answer, question, number));
            } else {
                text +=
                    (hasTitles ? question.text + "\n" : "") + answersAsText(answers, question, hasTitles ? "  " : "");
            }
        }
        return request.wantsJson ? all.toText() : text;
    } catch (const Error& error) {
        // These are not the limits that --limit raises.
        const ErrorCode code = error.code() == ErrorCode::LimitExceeded ? ErrorCode::Unsupported : error.code();
        throw Error(code, error.diagnostic()).inFile(inputName(request.input));
    }
}

int runQueries(const Registry& registry, QueryRequest& request) {
    if (request.input.empty()) refuse("name the scene or the folder to search");
    findManagerFactory(registry, request.settings.manager);
    if (request.questions.empty() && request.input != pipeName && isatty(STDIN_FILENO) == 0)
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
    const auto setMaxCount = [&most = request->settings.maxCount](const std::string& given) {
        const int count = wholeNumber(given).value_or(0);
        if (count < 1) refuseValue("--max", given, "a number of hits, such as 1");
        most = static_cast<std::size_t>(count);
    };
    Command command{
        "query",
        "Find what a ray hits, what lies in a region, what touches what, or the ground.",
        {"osgserial query pier.osgb --ray 0,0,50,0,0,-1 --json", "osgserial query survey/ --ground 1200,860",
         "osgserial query pier.osgb --type geometry < queries.txt"},
        request->options({option("--max", "N", setMaxCount, "Give at most this many hits for each query"),
                          option("--manager", "TYPE", request->settings.manager, "The scene manager (default: octree)"),
                          request->world.memoryOption()}),
        [request](const ExtendedRegistry& host) { return runQueries(host.registry(), *request); }};
    command.options.front().help = "The scene, recognised by its content, or a survey's folder; - is standard input";
    command.addGroup("Queries (with none, one to a line from standard input, as: ground 4,5)",
                     questionOptions(request->questions));
    command.addGroup("Filters", filterOptions(request->settings.filter));
    return command;
}

}  // namespace osgserial::cli
