#include <osgserial/folders/resume_stamp.h>

#include <osgserial/core/text.h>
#include <osgserial/core/versions.h>
#include <osgserial/platform/file.h>

namespace osgserial {
namespace fs = std::filesystem;
using namespace std::chrono_literals;
namespace {

/// Lines: the output's own size and time, then `<NAME` for each further input and `>NAME` for each side file.
constexpr const char* stampAttribute = "user.osgserial.stamp1";

std::string sizeAndTimeOf(const std::optional<FileVersion>& version) {
    return version ? std::to_string(version->size) + ' ' + std::to_string(version->modified) + '\n' : "absent\n";
}

/// Without the time: the run may copy the same picture from IN later.
std::string sizeOfSideFile(const fs::path& file) {
    const std::optional<FileVersion> version = FileVersion::of(file);
    return version ? std::to_string(version->size) + '\n' : "absent\n";
}

fs::path lexicalNameIn(const fs::path& folder, const fs::path& file) {
    return fs::absolute(file).lexically_normal().lexically_relative(fs::absolute(folder).lexically_normal());
}

/// A time within the last second.
void setFraction(const fs::path& file, std::chrono::nanoseconds fraction) {
    const auto second = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now() - fraction);
    std::error_code error;
    fs::last_write_time(file, std::chrono::file_clock::from_sys(second + fraction), error);
}

}  // namespace

ResumeStamp::ResumeStamp(const FolderRequest& request, Folders folders, const TreeEntry& input,
                         const std::string& facts)
    : folders_(std::move(folders)),
      input_(fs::absolute(folders_.input / input.name)),
      isInPlace_(request.options.inPlace) {
    facts_ = std::string(libraryVersion()) + '\n' + request.settings();
    for (const fs::path& file : request.folder.dependencies) facts_ += sizeAndTimeOf(FileVersion::of(file));
    facts_ += input.name + '\n' + facts;
    if (isInPlace_) return;
    const Audience audience = Audience::of(input_);
    facts_ += sizeAndTimeOf(FileVersion{.size = input.size, .modified = input.modified});
    if (!audience.isEveryone) facts_ += audience.group ? std::to_string(*audience.group) : "private";
}

std::chrono::nanoseconds ResumeStamp::fractionFor(const std::string& dependencies) const {
    // In steps of 100 ns, which NTFS and SMB keep too, and never 0.
    constexpr std::uint64_t steps = 9'999'999;
    return std::chrono::nanoseconds(100 * (1 + portableHash(facts_ + dependencies) % steps));
}

void ResumeStamp::putOn(const fs::path& written, const Sources& sources, const std::vector<fs::path>& sideFiles) const {
    if (isInPlace_) return setFraction(written, fractionFor({}));

    const std::optional<std::map<fs::path, FileVersion>> inputs = sources.versions();
    std::string names;
    std::string dependencies;
    for (const auto& [path, version] : inputs.value_or(std::map<fs::path, FileVersion>())) {
        if (path == input_) continue;
        const fs::path name = lexicalNameIn(folders_.input, path);
        // The names in an encrypted folder are there for all to see, but those of files elsewhere are not.
        if (*name.begin() != ".." || !envelopeOfFile(written)) names += '<' + name.string() + '\n';
        dependencies += sizeAndTimeOf(version);
    }
    for (const fs::path& path : sideFiles) {
        names += '>' + lexicalNameIn(folders_.output, path).string() + '\n';
        dependencies += sizeOfSideFile(path);
    }
    if (inputs) setFraction(written, fractionFor(dependencies));

    removeAttribute(written, stampAttribute);  // That of the file that it replaces.
    if (names.empty() && !folders_.holdsOutput) return;
    setAttribute(written, stampAttribute, sizeAndTimeOf(FileVersion::of(written)) + names);
}

bool ResumeStamp::isOn(const fs::path& output) const {
    const std::optional<FileVersion> version = FileVersion::of(output);
    // A power cut can leave a new file with its time and without its content.
    if (!version || (version->size == 0 && FileVersion::of(input_).value_or(FileVersion()).size > 0)) return false;
    std::string dependencies;
    const std::string attribute = isInPlace_ ? "" : attributeOf(output, stampAttribute);
    for (const std::string_view line : split(attribute, "\n")) {
        if (line.starts_with('<')) dependencies += sizeAndTimeOf(FileVersion::of(folders_.input / line.substr(1)));
        if (line.starts_with('>')) dependencies += sizeOfSideFile(folders_.output / line.substr(1));
    }
    return std::chrono::nanoseconds(version->modified) % 1s == fractionFor(dependencies);
}

std::vector<fs::path> ResumeStamp::furtherInputsOf(const fs::path& output) const {
    std::vector<fs::path> inputs;
    const std::string attribute = attributeOf(output, stampAttribute);
    for (const std::string_view line : split(attribute, "\n")) {
        if (line.starts_with('<')) inputs.push_back(folders_.input / line.substr(1));
    }
    return inputs;
}

bool ResumeStamp::isEarlierResult(const fs::path& file) {
    return attributeOf(file, stampAttribute).starts_with(sizeAndTimeOf(FileVersion::of(file)));
}

}  // namespace osgserial
