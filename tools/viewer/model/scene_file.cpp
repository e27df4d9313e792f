#include "viewer/model/scene_file.h"

#include <osgserial/core/dismantle.h>
#include <osgserial/core/files.h>
#include <osgserial/core/writing.h>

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

FileFinder finderBeside(const std::filesystem::path& file) { return FileFinder::forSceneIn(file.parent_path()); }

/// Standard input can be read only once, and a second password needs it again.
const Bytes& keptStandardInput() {
    static const Bytes content = cli::readStandardInput();
    return content;
}

bool lacksSecret(const std::exception& failure) {
    const auto* error = dynamic_cast<const Error*>(&failure);
    return error != nullptr && (error->code() == ErrorCode::KeyNeeded || error->code() == ErrorCode::NotAuthentic);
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

std::string SceneFile::shortName() const { return std::filesystem::path(cli::inputName(path)).filename().string(); }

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
    Bytes content;
    try {
        // Not mapped: the file's next version may be written over it meanwhile.
        content = path == cli::pipeName ? keptStandardInput() : readFile(path);
        auto [document, keys] = decode(path, content, [&](const Warning& each) { reading.warnings.push_back(each); });
        content = {};
        reading.file = std::make_shared<SceneFile>(*registry_, path, std::move(document), std::move(keys));
    } catch (const std::exception& failure) {
        reading.failure = cli::describeFailure(failure, cli::inputName(path));
        reading.needsPassword = lacksSecret(failure) && asksForPassword(*registry_, content);
    }
    return reading;
}

std::pair<Document, std::shared_ptr<Keyring>> SceneReader::decode(const std::string& path, ByteView content,
                                                                  const cli::WarningSink& onWarning) const {
    ReadOptions options = input_->readOptions(onWarning);
    if (path != cli::pipeName) options.folder = std::filesystem::path(path).parent_path();
    for (auto keys = keyrings_.begin();; ++keys) {
        options.keys = *keys;
        try {
            return {readDocument(*registry_, {content, cli::inputName(path)}, options), *keys};
        } catch (const Error& failure) {
            if (!lacksSecret(failure) || *keys == keyrings_.back()) throw;
        }
    }
}

gl::SceneSource SceneReader::sourceOf(Ref<Object> root, const std::string& path,
                                      const cli::WarningSink& onWarning) const {
    gl::SceneSource source = cli::sceneSourceOf(*registry_, *input_, path, std::move(root), onWarning);
    source.readScene = [reader = *this, onWarning](const std::filesystem::path& file) {
        return reader.decode(file.string(), readFile(file), onWarning).first.root;
    };
    return source;
}

}  // namespace osgserial::viewer
