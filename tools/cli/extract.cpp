#include <osgserial/core/file_names.h>
#include <osgserial/core/files.h>

#include <algorithm>
#include <set>

#include "inspect/embedded_files.h"
#include "json.h"
#include "report_request.h"
#include "table.h"
#include "terminal.h"

namespace osgserial::cli {
namespace fs = std::filesystem;
namespace {

using namespace inspect;

struct ExtractRequest : ReportRequest {
    std::string folder;
};

struct SavedFile {
    fs::path path;
    std::string_view kind;
    std::string_view form;
    std::size_t bytes = 0;
    const Object* object = nullptr;
};

std::string_view nameOf(EmbeddedFile::Form form) {
    return form == EmbeddedFile::Form::Original ? "original" : form == EmbeddedFile::Form::Encoded ? "encoded" : "raw";
}

/// False if something else has that name. A link is something else, wherever it leads.
bool saveUnlessTaken(const fs::path& path, ByteView content, const FileOptions& options) {
    std::error_code error;
    const fs::file_status status = fs::symlink_status(path, error);
    if (!fs::exists(status)) {
        writeFile(path, content, options);
        return true;
    }
    return fs::is_regular_file(status) && fs::file_size(path, error) == content.size() &&
           std::ranges::equal(readFile(path), content);
}

fs::path save(const fs::path& folder, const EmbeddedFile& file, const FileOptions& options) {
    makeFolder(folder, options.audience);
    if (saveUnlessTaken(folder / file.name, file.content, options)) return folder / file.name;
    fs::path path = folder / nameWithChecksum(file.name, file.content);
    if (saveUnlessTaken(path, file.content, options)) return path;
    throw Error(ErrorCode::Io,
                Diagnostic{"a different file has this name; move it, or extract to another folder", path.string()});
}

Json asJson(const ExtractRequest& request, const ObjectIndex& index, const std::vector<SavedFile>& files) {
    const auto describe = [&](const SavedFile& file) {
        return Json::object({{"file", file.path.string()},
                             {"kind", file.kind},
                             {"form", file.form},
                             {"bytes", file.bytes},
                             {"path", index.pathOf(*file.object)}});
    };
    return Json::object({{"file", request.input}, {"extracted", Json::array(files, describe)}});
}

std::string asPlainText(const ExtractRequest& request, const std::vector<SavedFile>& files) {
    if (files.empty()) return printable(inputName(request.input)) + ": no embedded images or shaders\n";
    Table table("llrl");
    std::set<fs::path> listed;
    for (const SavedFile& file : files) {
        if (!listed.insert(file.path).second) continue;
        table.add({std::string(file.kind), std::string(file.form), byteSize(file.bytes), file.path.string()});
    }
    table.shortenTo(request.rowLimit(100));
    return table.toText();
}

int extract(const Registry& registry, const ExtractRequest& request) {
    if (request.folder.empty()) refuse("extract needs IN and FOLDER, as in: osgserial extract tile.osgb textures");
    if (request.folder == pipeName) refuse("extract writes files, so FOLDER cannot be standard output");
    request.report(registry, [&](const Document& document) {
        const ObjectIndex index(registry, document.root);
        const FileOptions options{document.sources, document.sources->audienceOfPlainOutput()};
        std::vector<SavedFile> files;
        forEachEmbeddedFile(index, [&](const EmbeddedFile& file) {
            files.push_back(
                {save(request.folder, file, options), file.kind, nameOf(file.form), file.content.size(), file.object});
        });
        return request.wantsJson ? asJson(request, index, files).toText() : asPlainText(request, files);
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
