#include "viewer/model/scene_file.h"

#include <osgserial/assets/file_tree.h>
#include <osgserial/assets/survey.h>
#include <osgserial/core/dismantle.h>
#include <osgserial/core/files.h>
#include <osgserial/core/writing.h>
#include <osgserial/editing/reprojection.h>
#include <osgserial/land/world.h>
#include <osgserial/meaning/roles.h>
#include <osgserial/platform/process.h>
#include <osgserial/spatial/bounds.h>

#include <mutex>

#include <osgserial/core/format.h>
#include <osgserial/core/paths.h>
#include <osgserial/folders/converting.h>
#include <osgserial/inspect/external_files.h>
#include "common/terminal.h"

namespace osgserial::viewer {
namespace {

Ref<Node> rootNodeFor(const Ref<Object>& root) {
    if (Ref<Node> node = asNode(root)) return node;
    auto standIn = make<Node>();
    standIn->provenance.standsFor = root;
    return standIn;
}

/// Standard input can be read only once, and a second password needs it again.
const Bytes& keptStandardInput() {
    static const Bytes content = cli::readStandardInput();
    return content;
}

bool asksForPassword(const Registry& registry, ByteView content) {
    bool asks = false;
    const auto note = [&](Secret::Kind kind) -> Secret {
        asks = kind == Secret::Kind::Password;
        throw Error(ErrorCode::KeyNeeded, "no secret");
    };
    try {
        readDocument(registry, content, {.keys = std::make_shared<Keyring>(note)});
    } catch (const Error&) {
        // Only the question mattered.
    }
    return asks;
}

/// A scene whose place on the map is damaged can still be shown alone. Opening a folder has warned of that already.
void readGeoreference(Reading& reading) {
    requireOneOrigin(reading.file->document);
    try {
        reading.file->georeference = georeferenceOf(reading.file->document);
    } catch (const Error& error) {
        if (reading.file->document.sources->place() != PlaceOverride()) throw;
        const Error& damage = reading.file->damagedPlace.emplace(error.inFile(cli::inputName(reading.path)));
        if (!isFolder(reading.path)) reading.warnings.push_back(damage.diagnostic());
    }
}

}  // namespace

std::string shortNameOf(const std::string& path) {
    const std::filesystem::path whole = std::filesystem::path(cli::inputName(path)).lexically_normal();
    return (whole.has_filename() ? whole : whole.parent_path()).filename().string();
}

SceneFile::SceneFile(const Registry& registry, std::string name, Document content)
    : path(std::move(name)),
      document(std::move(content)),
      root(rootNodeFor(document.root)),
      index(registry, document),
      counts(countScene(NodeGraph(document.root))) {}

// A scene with a cycle would otherwise stay in memory after every reload.
SceneFile::~SceneFile() {
    for (const Ref<Object>& object : index.objects()) dismantleObject(index.registry(), *object);
}

Ref<Node> SceneFile::placedAt(CommonOrigin& origin) const {
    // One transform is preferred, since the nodes that are drawn are then those that the panels show and hide.
    const bool mustBend = origin.reprojectionFrom(georeference) &&
                          origin.fitFor(worldBounds(NodeGraph(root)), georeference).error > CommonOrigin::allowedError;
    return mustBend ? edit::placedAt(index.registry(), origin, document, georeference)
                    : origin.place(root, georeference);
}

bool SceneFile::hasTerrain() const { return !index.all<land::World>().empty(); }

std::optional<bool> SceneFile::flipHoles() {
    std::optional<bool> areOpen;
    for (const Ref<Object>& object : index.objects()) {
        if (const auto world = as<land::World>(object)) areOpen = world->holesAreOpen = !world->holesAreOpen;
    }
    if (areOpen) hasFlippedHoles = !hasFlippedHoles;
    return areOpen;
}

std::vector<Warning> SceneFile::saveAs(const std::string& target, const cli::SceneInput& input,
                                       Lighting lighting) const {
    std::vector<Warning> warnings;
    ConvertOptions options;
    options.read = input.readOptions({}, {});
    options.inPlace = isSameFile(path, target);
    options.onWarning = [&](const Warning& warning) { warnings.push_back(warning); };
    options.write.limits = input.limits;
    options.write.allowOutside = input.allowOutside;
    const std::string_view format = formatFor(index.registry(), {}, target).name();
    if (format == "glb" || format == "gltf" || format == "obj") options.write.lighting = lighting;
    convertDocument(index.registry(), document, path, target, options);
    return warnings;
}

SceneReader::SceneReader(const Registry& registry, const cli::SceneInput& input)
    : registry_(&registry), input_(&input) {
    addKeyring(input.secret.forReading());
}

void SceneReader::addPassword(Secret password) { addKeyring(std::make_shared<Keyring>(std::move(password))); }

void SceneReader::addKeyring(const std::shared_ptr<Keyring>& keyring) {
    keys_.insert(keys_.begin(), {keyring, input_->newSources(keyring)});
}

auto SceneReader::withFittingKey(const auto& open) const {
    for (const Key& key : std::span(keys_).first(keys_.size() - 1)) {
        try {
            return open(key);
        } catch (const Error& failure) {
            if (!isAboutSecret(failure) || failure.code() == ErrorCode::NotSealed) throw;
        }
    }
    return open(keys_.back());
}

Reading SceneReader::read(const std::string& path) const {
    Reading reading{path};
    try {
        isFolder(path) ? readFolder(reading) : readScene(reading);
        if (reading.file) readGeoreference(reading);
    } catch (const std::exception& failure) {
        reading.file.reset();
        reading.failure = cli::describeFailure(failure, cli::inputName(path));
    }
    return reading;
}

void SceneReader::readScene(Reading& reading) const {
    const auto warn = [&](const Warning& each) { reading.warnings.push_back(each); };
    reading.file =
        std::make_shared<SceneFile>(*registry_, reading.path, decode(reading.path, warn, reading.needsPassword));
}

void SceneReader::readFolder(Reading& reading) const {
    std::mutex mutex;
    std::shared_ptr<Sources> sources;  // Those of an encrypted tile, if there is one.
    const auto warn = [&](const Warning& each) {
        const std::lock_guard lock(mutex);
        reading.warnings.push_back(each);
    };
    const auto readTile = [&](const std::filesystem::path& file) -> Document {
        bool needsPassword = false;
        try {
            Document document = decode(file.string(), warn, needsPassword);
            const std::lock_guard lock(mutex);
            if (!sources || document.packaging.isEncrypted) sources = document.sources;
            return document;
        } catch (const Error&) {
            const std::lock_guard lock(mutex);
            reading.needsPassword |= needsPassword;
            throw;
        }
    };
    const SurveyOptions options{input_->readOptions(warn, input_->newSources()), readTile};
    const Survey survey = openSurvey(*registry_, reading.path, options);
    const std::string path = survey.soleFile().value_or(reading.path);
    Document document = sceneOf(*registry_, survey, options);
    // Once a password has opened one tile, another that refuses it is merely damaged.
    if (reading.needsPassword && !sources->encryption()) return reading.warnings.clear();
    if (!survey.soleFile()) document.sources = sources;
    reading.file = std::make_shared<SceneFile>(*registry_, path, std::move(document));
}

Document SceneReader::decode(const std::string& path, const cli::WarningSink& onWarning, bool& needsPassword) const {
    const bool isPiped = path == cli::pipeName;
    try {
        return withFittingKey([&](const Key& key) {
            const ReadOptions options = input_->readOptions(onWarning, input_->newSources(key.keyring));
            if (isPiped) return readDocument(*registry_, {keptStandardInput(), cli::inputName(path)}, options);
            options.sources->allowReplacing(path, FileVersion::of(path));
            return readDocument(*registry_, path, options);
        });
    } catch (const Error& failure) {
        needsPassword = isAboutSecret(failure) && failure.code() != ErrorCode::NotSealed &&
                        asksForPassword(*registry_, isPiped ? keptStandardInput() : readFile(path));
        throw;
    }
}

SceneSource SceneReader::sourceOf(Ref<Object> root, const std::string& path, const std::string& folder,
                                  const cli::WarningSink& onWarning) const {
    const Document shown{.root = std::move(root), .folder = folder, .sources = input_->newSources()};
    SceneSource source = cli::sceneSourceOf(*registry_, *input_, path, shown, onWarning);
    source.readScene = [reader = *this, onWarning](const std::filesystem::path& file) {
        returnFreedMemoryPromptly();
        return reader.withFittingKey([&](const Key& key) {
            ReadOptions options = reader.input_->readOptions(onWarning, key.drawnFiles);
            options.threads = 1;  // Several pages are read at once.
            return readDocument(*reader.registry_, file, options).root;
        });
    };
    source.readAsset = [reader = *this](const std::filesystem::path& file) {
        return reader.withFittingKey([&](const Key& key) { return key.drawnFiles->read(file); });
    };
    return source;
}

Audience SceneReader::audienceOfDrawnFiles() const {
    Audience common;
    for (const Key& key : keys_) common = common & key.drawnFiles->audienceOfPlainOutput();
    return common;
}

}  // namespace osgserial::viewer
