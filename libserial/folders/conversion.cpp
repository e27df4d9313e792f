#include <osgserial/folders/conversion.h>

#include <osgserial/assets/assets.h>
#include <osgserial/assets/scene_names.h>
#include <osgserial/assets/survey.h>
#include <osgserial/core/image.h>
#include <osgserial/core/object_walk.h>
#include <osgserial/core/paths.h>
#include <osgserial/platform/file.h>

#include <algorithm>
#include <utility>

namespace osgserial {
namespace fs = std::filesystem;
using Images = ConvertOptions::Images;

namespace {

struct NoFiles final : Resolver {
    std::vector<std::string> names() const override { return {}; }
    Bytes read(const std::string& /*name*/) const override { return {}; }
};

}  // namespace

void refuse(std::string message, const fs::path& file) {
    throw Error(ErrorCode::Misuse, Diagnostic{std::move(message), file.string()});
}

ConvertOptions completed(ConvertOptions options) {
    // What is left out in place is gone for good.
    if (options.inPlace && !options.write.allowLoss) options.read.strict = options.write.strict = true;
    if (!options.read.keys) options.read.keys = options.write.encryptWith;
    options.read.sources = sourcesFor(options.read);
    for (const fs::path& file : options.secretFiles) options.read.sources->protect(file, "this file holds the secret");
    return options;
}

fs::path resolveOutput(const fs::path& input, const fs::path& output, bool inPlace) {
    const fs::path& target = output.empty() && inPlace ? input : output;
    const bool replacesInput = !input.empty() && !target.empty() && isSameFile(input, target);
    if (replacesInput && !inPlace) refuse("this is the input too; add --in-place to replace it", target);
    if (!replacesInput && inPlace) refuse("--in-place needs one file that is both IN and OUT");
    if (target.empty()) refuse("the output has no name");
    return target;
}

void requireFitFor(const Format* format, const ConvertOptions& options) {
    const std::string name(format != nullptr ? format->name() : "a scene");
    if (options.write.lighting != Lighting::Auto && (!isExport(format) || name == "stl"))
        refuse("--lighting is for the materials of an export such as glb, and would change nothing in " + name);
    if (options.tileset != TilesetOptions()) refuse("--tiles-version and --overview are for --to 3dtiles");
    if (!isExport(format)) return;
    if (options.edits.compressTextures) refuse(name + " has no place for DXT; leave out --compress-textures");
    if (options.images != Images::Keep || options.copyAssets)
        refuse(name + " takes its textures along by itself; leave out --images and --copy-assets");
}

Error withWayOut(const Error& error, const ConvertOptions& options) {
    Diagnostic diagnostic = error.diagnostic();
    const bool isAskedToFail = (options.read.strict || options.write.strict) && !options.inPlace;
    if (error.code() == ErrorCode::WouldLoseData && !options.write.allowLoss && !isAskedToFail)
        diagnostic.message += "; add --allow-loss to leave that out";
    return {error.code(), std::move(diagnostic)};
}

std::optional<Vec3d> translationOf(const edit::Edits& edits) {
    const std::optional<edit::Placement>& placement = edits.placement;
    return placement && placement->linear == Matrix() && !placement->isAboutCenter ? placement->position : std::nullopt;
}

void requireRootToRecentre(const Registry& registry, const fs::path& tile, const ConvertOptions& options) {
    if (!options.inPlace || !translationOf(options.edits) || !isTileName(registry, tile.native())) return;
    const fs::path file = realPathOf(tile);
    const std::optional<fs::path> metadata = metadataFileFor(file.parent_path(), *options.read.sources);
    if (!metadata) return;

    ReadOptions reading = options.read;
    reading.sources = options.read.sources->forAnotherResult();
    reading.onWarning = {};
    const Survey survey = openSurvey(registry, metadata->parent_path(), {reading});
    const std::string name = file.lexically_relative(survey.folder).generic_string();
    if (std::ranges::count(survey.roots, name, &Survey::Root::name) > 0 || survey.leftOut.contains(name)) return;
    if (!survey.georeference) return;
    refuse("it is no root of its survey, so alone it would move on the map; translate all of " +
               inQuotes(survey.folder.string()),
           tile);
}

bool isOwnFileOfImage(const FileReference& reference) {
    const Ref<Image> image = as<Image>(reference.owner);
    return image && reference.name.get() == &image->fileName;
}

bool isOutOfReach(const FileReference& reference, const FileFinder& before, const FileFinder& after,
                  const ConvertOptions& options, const WarningSink& onWarning) {
    const std::string name = reference.fullName();
    const Reach reach = reachOf(name, before, after);
    if (reach != Reach::Different) return reach == Reach::Missing;

    const std::optional<fs::path> meant = before.find(name);
    const fs::path reached = after.find(name).value_or("").lexically_normal();
    const std::string fact =
        "in the output, " + before.quoted(name) + " leads to a different file, " + inQuotes(reached.string());
    const bool mayBeConverted =
        !meant || reference.kind == FileReference::Kind::Scene || envelopeOfFile(*meant) || envelopeOfFile(reached);
    if (!mayBeConverted && !options.force)
        refuse(fact + "; add --copy-assets or --images embed, or --force if that is the one you want");
    onWarning({fact});
    return false;
}

SchemaOutput::SchemaOutput(const Registry& registry, const fs::path& file, const fs::path& input,
                           const fs::path& output)
    : file_(file) {
    if (file.empty()) return;
    if (isSameFile(file, output) || isSameFile(file, input)) refuse("--write-schema needs a file of its own", file);
    if (!mayAccess(("." / file).parent_path(), Access::Write)) refuse("cannot write in that folder", file);
    content_ = schemaFileFor(registry);
}

bool SchemaOutput::replacesAFile() const {
    return !file_.empty() && FileVersion::of(file_) && asText(readFile(file_)) != content_;
}

void SchemaOutput::write() const {
    if (!file_.empty()) writeFile(file_, asBytes(content_));
}

Conversion::Conversion(const Registry& registry, const ConvertOptions& options, fs::path output,
                       std::shared_ptr<Sources> sources, const WarningSink& onWarning, std::optional<fs::path> tree)
    : registry_(registry),
      options_(options),
      output_(std::move(output)),
      sources_(std::move(sources)),
      tree_(std::move(tree)),
      writing_(options.write) {
    writing_.onWarning = onWarning;
}

ReadOptions Conversion::readOptions(const std::string& name) const {
    ReadOptions reading = options_.read;
    reading.sources = sources_;
    reading.onWarning = [this, name](Warning warning) {
        if (warning.file.empty()) warning.file = name;
        writing_.onWarning(warning);
    };
    return reading;
}

void Conversion::read(const Source& input) {
    name_ = input.name;
    ReadOptions reading = readOptions(name_);
    reading.onObject = [this](const Ref<Object>& object) {
        const bool isWanted = options_.read.onObject && options_.read.onObject(object);
        return references_.add(object) || isWanted;
    };
    document_ = readDocument(registry_, input, reading);
}

void Conversion::take(Document document, std::string name) {
    document_ = std::move(document);
    name_ = std::move(name);
    references_ = {};
    forEachObject(registry_, document_.root, [this](const Ref<Object>& object) { references_.add(object); });
}

bool Conversion::editByName(edit::NamedEditor& editor) try {
    const bool hasMatched = editor.apply(document_);
    if (hasMatched) take(document_, name_);
    return hasMatched;
} catch (const Error& error) {
    throw error.inFile(name_);
}

void Conversion::edit(edit::Edits edits, bool ignoresMetadata) try {
    edits.byName = {};
    if (edits == edit::Edits()) return;
    if (ignoresMetadata) {
        document_.sources = sourcesFor({.resolver = std::make_shared<NoFiles>(), .names = sources_->names()});
        edit::apply(registry_, document_, {std::exchange(edits.placement, {})}, readOptions(name_));
        document_.sources = sources_;
    }
    edit::apply(registry_, document_, edits, readOptions(name_));
    take(document_, name_);
} catch (const Error& error) {
    throw error.inFile(name_);
}

const Format& Conversion::format() const {
    return formatFor(registry_, writing_.format.empty() ? document_.format : writing_.format);
}

bool Conversion::isEncryptedAlone() const {
    const Encryption used = encryption();
    return used && (output_.empty() || !used.seals(output_));
}

bool Conversion::carries(const FileReference& reference) const {
    if (reference.kind == FileReference::Kind::Scene) return false;
    return options_.copyAssets ||
           ((options_.images == Images::Embed || takesImagesInside()) && isOwnFileOfImage(reference));
}

void Conversion::requirePlaceForSideFiles() const {
    if (!options_.copyAssets && options_.images != Images::External) return;
    if (output_.empty())
        refuse("--copy-assets and --images external put files beside OUT, so it cannot be standard output");
    if (!isEncryptedAlone()) return;
    refuse(
        "--copy-assets and --images external would leave plain files beside an encrypted scene; use --images embed, "
        "or --decrypt");
}

void Conversion::placeAssets() try {
    requireFitFor(&format(), options_);
    const bool embeds = options_.images == Images::Embed || takesImagesInside();
    if (isExport(&format()) || (!embeds && !options_.copyAssets && options_.images == Images::Keep)) return;

    const AssetOptions assets{FileFinder::of(document_), options_.read.allowOutside, options_.read.limits,
                              readOptions(name_).onWarning, tree_};
    const Ref<Object>& root = document_.root;
    requirePlaceForSideFiles();
    if (embeds)
        embedImages(registry_, root, takesImagesInside() || format().isBinary() ? EmbedAs::File : EmbedAs::Pixels,
                    assets);
    if (options_.copyAssets) copyAssets(registry_, root, output_.parent_path(), writing_.sideFiles, assets);
    if (options_.images == Images::External)
        externaliseImages(registry_, root, output_.parent_path(), writing_.sideFiles, assets);
    requirePlaceForSideFiles();  // One of them may have been encrypted.
} catch (const Error& error) {
    throw error.inFile(name_);
}

void Conversion::chooseBinaryForm() {
    using enum ConvertOptions::EmbeddedSchema;
    writing_.format = format().name();
    if ((options_.schema == Embed || !options_.schemaOutput.empty()) && !format().isBinary())
        refuse("only binary files have schemas, and " + writing_.format + " is text", output_);

    const ConvertOptions::OsgbForm wanted = writing_.format == "osgb" ? options_.osgb : ConvertOptions::OsgbForm();
    BinaryForm& form = document_.header.binary;
    if (wanted.compressor) form.compressor = *wanted.compressor;
    if (wanted.blockSizes) form.blockSizes = wanted.blockSizes;
    if (wanted.embedsSchema || options_.schema == Embed) form.schema = embeddedSchemaFor(registry_, document_.root);
    if (options_.schema == None) form.schema.reset();
}

void Conversion::write(WriteContext context) {
    chooseBinaryForm();
    context.keepsWholeFileCompression = options_.inPlace;  // A file that is replaced stays what it was.
    context.sharesFolder = tree_.has_value();
    writeDocument(registry_, document_, output_, writing_, context);
}

Bytes Conversion::writeToMemory() {
    chooseBinaryForm();
    return osgserial::writeToMemory(registry_, document_, writing_);
}

}  // namespace osgserial
