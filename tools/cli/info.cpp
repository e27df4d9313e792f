#include <osgserial/assets/file_tree.h>
#include <osgserial/core/format.h>
#include <osgserial/core/text.h>
#include <osgserial/inspect/info.h>

#include <algorithm>

#include "common/table.h"
#include "json.h"
#include "report_request.h"
#include "scene_figures.h"
#include "survey_report.h"

namespace osgserial::cli {
namespace {

constexpr std::array<Figure<ByteUsage>, 6> byteFigures{{{"images", &ByteUsage::images},
                                                        {"arrays", &ByteUsage::arrays},
                                                        {"primitives", &ByteUsage::primitives},
                                                        {"shaders", &ByteUsage::shaders},
                                                        {"unknown", &ByteUsage::unknown},
                                                        {"other", &ByteUsage::other}}};

struct Report {
    const Registry& registry;
    const ReportRequest& request;
    const Document& document;
    SceneInfo info = sceneInfo(registry, document);

    std::optional<std::uintmax_t> fileSize() const {
        std::error_code error;
        const std::uintmax_t size = std::filesystem::file_size(request.input, error);
        return error || request.input == pipeName ? std::nullopt : std::optional(size);
    }

    const char* content() const {
        const ContentType type = document.header.content;
        return type == ContentType::Scene ? "scene" : type == ContentType::Image ? "image" : "object";
    }
};

Json imageJson(const ImageInfo& image) {
    const auto side = [&](auto member) { return image.size ? Json(*image.size.*member) : Json(); };
    return Json::object({{"name", image.name},
                         {"storage", image.storage},
                         {"format", image.format},
                         {"width", side(&Vec3<std::int64_t>::x)},
                         {"height", side(&Vec3<std::int64_t>::y)},
                         {"depth", side(&Vec3<std::int64_t>::z)},
                         {"bytes", image.bytes}});
}

Json fileJson(const ExternalFile& file) {
    return Json::object({{"kind", file.kindName()},
                         {"name", file.name},
                         {"status", file.status()},
                         {"foundAt", file.found ? Json(file.found->string()) : Json()},
                         {"uses", file.uses}});
}

Json classUsageJson(const ClassUsage& usage) {
    return Json::object(
        {{"name", usage.name}, {"known", usage.isKnown}, {"objects", usage.objects}, {"bytes", usage.bytes}});
}

Json clipJson(const ClipSummary& clip) { return Json::object({{"name", clip.name}, {"seconds", clip.seconds}}); }

Json domainJson(const Domain& domain) { return Json::object({{"name", domain.name}, {"version", domain.version}}); }

Json asJson(const Report& report) {
    const SceneInfo& info = report.info;
    const Ref<Object>& root = report.document.root;
    return Json::object({{"file", report.request.input},
                         {"fileBytes", report.fileSize()},
                         {"format", report.document.format},
                         {"version", report.document.header.version},
                         {"compressor", nullIfEmpty(info.compressor)},
                         {"encrypted", report.document.packaging.isEncrypted},
                         {"checksum", nullIfEmpty(report.document.packaging.checksum)},
                         {"content", report.content()},
                         {"domains", Json::array(report.document.header.domains, domainJson)},
                         {"root", root ? Json::object({{"class", info.rootClass}, {"name", info.rootName}}) : Json()},
                         {"stored", jsonOf(info.counts.stored, countFigures)},
                         {"instanced", jsonOf(info.counts.instanced, countFigures)},
                         {"shown", jsonOf(info.counts.shown, countFigures)},
                         {"georeference", jsonOf(info.georeference)},
                         {"map", jsonOf(info.map)},
                         {"bounds", jsonOf(info.bounds)},
                         {"contentBounds", jsonOf(info.contentBounds)},
                         {"dependsOnUnknown", jsonOf(info.dependsOnUnknown)},
                         {"clips", info.clips ? Json::array(*info.clips, clipJson) : Json()},
                         {"images", Json::array(info.images, imageJson)},
                         {"externalFiles", Json::array(info.externalFiles, fileJson)},
                         {"bytes", jsonOf(info.bytes, byteFigures)},
                         {"classes", Json::array(info.bytes.classes, classUsageJson)}});
}

std::string heading(const Report& report) {
    const FileHeader& header = report.document.header;
    std::vector<std::string> facts{report.document.format};
    // The version is one to write the scene in, and says nothing about a file that cannot be written that way.
    const FileFormat::Traits traits = traitsOf(*report.registry.findFormat(report.document.format));
    if (traits.canWrite && !traits.isForExchange) facts.push_back("version " + std::to_string(header.version));
    if (!report.info.compressor.empty()) facts.push_back("compressed with " + report.info.compressor);
    if (report.document.packaging.isEncrypted) facts.emplace_back("encrypted");
    if (const std::string& checksum = report.document.packaging.checksum; !checksum.empty()) {
        facts.push_back("MD5 " + checksum + (report.request.reader.ignoreChecksum ? " (not checked)" : ""));
    }
    for (const Domain& domain : header.domains) {
        facts.push_back("domain " + domain.name + ":" + std::to_string(domain.version));
    }
    if (const auto size = report.fileSize()) facts.push_back(byteSize(*size));
    const Ref<Object>& root = report.document.root;
    return printable(inputName(report.request.input) + ": " + join(facts, ", ")) + "\n" +
           printable("Root: " +
                     (root ? report.info.rootClass + (root->name.empty() ? "" : " " + inQuotes(report.info.rootName))
                           : "none")) +
           "\n";
}

std::string countSection(const SceneCounts& counts) {
    if (counts.stored.nodes == 0) return {};
    const auto figure = [](std::uint64_t count) { return count == UINT64_MAX ? "over 10^19" : grouped(count); };
    Table table("lrrr");
    table.add({"", "stored", "instanced", "shown"});
    for (const auto& [key, member] : countFigures) {
        if (counts.stored.*member > 0)
            table.add(
                {key, figure(counts.stored.*member), figure(counts.instanced.*member), figure(counts.shown.*member)});
    }
    return table.toSection("Counts");
}

std::string clipSection(const std::vector<ClipSummary>& clips, std::size_t rows) {
    Table table("rl");
    for (const ClipSummary& clip : clips) table.add({decimal(clip.seconds, 2) + " s", clip.name});
    table.shortenTo(rows);
    return table.toSection(counted(clips.size(), "clip"));
}

std::string imageSection(const std::vector<ImageInfo>& images, std::size_t rows) {
    Table table("rlrll");
    for (const ImageInfo& image : images) {
        table.add({image.sizeText(), image.format.value_or(""), image.bytes ? byteSize(*image.bytes) : "",
                   image.storage == "file" ? "embedded" : image.storage, image.name});
    }
    table.shortenTo(rows);
    return table.toSection(counted(images.size(), "image"));
}

std::string fileSection(std::vector<ExternalFile> files, std::size_t rows) {
    std::ranges::stable_sort(files, std::greater(), &ExternalFile::isMissing);
    const auto missing = static_cast<std::size_t>(std::ranges::count_if(files, &ExternalFile::isMissing));
    Table table("lll");
    for (const ExternalFile& file : files) table.add({file.status(), file.kindName(), file.name});
    table.shortenTo(rows);
    return table.toSection(counted(files.size(), "external file") +
                           (missing > 0 ? ", " + grouped(missing) + " missing" : ""));
}

std::string byteSection(const ByteUsage& usage) {
    Table table("lrr");
    for (const auto& [key, member] : byteFigures) {
        if (usage.*member == 0) continue;
        const double share = 100 * static_cast<double>(usage.*member) / static_cast<double>(usage.total());
        table.add({key, byteSize(usage.*member), decimal(share, 1) + "%"});
    }
    return table.toSection("Bytes, about " + byteSize(usage.total()) + " as uncompressed binary");
}

std::string classSection(const std::vector<ClassUsage>& classes, bool areKnown, std::size_t rows) {
    Table table("lrr");
    for (const ClassUsage& usage : classes) {
        if (usage.isKnown == areKnown) table.add({usage.name, grouped(usage.objects), byteSize(usage.bytes)});
    }
    table.shortenTo(rows);
    return table.toSection(areKnown ? "Objects by class" : "Objects of unknown classes");
}

std::string asPlainText(const Report& report) {
    const SceneInfo& info = report.info;
    const std::size_t rows = report.request.rowLimit(12);
    const bool claimsMore = info.bounds != info.contentBounds;
    return heading(report) + countSection(info.counts) + mapSection(info.georeference, info.map) +
           boundsSection("Bounds", info.contentBounds) +
           (claimsMore ? boundsSection("Bounds, with those that its nodes state", info.bounds) : "") +
           unknownSection(info.dependsOnUnknown, "counts, bounds and files") +
           (info.clips ? clipSection(*info.clips, rows) : "") + imageSection(info.images, rows) +
           fileSection(info.externalFiles, rows) + byteSection(info.bytes) +
           classSection(info.bytes.classes, true, 2 * rows) + classSection(info.bytes.classes, false, rows);
}

}  // namespace

Command infoCommand() {
    const auto request = std::make_shared<ReportRequest>();
    Command command{
        "info",
        "Sum up a scene: counts, bounds, clips, images, files and sizes. Or a folder: totals and levels.",
        {"osgserial info tile.osgb", "osgserial info tile.osgb --json | jq .stored.triangles", "osgserial info survey"},
        request->optionsWithFolders(),
        [request](const ExtendedRegistry& host) {
            if (isFolder(request->input)) return describeSurvey(host.registry(), *request);
            request->report(host.registry(), [&](const Document& document) {
                const Report report{host.registry(), *request, document};
                return request->wantsJson ? asJson(report).toText() : asPlainText(report);
            });
            return exitSuccess;
        }};
    command.addGroup("Place on the map", request->reader.placeOptions());
    return command;
}

}  // namespace osgserial::cli
