// Pages a survey through OpenSceneGraph's own DatabasePager: plain without the adapter, and sealed through it. Each run
// is a new process. The status is 1 if the sealed survey takes more than 1.2 times as long.
//
//     adapter_benchmark SCRATCH_FOLDER OSGSERIAL [SURVEY_FOLDER ROOT_FILE]
//
// ROOT_FILE is relative to the folder. Without the two, the survey is a generated one.

#include <osgserial/adapter.h>
#include <osgserial/osgserial.h>
#include <osgserial/scene/lod.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <osgDB/ReadFile>
#include <stdexcept>
#include <string>

#include "adapter/osg_paging.h"
#include "paged_survey.h"

namespace {

namespace fs = std::filesystem;

struct Run {
    double seconds = 1e9;
    osgserial::test::PagedContent content;
};

/// The child process. The time includes loading the adapter, and scrypt.
int pageOnce(const std::string& root, bool usesAdapter) {
    const auto start = std::chrono::steady_clock::now();
    if (usesAdapter && osgserial::Adapter::load() == nullptr) return 2;
    const osg::ref_ptr<osg::Node> scene = osgDB::readRefNodeFile(root);
    if (!scene) return 2;
    const osgserial::test::PagedContent content = osgserial::test::pageIn(*scene, 1);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    std::printf("%f %u %s\n", taken.count(), content.drawables, std::to_string(content.textureBytes).c_str());
    return 0;
}

/// Returns the name of its root. OpenSceneGraph pages a level only after those before it, so each tile gets an empty
/// one.
fs::path generateSurvey(const fs::path& folder) {
    using namespace osgserial;
    const fs::path file = benchmark::writePagedSurvey(folder, 3);
    const Ref<Group> index = as<Group>(readNode(file));
    for (const Ref<Node>& tile : index->children) as<PagedLOD>(tile)->children = {make<Group>()};
    write(index, file);
    return file.filename();
}

void execute(const std::string& command) {
    if (std::system(command.c_str()) != 0) throw std::runtime_error("this failed: " + command);
}

std::string shellWord(const fs::path& path) { return "'" + path.string() + "'"; }

int compare(const fs::path& self, const std::string& command, const fs::path& survey, const fs::path& root) {
    execute(command + " keygen key && " + command + " convert " + shellWord(survey) +
            " keyed --encrypt --key-file key && " + command + " convert " + shellWord(survey) + " worded --encrypt");
    struct Contender {
        const char* name;
        const char* mode;
        fs::path folder;
        Run best = {};
    };
    Contender contenders[] = {{"plain", "--alone", survey},
                              {"plain, with the adapter", "--adapted", survey},
                              {"sealed with a key", "--adapted", "keyed"},
                              {"sealed with a password", "--adapted", "worded"}};
    for (int round = 0; round < 5; ++round) {
        for (Contender& each : contenders) {
            execute(shellWord(self) + " " + each.mode + " " + shellWord(each.folder / root) + " >run");
            Run run;
            std::ifstream("run") >> run.seconds >> run.content.drawables >> run.content.textureBytes;
            if (run.seconds < each.best.seconds) each.best = run;
        }
    }

    const Run& plain = contenders[0].best;
    if (plain.content.drawables == 0) throw std::runtime_error("nothing was paged in");
    std::printf("%u drawables at the finest level; the best of five runs\n", plain.content.drawables);
    for (const Contender& each : contenders) {
        if (each.best.content != plain.content) throw std::runtime_error(std::string(each.name) + ": other content");
        std::printf("%-26s %7.3f s  %5.2f times\n", each.name, each.best.seconds, each.best.seconds / plain.seconds);
    }
    return contenders[2].best.seconds <= 1.2 * plain.seconds ? 0 : 1;
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 3 && argc != 5) throw std::runtime_error("give SCRATCH_FOLDER OSGSERIAL [SURVEY_FOLDER ROOT_FILE]");
    const std::string first = argv[1];
    if (first == "--alone" || first == "--adapted") return pageOnce(argv[2], first == "--adapted");

    const fs::path self = fs::absolute(argv[0]), command = fs::absolute(argv[2]);
    const fs::path survey = fs::absolute(argc == 5 ? fs::path(argv[3]) : fs::path(first) / "plain");
    const fs::path root = argc == 5 ? argv[4] : generateSurvey(survey);
    fs::current_path(first);
    ::setenv("OSGSERIAL_KEY_FILE", "key", 1);
    ::setenv("OSGSERIAL_PASSWORD", "high tide", 1);
    return compare(self, shellWord(command), survey, root);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
