#pragma once

// Files, folders and other programs.

#include <filesystem>
#include <string>
#include <vector>

namespace osgserial::test {

/// A new, empty folder that goes away with this.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

    /// Makes the folders on the way, and returns the file's path.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view content) const;
    std::string read(const std::filesystem::path& name) const;
    /// The files at any depth, relative and sorted.
    std::vector<std::string> files() const;

private:
    std::filesystem::path path_;
};

struct Outcome {
    int status = 0;  ///< Above 128 after a signal.
    std::string out;
    std::string err;
};

/// Runs a shell command in the folder. `osgserial` is the one that was just built.
Outcome run(const TemporaryFolder& folder, const std::string& command);

/// The word as a shell takes it literally.
std::string shellWord(std::string_view word);

std::filesystem::path sourceFolder();

/// The real scenes, at or below `part` of the corpus. Tests that use it carry the tag [corpus], and CTest reports them
/// as skipped when it is absent.
std::filesystem::path corpusFolder();
std::vector<std::filesystem::path> corpusScenes(const std::filesystem::path& part = {});

}  // namespace osgserial::test
