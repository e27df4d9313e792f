#include "convert.h"
#include "editing/convert_edits.h"

namespace osgserial::cli {
namespace {

std::string toolVersionsOf(const ExtendedRegistry& host, const SceneInput& reader) {
    std::vector<std::filesystem::path> files = host.libraries();
    files.emplace_back(reader.schemaFile);
    std::string versions;
    for (const std::filesystem::path& file : files) {
        if (const std::optional<FileVersion> version = FileVersion::of(file))
            versions += std::to_string(version->size) + ' ' + std::to_string(version->modified) + '\n';
    }
    return versions;
}

}  // namespace

Command convertCommand() {
    const auto request = std::make_shared<ConvertRequest>();
    Command command{
        "convert",
        "Convert a scene, or a folder of them. With no options, only the encoding changes.",
        {"osgserial convert tile.osgb tile.osgt",
         "osgserial convert scene.osgt scene.osgb --compress zlib --images embed --verify",
         "osgserial convert survey survey-text --to osgt --resume", "osgserial convert scene.osgb - --to osgt | less"},
        {
            argument("IN", request->input, "The scene, recognised by its content, or a folder; - is standard input"),
            argument("OUT", request->output,
                     "The result, in the format of its extension, or a folder; - is standard output"),
            option("--to", "osgb|osgt|osgx|glb|gltf|obj|stl|ply", request->format,
                   "The format of OUT, whatever its name"),

            flag("--in-place", request->inPlace, "Replace IN; OUT may then be left out"),
            flag("--force", request->force, "Let --merge replace OUT, or a folder inside IN be written over"),
            flag("--verify", request->verify, "Read the result back and compare it with IN before keeping it"),
            option("--target-version", "N", request->targetVersion,
                   "Write for this file version (130) or release (3.4)"),
            flag("--allow-loss", request->allowLoss,
                 "Leave out what the target has no place for, or what --in-place would lose"),
            flag("--strict", request->reader.strict,
                 "Fail if a conversion to or from glTF, OBJ and the like loses anything"),
            flag("--drop-unknown", request->reader.dropUnknown,
                 "Remove unknown classes, with their children, and unknown fields"),
        },
        [request](const ExtendedRegistry& host) {
            prepareEdits(host.registry(), *request);
            // What is left out in place is gone for good.
            if (request->inPlace && !request->allowLoss) request->reader.strict = true;
            request->tree.toolVersions = toolVersionsOf(host, request->reader);
            return convert(host.registry(), *request);
        }};
    request->editing.addTo(command);
    command.addGroup(
        "Compression and protection",
        {
            option("--compress", "none|zlib|zstd", request->compressor,
                   "Or a chain, a+b. OpenSceneGraph reads only zlib, in binary or as .gz"),
            option("--level", "N", request->level, "From 1, the fastest, to 12 for zlib and 19 for zstd"),
            flag("--checksum", request->checksum, "Record an MD5 digest, which detects accidents but not tampering"),
            flag("--no-checksum", request->noChecksum, "Leave out the checksum that IN had"),
            flag("--encrypt", request->encrypt, "Encrypt OUT with its images, or every file of a folder"),
            flag("--decrypt", request->decrypt, "Write a plain OUT although IN is encrypted"),
        });
    command.addGroup(
        "Images and other files",
        {
            choice("--images", "keep|embed|external", request->images, "Where images go (default: keep)"),
            flag("--copy-assets", request->copyAssets, "Copy the images and fonts that the scene names to beside OUT"),
        });

    command.addGroup(
        "Schemas and custom domains",
        {
            repeatable("--target-domain", "NAME:VERSION", request->targetDomains,
                       "Write this version of a custom domain"),
            choice("--schema", "keep|embed|none", request->schema, "Whether a binary lists its fields (default: keep)"),
            option("--write-schema", "FILE", request->outputSchemaFile, "Also write a schema file that describes OUT"),
        });
    command.addGroup("Reading", request->reader.options());
    request->tree.addTo(command, request->reader.jobs);
    return command;
}

}  // namespace osgserial::cli
