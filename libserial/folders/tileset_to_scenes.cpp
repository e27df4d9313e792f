#include "tileset_to_scenes.h"

#include <osgserial/assets/georeference.h>
#include <osgserial/assets/scene_names.h>
#include <osgserial/assets/tilesets.h>
#include <osgserial/core/dismantle.h>
#include <osgserial/core/number_text.h>
#include <osgserial/core/tileset_module.h>
#include <osgserial/folders/resume_stamp.h>

#include <atomic>

#include "tree_layout.h"

namespace osgserial {
namespace fs = std::filesystem;
namespace {

std::string metadataTextOf(const Georeference& place) {
    std::string system, origin;
    for (const char each : place.system)
        system += each == '&' ? "&amp;" : each == '<' ? "&lt;" : each == '>' ? "&gt;" : std::string(1, each);
    for (const double number : {place.origin.x, place.origin.y, place.origin.z}) {
        char digits[maxNumberLength];
        origin += (origin.empty() ? "" : ",") + std::string(digits, formatNumber(digits, number));
    }
    return "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<ModelMetadata version=\"1\">\n  <SRS>" + system +
           "</SRS>\n  <SRSOrigin>" + origin + "</SRSOrigin>\n</ModelMetadata>\n";
}

/// The top of the scene becomes `NAME.osgb`, and each page a file in `NAME_pages`.
class TilesetToScenes {
public:
    explicit TilesetToScenes(const FolderRequest& request)
        : request_(request),
          layout_(request),
          options_(request.options),
          rootName_(!layout_.rootOutput.empty()
                        ? layout_.rootOutput
                        : layout_.withNewExtension(request.input.stem().stem().string() + ".osgb")),
          stem_(parseSceneName(request.registry, rootName_)->stem) {
        options_.write.format = layout_.format != nullptr ? layout_.format->name() : "osgb";
        if (layout_.isExport())
            refuse(
                "a tileset becomes paged scenes, as with --to osgb, or one model such as site.glb; to convert the glTF "
                "files in its folder one by one, add --exclude " +
                    request.input.filename().string(),
                request.input);
        if (options_.inPlace || options_.edits.byName != edit::NamedEdits() || !request.folder.include.empty() ||
            !request.folder.exclude.empty())
            refuse("a tileset takes no --in-place, patterns or edits by name; convert it to osgb first", request.input);
        requireFitFor(layout_.format, options_);
    }

    FolderReport run() {
        const SchemaOutput schema(request_.registry, options_.schemaOutput, request_.input, request_.output);
        writePlace();
        const TreeListing pages = [this](const TreeVisitor& visit) {
            try {
                walkTileset(request_.registry, request_.input, options_.read, [&](const TreeEntry& page) {
                    if (request_.isCancelled()) throw FolderRequest::Cancelled();
                    if (!request_.folder.shard || request_.folder.shard->holds(page.name)) visit(page);
                });
            } catch (const FolderRequest::Cancelled&) {
                // The pages in hand are still concluded.
            }
        };
        const auto work = [this](const TreeEntry& page, const WarningSink& onWarning) {
            return convert(page, onWarning);
        };
        static_cast<BatchReport&>(report_) = runBatch(layout_.input, pages, work, request_.folder.batch);
        report_.skipped = skipped_;
        report_.wasCancelled = report_.wasCancelled || request_.isCancelled();
        if (!request_.folder.dryRun) schema.write();
        if (request_.folder.onReport) request_.folder.onReport(report_);
        return report_;
    }

private:
    /// With this name, the rules for a survey's roots know that all in it lies below the root.
    std::string folderOfPages() const { return stem_ + "_pages"; }
    std::string fileOf(const PageName& name) const { return name.page + rootName_.substr(stem_.size()); }

    void read(Conversion& scene, const std::string& name) const {
        scene.read(layout_.input / name);
        edit::Edits edits = options_.edits;
        if (name != layout_.rootScene) edits.placement.reset();
        scene.edit(edits);
    }

    void writePlace() const {
        const std::shared_ptr<Sources> sources = request_.newSources();
        Conversion top(
            request_.registry, options_, layout_.output / rootName_, sources, [](const Warning&) {}, layout_.input);
        read(top, layout_.rootScene);
        const std::optional<Georeference> place = georeferenceOf(top.document());
        const fs::path file = layout_.output / "metadata.xml";
        if (!options_.force && FileVersion::of(file) && parseMetadata(request_.newSources()->read(file)) != place)
            refuse("this gives another place than the tileset has; choose another OUT, or add --force", file);
        if (request_.folder.dryRun) return;
        makeFoldersLike(layout_.input, layout_.output, {});
        if (place)
            writeFile(file, asBytes(metadataTextOf(*place)), {.sources = sources, .encryption = top.encryption()});
    }

    /// On any thread.
    BatchConclusion convert(const TreeEntry& page, const WarningSink& onWarning) try {
        const std::optional<PageName> name = PageName::parse(page.name);
        const fs::path output =
            layout_.output / (name ? fs::path(folderOfPages()) / fileOf(*name) : fs::path(rootName_));
        TreeEntry input = entryOf(layout_.input, layout_.rootScene);
        input.name = page.name;
        const ResumeStamp stamp(request_, {layout_.input, layout_.output}, input, rootName_);
        if (request_.folder.resume && stamp.isOn(output) &&
            (!envelopeOfFile(output) || request_.opensAsOutput(output))) {
            ++skipped_;
            return {};
        }
        if (!request_.folder.dryRun) write(page.name, output, stamp, onWarning);
        return [this, page, output, size = FileVersion::of(output).value_or(FileVersion()).size] {
            ++report_.converted;
            report_.bytesRead += page.size;
            report_.bytesWritten += request_.folder.dryRun ? 0 : size;
            if (request_.folder.onFile) request_.folder.onFile({layout_.input / page.name, output, true});
        };
    } catch (const Error& error) {
        throw withWayOut(error, options_);
    }

    void write(const std::string& name, const fs::path& output, const ResumeStamp& stamp,
               const WarningSink& onWarning) const {
        const std::shared_ptr<Sources> sources = request_.newSources();
        Conversion scene(request_.registry, options_, output, sources, onWarning, layout_.input);
        read(scene, name);
        const bool isRoot = name == layout_.rootScene;
        if (Document top = scene.document(); isRoot && statedGeoreferenceOf(top)) {
            setGeoreference(top, std::nullopt);  // It would take precedence over the metadata.xml, which users edit.
            scene.take(top, request_.input.string());
        }
        const std::string folder = isRoot ? sources->names().spelled(folderOfPages()) + "/" : "";
        for (const FileReference& reference : scene.references()) {
            if (const std::optional<PageName> page = PageName::parse(*reference.name))
                *reference.name = folder + fileOf(*page);
        }
        makeFolder(output.parent_path(), Audience::of(layout_.input));
        scene.placeAssets();
        scene.write({.beforeCommit = [&](const fs::path& written, const std::vector<fs::path>& sideFiles) {
            stamp.putOn(written, *sources, sideFiles);
        }});
        dismantle(request_.registry, scene.document().root);
    }

    const FolderRequest& request_;
    const TreeLayout layout_;
    ConvertOptions options_;
    const std::string rootName_;
    const std::string stem_;
    FolderReport report_;
    std::atomic<std::uint64_t> skipped_ = 0;
};

}  // namespace

std::optional<FolderReport> convertTilesetToScenes(FolderRequest request) {
    const std::optional<fs::path> tileset = request.rekeys ? std::nullopt : tilesetAt(request.registry, request.input);
    if (!tileset) return std::nullopt;
    // A folder can also be copied or encrypted file by file, or have its models converted without the tileset.
    const bool staysFolder =
        request.options.write.format.empty() || matchesAny(request.folder.exclude, tileset->filename().string());
    if (isFolder(request.input) && staysFolder) return std::nullopt;
    request.input = *tileset;
    return TilesetToScenes(request).run();
}

void requireNoPages(const std::vector<FileReference>& references) {
    for (const FileReference& reference : references) {
        if (const std::optional<PageName> page = PageName::parse(*reference.name))
            refuse(
                "its tiles do not fit in one scene; add --recursive for paged files, or --lod finest to join one level",
                page->tileset);
    }
}

}  // namespace osgserial
