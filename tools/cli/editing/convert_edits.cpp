#include "convert_edits.h"

#include <osgserial/assets/file_tree.h>
#include <osgserial/assets/scene_names.h>
#include <osgserial/core/format.h>
#include <osgserial/core/object_walk.h>
#include <osgserial/core/remnant.h>
#include <osgserial/scene/node.h>

#include <osgserial/assets/folder_state.h>

namespace osgserial::cli {
namespace fs = std::filesystem;
namespace {

edit::Paths sceneFilesIn(const Registry& registry, const fs::path& folder, const WarningSink& onWarning) {
    edit::Paths files;
    if (const std::optional<Error> unfinished = unfinishedEditIn(folder)) throw Error(*unfinished);
    walkTree(folder, [&](const TreeEntry& entry) {
        if (entry.kind == TreeEntry::Kind::Unreadable) onWarning({entry.problem, (folder / entry.name).string()});
        if (entry.kind == TreeEntry::Kind::File && isTileName(registry, entry.name))
            files.push_back(folder / entry.name);
    });
    return files;
}

void takeOutputFromEnd(ConvertRequest& request) {
    std::vector<std::string>& more = request.editing.moreFiles;
    if (!request.editing.merges && !more.empty())
        refuse(inQuotes(more.front()) + " is one argument too many; --merge takes several scenes");
    if (!request.editing.merges) return;
    if (more.empty()) refuse("--merge needs at least two scenes, and then OUT");
    more.insert(more.begin(), request.output);
    request.output = more.back();
    more.pop_back();
}

void checkJoinedOutput(const Registry& registry, const ConvertRequest& request) {
    const std::string& output = request.output;
    if (isFolder(output) || output.ends_with('/') || (request.inPlace && isFolder(request.input)))
        refuse("--lod and --merge make one scene, so OUT must be a file");
    if (request.tree.recursive) refuse("--lod and --merge make one scene; leave out --recursive");
    // A shell's *.osgt ends in a scene that is no OUT.
    if (request.editing.merges && !request.force && !request.inPlace && output != pipeName && FileVersion::of(output))
        refuse("--merge would replace this file; name a new OUT last, or add --force", output);

    std::vector<std::string> inputs = request.editing.moreFiles;
    inputs.push_back(request.input);
    for (const std::string& input : inputs) {
        if (isFolder(input) && isTileName(registry, output) && realNameInTree(input, output))
            refuse("it would count as a tile of " + input + " from then on; put it outside that folder", output);
    }
}

class EditedReading {
public:
    EditedReading(const Registry& registry, const ConvertRequest& request, const ConversionJob& job)
        : registry_(registry), request_(request), editing_(request.editing), job_(job) {}

    Document run() {
        std::vector<Document> parts{readInput(job_.input)};
        for (const std::string& input : editing_.moreFiles) parts.push_back(readInput(input));
        Document document =
            editing_.merges ? edit::editor().merge(parts, fs::path(job_.output).parent_path(), contextFor(job_.output))
                            : parts.front();
        parts.clear();

        job_.onStep("changing " + inputName(job_.input));
        try {
            edit::editor().apply(job_.edits, document, contextFor(editing_.merges ? job_.output : job_.input));
        } catch (const Error& error) {
            throw error.inFile(inputName(job_.input));
        }
        return document;
    }

private:
    edit::Context contextFor(const std::string& file) {
        const auto onWarning = [this, name = inputName(file)](Warning warning) {
            if (warning.file.empty()) warning.file = name;
            if (said_.insert(warning.toString()).second) job_.onWarning(warning);
        };
        const auto read = [this, onWarning](const fs::path& path) {
            job_.onStep("reading " + inputName(path.string()));
            return request_.reader.read(registry_, path.string(), onWarning, job_.sources);
        };
        return {request_.reader.readOptions(onWarning, job_.sources), registry_, read, true};
    }

    Document readInput(const std::string& input) {
        const edit::Context context = contextFor(input);
        try {
            if (isFolder(input) && !editing_.level) refuse("a folder can be merged only with --lod");
            if (isFolder(input)) {
                job_.sources->restrictTo(Audience::of(input));
                openSealedFolders(input, request_.reader.secret.forReading(), request_.reader.limits);
                return edit::editor().joinSurvey(input, sceneFilesIn(registry_, input, context.onWarning),
                                                 *editing_.level, context);
            }
            const Document scene = context.read(input);
            if (editing_.merges && !as<Node>(scene.root) && !as<UnknownObject>(scene.root))
                refuse("only scenes can be merged, and this file holds an image or another object");
            return editing_.level ? edit::editor().pickLevel(scene, input, *editing_.level, context) : scene;
        } catch (const Error& error) {
            throw error.inFile(inputName(input));
        }
    }

    const Registry& registry_;
    const ConvertRequest& request_;
    const EditRequest& editing_;
    const ConversionJob& job_;
    std::set<std::string> said_;  ///< The top of a tile is read twice.
};

void grant(const EditRequest::BinaryWishes& wishes, const Registry& registry, Document& document) {
    BinaryForm& form = document.header.binary;
    if (wishes.compressor) form.compressor = *wishes.compressor;
    if (wishes.blockSizes) form.blockSizes = wishes.blockSizes;
    if (wishes.embedsSchema) form.schema = embeddedSchemaFor(registry, document.root);
}

}  // namespace

const Format* outputFormatOf(const Registry& registry, const ConvertRequest& request) {
    if (!request.format.empty()) return &formatFor(registry, request.format);
    const std::optional<SceneName> name = parseSceneName(registry, request.output);
    return name ? name->format : nullptr;
}

void prepareEdits(const Registry& registry, ConvertRequest& request) {
    EditRequest& editing = request.editing;
    takeOutputFromEnd(request);
    if (!editing.optionStrings.empty()) applyOptionStrings(registry, request);
    const Format* output = editing.edits.compressTextures ? outputFormatOf(registry, request) : nullptr;
    if (output != nullptr && traitsOf(*output).isForExchange)
        refuse(std::string(output->name()) + " has no place for DXT; leave out --compress-textures");
    if (editing.joinsFiles()) checkJoinedOutput(registry, request);
}

Document readAndEdit(const Registry& registry, const ConvertRequest& request, const ConversionJob& job,
                     FileReferenceIndex& references) {
    const bool changes = request.editing.joinsFiles() || job.edits != edit::Edits();
    Document document = changes ? EditedReading(registry, request, job).run()
                                : request.reader.read(registry, job.input, job.onWarning, job.sources, &references);
    if (changes) forEachObject(registry, document.root, [&](const Ref<Object>& object) { references.add(object); });
    if ((job.format.empty() ? document.format : job.format) == "osgb")
        grant(request.editing.binary, registry, document);
    return document;
}

}  // namespace osgserial::cli
