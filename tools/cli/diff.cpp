#include "diff.h"

#include <charconv>
#include <cmath>

#include "batch.h"
#include "common/showing.h"
#include "common/terminal.h"

namespace osgserial::cli {
namespace {

double parseTolerance(const std::string& text) {
    double tolerance = 0;
    const char* const end = text.data() + text.size();
    const auto parsed = std::from_chars(text.data(), end, tolerance);
    if (parsed.ec != std::errc{} || parsed.ptr != end || !std::isfinite(tolerance) || tolerance < 0)
        refuse("--tolerance cannot be " + inQuotes(text) + "; give a number that is not negative, such as 0.001");
    return tolerance;
}

std::string_view nameOf(Difference::Kind kind) {
    switch (kind) {
        case Difference::Kind::Added: return "added";
        case Difference::Kind::Removed: return "removed";
        case Difference::Kind::Moved: return "moved";
        case Difference::Kind::Sharing: return "sharing";
        case Difference::Kind::Changed: break;
    }
    return "changed";
}

Json toJson(const Difference& difference) {
    Json entry = Json::object(
        {{"kind", nameOf(difference.kind)}, {"path", difference.path}, {"description", difference.description}});
    if (!difference.left.empty()) entry.add("a", difference.left);
    if (!difference.right.empty()) entry.add("b", difference.right);
    if (difference.differingElements > 0) entry.add("differingElements", difference.differingElements);
    if (difference.largestDifference > 0) entry.add("largestDifference", difference.largestDifference);
    return entry;
}

Comparison compareFiles(const Registry& registry, const DiffRequest& request) {
    Progress progress;
    const auto read = [&](const std::string& path) {
        progress.setStep("reading " + inputName(path));
        return request.reader.read(registry, path, printWarning);
    };
    const Document left = read(request.left);
    const Document right = read(request.right);
    progress.setStep("comparing");
    return compareDocuments(registry, left, right, request.options);
}

int diff(const Registry& registry, const DiffRequest& request) {
    if (request.right.empty()) refuse("diff needs two files: osgserial diff A B");
    if (request.left == pipeName && request.right == pipeName) refuse("only one of A and B can be standard input");
    if (request.comparesPictures) return diffPictures(registry, request);
    if (!request.pictureFile.empty()) refuse("-o saves the pictures that are compared; add --render");
    if (request.lighting != Lighting::Auto) refuse("--lighting is for comparing pictures; add --render");
    if (request.reader.place != PlaceOverride())
        refuse("--srs, --origin and --height-offset place A against B in a picture; add --render");
    if (isFolder(request.left) != isFolder(request.right)) refuse("A and B must be two files or two folders");
    if (isFolder(request.left)) return diffFolders(registry, request);
    const Comparison comparison = compareFiles(registry, request);
    Json json = Json::object({{"equal", comparison.total == 0}});
    if (request.asJson) addComparison(json, comparison);
    printResult(request.asJson ? json.toText() : asLines(comparison));
    return comparison.total == 0 ? exitSuccess : exitNo;
}

}  // namespace

void addComparison(Json& report, const Comparison& comparison) {
    report.add("total", comparison.total);
    report.add("differences", Json::array(comparison.differences, toJson));
}

std::string asLines(const Comparison& comparison) {
    if (comparison.total == 0) return {};
    std::string text;
    for (const Difference& each : comparison.differences)
        text += printable(each.path) + "\n    " + printable(each.description) + '\n';
    text += std::to_string(comparison.total) + (comparison.total == 1 ? " difference" : " differences");
    if (comparison.differences.size() < comparison.total)
        text += ", " + std::to_string(comparison.differences.size()) + " shown; --all shows every one";
    return text + '\n';
}

Command diffCommand() {
    const auto request = std::make_shared<DiffRequest>();
    const auto setTolerance = [request](const std::string& text) { request->options.tolerance = parseTolerance(text); };
    const auto showAll = [request](const std::string& /*given*/) { request->options.most = SIZE_MAX; };
    Command command{
        "diff",
        "Show how two scenes or two folders differ, whatever their encodings and versions.",
        {"osgserial diff pier.osgb pier.osgt", "osgserial diff old.osgb new.osgb --tolerance 0.001 --json",
         "osgserial diff survey survey-text", "osgserial diff pier.osgb pier.glb --render -o diff.png"},
        {
            argument("A", request->left, "The first scene or folder, or - for standard input"),
            argument("B", request->right, "The second scene or folder, or - for standard input"),
            option("--tolerance", "X", setTolerance, "Floating-point values at most this far apart are equal"),
            option("--all", "", showAll, "Show every difference, not only the first 100"),
            flag("--render", request->comparesPictures, "Compare pictures of the two, from several cameras"),
            option("-o", "FILE", request->pictureFile, "With --render, save A, B and the difference as a PNG"),
            lightingOption(request->lighting),
            flag("--json", request->asJson, "Print JSON"),
            jobsOption(request->reader.jobs),
        },
        [request](const ExtendedRegistry& host) { return diff(host.registry(), *request); }};
    command.addGroup("Place of A on the map, with --render", request->reader.placeOptions());
    command.addGroup("Reading", request->reader.options());
    return command;
}

}  // namespace osgserial::cli
