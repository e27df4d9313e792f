#include "support/system.h"

#include <osgserial/core/file_names.h>
#include <osgserial/core/files.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

namespace osgserial::test {
namespace fs = std::filesystem;

TemporaryFolder::TemporaryFolder() {
    std::string pattern = (fs::temp_directory_path() / "osgserial-test-XXXXXX").string();
    if (::mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make a temporary folder");
    path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

fs::path TemporaryFolder::write(const fs::path& name, std::string_view content) const {
    fs::path file = path_ / name;
    fs::create_directories(file.parent_path());
    writeFile(file, asBytes(content));
    return file;
}

std::string TemporaryFolder::read(const fs::path& name) const { return std::string(asText(readFile(path_ / name))); }

std::vector<std::string> TemporaryFolder::files() const {
    std::vector<std::string> names;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path_)) {
        if (!entry.is_directory()) names.push_back(entry.path().lexically_relative(path_).string());
    }
    std::ranges::sort(names);
    return names;
}

std::string shellWord(std::string_view word) {
    std::string spelled = "'";
    for (const char c : word) spelled += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return spelled + "'";
}

Outcome run(const TemporaryFolder& folder, const std::string& command) {
    // The last two bring in the sanitizers, which cannot run under the memory limits that some commands set.
    for (const char* name : {"OSG_FILE_PATH", "OSGSERIAL_PLUGIN_PATH", "OSGSERIAL_PASSWORD", "OSGSERIAL_KEY_FILE",
                             "LD_PRELOAD", "LD_LIBRARY_PATH"})
        ::unsetenv(name);

    const TemporaryFolder capture;
    const std::string script = "PATH=" + shellWord(OSGSERIAL_BIN_FOLDER) + ":$PATH; cd " +
                               shellWord(folder.path().string()) + " && {\n" + command + "\n} </dev/null >" +
                               shellWord((capture / "out").string()) + " 2>" + shellWord((capture / "err").string());
    const int status = std::system(script.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), capture.read("out"), capture.read("err")};
}

fs::path sourceFolder() { return OSGSERIAL_SOURCE_FOLDER; }
fs::path corpusFolder() { return OSGSERIAL_CORPUS_FOLDER; }

std::vector<fs::path> corpusScenes(const fs::path& part) {
    std::vector<fs::path> scenes;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(corpusFolder() / part)) {
        const std::string extension = extensionOf(entry.path().string());
        if (extension == "osgb" || extension == "osgt" || extension == "osgx" || extension == "vsim" ||
            extension == "nar") {
            scenes.push_back(entry.path());
        }
    }
    std::ranges::sort(scenes);
    return scenes;
}

}  // namespace osgserial::test
