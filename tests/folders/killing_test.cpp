// A run that is killed at any moment and run again ends with the tree of an unbroken run.

#include <osgserial/core/encryption.h>

#include <random>

#include "surveys.h"

namespace osgserial::test {
namespace {

struct KilledJob {
    std::string preparation;  ///< Makes `work` from `in`.
    std::string command;
    std::string key = {};  ///< That opens the result.
};

/// Two encryptions of one file differ, so those count by their content, and by whether they share one seal.
std::map<std::string, std::string> plainTreeOf(const TemporaryFolder& folder, const std::string& key) {
    std::map<std::string, std::string> tree = contentsOf(folder / "work");
    std::optional<FolderSeal::Id> id;
    for (auto& [name, content] : tree) {
        const std::optional<Envelope> envelope = envelopeOf(asBytes(content));
        if (!envelope) continue;
        const FolderSeal seal = envelope->seal.value();
        CHECK(seal.folder == id.value_or(seal.folder));
        id = seal.folder;
        content = seal.name + " holds " +
                  std::string(asText(Keyring(Secret::fromKeyFile(folder / key)).decrypt(asBytes(content))));
    }
    return tree;
}

}  // namespace

TEST_CASE("a folder run that is killed at random and run again gives the tree of an unbroken run") {
    const std::string plain = "cp -r in work/a";
    const std::string sealed = "osgserial convert in work/a --encrypt --key-file old.key";
    const KilledJob job = GENERATE_REF(values<KilledJob>({
        {"true", "convert in work/a --to osgt"},
        {"true", "convert in work/a --to osgt --resume"},
        {plain, "convert work/a work/a/text --to osgx"},
        {plain, "convert work/a --in-place --translate 10,0,0"},
        {plain, "convert work/a --in-place --rotate 0,0,90 --smooth --resume"},
        {plain, "convert work/a/root.osgb --recursive --in-place --scale 2"},
        {"true", "convert in work/a --to osgt --encrypt --key-file old.key --resume", "old.key"},
        {plain, "convert work/a --in-place --encrypt --key-file old.key", "old.key"},
        {sealed, "convert work/a --in-place --decrypt --key-file old.key"},
        {sealed, "rekey work/a --in-place --key-file old.key --new-key-file new.key", "new.key"},
    }));
    const std::string command = "osgserial " + job.command + " --jobs 2";
    INFO(command);
    const TemporaryFolder folder;
    putSurvey(folder);
    putTile(folder, "in/apart.osgt", tileWithTexture("wall.png"));
    folder.write("in/wall.png", pngOfShade(99));
    warningsOf(folder, "osgserial keygen old.key && osgserial keygen new.key");
    const auto prepare = [&] { warningsOf(folder, "rm -rf work && mkdir work && " + job.preparation); };

    prepare();
    const std::size_t calls = diskCallsOf(folder, command).size();
    const auto unbroken = plainTreeOf(folder, job.key);

    std::mt19937 random(20261231);
    for (int trial = 0; trial < 8; ++trial) {
        const std::size_t moment = trial == 0 ? calls - 2 : 1 + random() % (calls - 2);
        INFO("killed at call " << moment << " of " << calls);
        prepare();
        killAtCall(folder, command, moment);
        warningsOf(folder, command);
        CHECK((plainTreeOf(folder, job.key) == unbroken));
    }
}

}  // namespace osgserial::test
