#include "viewer/model/scene_file.h"

#include <osgserial/core/dismantle.h>
#include <osgserial/core/files.h>
#include <osgserial/core/writing.h>
#include <osgserial/land/world.h>

#include <mutex>

#include "cli/folders/file_tree.h"
#include "cli/folders/world_input.h"
#include "cli/terminal.h"
#include "inspect/external_files.h"

namespace osgserial::viewer {
namespace {

Ref<Node> rootNodeFor(const Ref<Object>& root) {
    if (Ref<Node> node = as<Node>(root)) return node;
    auto standIn = make<Node>();
    standIn->provenance.standsFor = root;
    return standIn;
}

FileFinder finderBeside(const std::string& path) { return FileFinder::forSceneIn(cli::folderOfWorld(path)); }

/// Standard input can be read only once, and a second password needs it again.
const Bytes& keptStandardInput() {
    static const Bytes content = cli::readStandardInput();
    return content;
}

bool lacksSecret(const Error& error) {
    return error.code() == ErrorCode::KeyNeeded || error.code() == ErrorCode::NotAuthentic;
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

}  // namespace

std::string shortNameOf(const std::string& path) {
    const std::filesystem::path whole = std::filesystem::path(cli::inputName(path)).lexically_normal();
    return (whole.has_filename() ? whole : whole.parent_path()).filename().string();
}

SceneFile::SceneFile(const Registry& registry, std::string name, Document content, std::shared_ptr<Keyring> keyring)
    : path(std::move(name)),
      document(std::move(content)),
      keys(std::move(keyring)),
      root(rootNodeFor(document.root)),
      index(registry, document.root),
      counts(inspect::countScene(NodeGraph(document.root))) {}

// A scene with a cycle would otherwise stay in memory after every reload.
SceneFile::~SceneFile() {
    for (const Ref<Object>& object : index.objects()) dismantleObject(index.registry(), *object);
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

FileFinder SceneFile::finder() const { return finderBeside(path); }

std::vector<Warning> SceneFile::saveAs(const std::string& target, const Limits& limits) const {
    std::vector<Warning> warnings;
    writeDocument(index.registry(), document, target,
                  {.encryptWith = document.packaging.isEncrypted ? keys : nullptr,
                   .limits = limits,
                   .onWarning = [&](const Warning& warning) { warnings.push_back(warning); }});

    const FileFinder fromTarget = finderBeside(target);
    for (const inspect::ExternalFile& external : inspect::externalFilesOf(index, finder())) {
        if (external.found && !fromTarget.find(external.name))
            warnings.push_back({"from here the scene does not reach " + inQuotes(external.name), target});
    }
    return warnings;
}

SceneReader::SceneReader(const Registry& registry, const cli::SceneInput& input)
    : registry_(&registry), input_(&input), keyrings_{input.secret.forReading()} {}

void SceneReader::addPassword(Secret password) {
    keyrings_.insert(keyrings_.begin(), std::make_shared<Keyring>(std::move(password)));
}

Reading SceneReader::read(const std::string& path) const {
    Reading reading{path};
    try {
        cli::isFolder(path) ? readFolder(reading) : readScene(reading);
    } catch (const std::exception& failure) {
        reading.failure = cli::describeFailure(failure, cli::inputName(path));
    }
    return reading;
}

void SceneReader::readScene(Reading& reading) const {
    const auto warn = [&](const Warning& each) { reading.warnings.push_back(each); };
    auto [document, keys] = decode(reading.path, input_->readOptions(warn), reading.needsPassword);
    reading.file = std::make_shared<SceneFile>(*registry_, reading.path, std::move(document), std::move(keys));
}

void SceneReader::readFolder(Reading& reading) const {
    std::mutex mutex;
    std::shared_ptr<Keyring> keys;
    const auto warn = [&](const Warning& each) {
        const std::lock_guard lock(mutex);
        reading.warnings.push_back(each);
    };
    const auto readTile = [&](const std::filesystem::path& file) -> Document {
        bool needsPassword = false;
        try {
            auto [document, fitting] = decode(file.string(), input_->readOptions(warn), needsPassword);
            const std::lock_guard lock(mutex);
            if (document.packaging.isEncrypted) keys = fitting;
            return document;
        } catch (const Error&) {
            const std::lock_guard lock(mutex);
            reading.needsPassword |= needsPassword;
            throw;
        }
    };
    std::string path = reading.path;
    Document document = cli::readSurvey(*registry_, reading.path, readTile, warn, &path);
    // Once a password has opened one tile, another that refuses it is merely damaged.
    if (reading.needsPassword && !keys) return reading.warnings.clear();
    reading.file = std::make_shared<SceneFile>(*registry_, path, std::move(document), keys);
}

std::pair<Document, std::shared_ptr<Keyring>> SceneReader::decode(const std::string& path, ReadOptions options,
                                                                  bool& needsPassword) const {
    // Not mapped: the file's next version may be written over it meanwhile.
    const Bytes content = path == cli::pipeName ? keptStandardInput() : readFile(path);
    if (path != cli::pipeName) options.folder = std::filesystem::path(path).parent_path();
    for (auto keys = keyrings_.begin();; ++keys) {
        options.keys = *keys;
        try {
            return {readDocument(*registry_, {content, cli::inputName(path)}, options), *keys};
        } catch (const Error& failure) {
            if (lacksSecret(failure) && *keys != keyrings_.back()) continue;
            needsPassword = lacksSecret(failure) && asksForPassword(*registry_, content);
            throw;
        }
    }
}

gl::SceneSource SceneReader::sourceOf(Ref<Object> root, const std::string& path,
                                      const cli::WarningSink& onWarning) const {
    gl::SceneSource source = cli::sceneSourceOf(*registry_, *input_, path, std::move(root), onWarning);
    source.readScene = [reader = *this, onWarning](const std::filesystem::path& file) {
        cli::returnFreedMemoryPromptly();
        ReadOptions options = reader.input_->readOptions(onWarning);
        options.threads = 1;  // Several pages are read at once.
        bool needsPassword = false;
        return reader.decode(file.string(), options, needsPassword).first.root;
    };
    return source;
}

}  // namespace osgserial::viewer
