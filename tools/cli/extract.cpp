#include <osgserial/inspect/extract.h>

#include <set>

#include "common/table.h"
#include "json.h"
#include "report_request.h"

namespace osgserial::cli {
namespace {

struct ExtractRequest : ReportRequest {
    std::string folder;
};

std::string formNameOf(const ExtractedFile& file) {
    using enum ExtractedFile::Form;
    return file.form == Original ? "original" : file.form == Encoded ? "encoded" : "raw";
}

Json asJson(const ExtractRequest& request, const std::vector<ExtractedFile>& files) {
    const auto describe = [&](const ExtractedFile& each) {
        return Json::object({{"file", each.file.string()},
                             {"kind", each.kind},
                             {"form", formNameOf(each)},
                             {"bytes", each.bytes},
                             {"path", each.path}});
    };
    return Json::object({{"file", request.input}, {"extracted", Json::array(files, describe)}});
}

std::string asPlainText(const ExtractRequest& request, const std::vector<ExtractedFile>& files) {
    if (files.empty()) return printable(inputName(request.input)) + ": no embedded images or shaders\n";
    Table table("llrl");
    std::set<std::filesystem::path> listed;
    for (const ExtractedFile& each : files) {
        if (listed.insert(each.file).second)
            table.add({each.kind, formNameOf(each), byteSize(each.bytes), each.file.string()});
    }
    table.shortenTo(request.rowLimit(100));
    return table.toText();
}

int extract(const Registry& registry, const ExtractRequest& request) {
    if (request.folder.empty()) refuse("extract needs IN and FOLDER, as in: osgserial extract tile.osgb textures");
    if (request.folder == pipeName) refuse("extract writes files, so FOLDER cannot be standard output");
    request.report(registry, [&](const Document& document) {
        const std::vector<ExtractedFile> files = extractFiles(registry, document, request.folder);
        return request.wantsJson ? asJson(request, files).toText() : asPlainText(request, files);
    });
    return exitSuccess;
}

}  // namespace

Command extractCommand() {
    const auto request = std::make_shared<ExtractRequest>();
    return {"extract",
            "Save the images and shaders that are inside a scene as files.",
            {"osgserial extract tile.osgb textures"},
            request->options({argument("FOLDER", request->folder, "Where the files go; none there is replaced"),
                              request->allOption()}),
            [request](const ExtendedRegistry& host) { return extract(host.registry(), *request); }};
}

}  // namespace osgserial::cli
