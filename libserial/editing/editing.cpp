#include <osgserial/assets/folder_state.h>
#include <osgserial/core/module.h>
#include <osgserial/core/sources.h>
#include <osgserial/editing/editor.h>
#include <osgserial/editing/named_editor.h>
#include <osgserial/editing/reprojection.h>

namespace osgserial::edit {
namespace fs = std::filesystem;
namespace {

const Editor& editor() {
    static const Editor& module = loadModule<Editor>("edit", "changing a scene");
    return module;
}

void require(bool isValid, const char* rule) {
    if (!isValid) throw Error(ErrorCode::Misuse, rule);
}

/// What is taken in joins `sources`, those of the document that it goes into, if that has any.
Context contextFor(const Registry& registry, JoinOptions options, const std::shared_ptr<Sources>& sources) {
    require(options.level >= 0, "a level of detail counts up from 0");
    if (sources) options.read.sources = sources;
    options.read = forManyFiles(options.read);
    const auto read = [&registry, options](const fs::path& file) {
        if (options.onFile) options.onFile(file);
        Document scene = readDocument(registry, file, options.read);
        if (options.onScene) options.onScene(scene, file);
        return scene;
    };
    return {options.read, registry, read, options.allowHoles};
}

}  // namespace

void apply(const Registry& registry, Document& document, const Edits& edits, const ReadOptions& options) {
    if (edits == Edits()) return;
    require(!edits.simplify || (*edits.simplify > 0 && *edits.simplify <= 1),
            "the share of triangles to keep must be above 0, and at most 1");
    require(!edits.placement || !edits.placement->leavesFiles || edits.placement->linear == Matrix(),
            "only a translation can leave the files that a scene loads where they are");
    require(edits.maxTextureSize.value_or(1) > 0, "a texture needs at least one pixel");
    require(edits.compressTextures.value_or(TextureCompression()).translucent != Dxt::Dxt1,
            "DXT1 cannot hold translucent textures");
    NamedEditor named(registry, edits.byName);
    named.apply(document);
    named.requireMatches();
    if (edits == Edits{.byName = edits.byName}) return;
    const Context context = contextFor(registry, {.read = options}, document.sources);
    document.sources = context.sources;
    editor().apply(edits, document, context);
}

double reproject(const Registry& registry, Document& document, const PointMap& move) {
    return editor().reproject(document, move, contextFor(registry, {}, document.sources));
}

Document pickLevel(const Registry& registry, Document&& scene, const JoinOptions& options, const fs::path& file) {
    const Context context = contextFor(registry, options, scene.sources);
    Document top = std::move(scene);
    top.sources = context.sources;
    return editor().pickLevel(top, file, options.level, context);
}

Document joinSurvey(const Registry& registry, const fs::path& folder, const JoinOptions& options) try {
    const Context context = contextFor(registry, options, nullptr);
    if (context.sources->files().isDisk()) {
        if (const std::optional<Error> unfinished = unfinishedEditIn(folder)) throw Error(*unfinished);
        openSealedFolders(folder, context.sources->keys(), context.limits);  // All, where a viewer tries a few.
    }
    return editor().joinSurvey(folder, options.level, context);
} catch (const Error& error) {
    throw error.inFile(folder.string());
}

Document merge(const Registry& registry, const std::vector<Document>& parts, const fs::path& folder,
               const ReadOptions& options) {
    require(!parts.empty(), "there is nothing to merge");
    const Context context = contextFor(registry, {.read = options}, parts.front().sources);
    requireOneInputFor(context.sources->place(), parts.size());
    Document whole = editor().merge(parts, folder, context);
    whole.sources = context.sources;
    for (const Document& part : parts) {
        if (!part.sources || part.sources == whole.sources) continue;
        whole.sources->restrictTo(part.sources->audience());
        for (const auto& [path, version] : part.sources->versions().value_or(std::map<fs::path, FileVersion>()))
            whole.sources->add(path);
    }
    return whole;
}

}  // namespace osgserial::edit
