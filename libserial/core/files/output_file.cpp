#include "output_file.h"

#include <osgserial/core/input_file.h>
#include <osgserial/core/sealed_folders.h>
#include <osgserial/core/sources.h>

#include "permissions.h"

namespace osgserial {
namespace fs = std::filesystem;
namespace {

bool namesOpenStream(const fs::path& path) {
    return path == "/dev/stdout" || path == "/dev/stderr" || path.parent_path() == "/dev/fd" ||
           path.parent_path() == "/proc/self/fd";
}

/// Unlike canonical(), this also follows a link to a file that does not exist yet.
fs::path withLinksFollowed(fs::path path) {
    constexpr int mostLinks = 40;
    std::error_code error;
    for (int i = 0; i < mostLinks && fs::is_symlink(path, error); ++i)
        path = path.parent_path() / fs::read_symlink(path, error);
    return path;
}

fs::path folderOf(const fs::path& file) { return file.has_parent_path() ? file.parent_path() : "."; }

}  // namespace

OutputFile::OutputFile(const fs::path& path, FileOptions options)
    : path_(path), target_(withLinksFollowed(path)), options_(std::move(options)) {
    if (options_.sources) options_.sources->requireReplaceable(path_);
    const std::optional<FileStatus> existing = statusOf(path);
    replaces_ = existing.has_value();
    if (replaces_ && (!existing->isRegular() || namesOpenStream(path))) {
        file_ = File(path, File::Mode::Append);
        if (!file_.isOpen()) failOnFile(path_, "write");
        waiting_.emplace();
        return;
    }
    if (const Encryption source = options_.sources ? options_.sources->encryption() : Encryption();
        source && !options_.encryption)
        source.keys->folders().requireUnsealed(path_);
    if (replaces_ && !mayAccess(path, Access::Write)) failOnFile(path_, "write");
    const fs::perms full = options_.isExecutable ? fs::perms::all : fs::perms{0666};
    openTemporary(permissionsFor(replaces_ ? Audience::ownerOnly() : audience(), full));
    file_.reportAs(path_);
}

Audience OutputFile::audience() const {
    return options_.sources ? options_.audience & options_.sources->audience(path_) : options_.audience;
}

void OutputFile::openTemporary(fs::perms permissions) {
    file_ = File(folderOf(target_), File::Mode::CreateUnnamed, permissions);
    if (file_.isOpen()) return;
    temporary_.emplace(target_.parent_path(), path_, [&](const fs::path& name) {
        file_ = File(name, File::Mode::CreateNew, permissions);
        return file_.isOpen();
    });
    restrictTo(audience(), file_, !replaces_);
}

void OutputFile::append(ByteView bytes) {
    if (waiting_) return waiting_->append(bytes);
    overwrite(size_, bytes);
    size_ += bytes.size();
}

void OutputFile::overwrite(std::uint64_t offset, ByteView bytes) {
    if (waiting_) return waiting_->overwrite(offset, bytes);
    file_.writeAt(offset, bytes);
}

Bytes OutputFile::readBack() const {
    if (waiting_) return waiting_->bytes;
    Bytes bytes(size_);
    std::size_t done = 0;
    while (const std::size_t count = file_.readAt(done, std::span(bytes).subspan(done))) done += count;
    bytes.resize(done);
    return bytes;
}

void OutputFile::commit(const BeforeCommit& beforeCommit) {
    if (waiting_) return file_.write(waiting_->bytes);
    // If two programs edit one file, the lock makes the second see the first's result, and refuse to replace it.
    const bool isChange = options_.sources && options_.sources->isOriginal(path_);
    const File original = isChange ? File::openLocked(target_, File::Mode::Update) : File();
    if (options_.sources) options_.sources->requireReplaceable(path_);

    if (replaces_) adoptAttributes(file_, path_);
    restrictTo(audience(), file_, !replaces_);
    if (beforeCommit) beforeCommit(temporary_ ? temporary_->path() : file_.pathWhileOpen());
    const std::optional<FileVersion> written = isChange ? versionOf(file_) : std::nullopt;
    if (replaces_ || temporary_ || !file_.linkAs(target_)) renameIntoPlace();
    if (isChange) options_.sources->allowReplacing(path_, written);
}

void OutputFile::renameIntoPlace() {
    // After a power cut, the name must not be left with a file whose bytes never reached the disk.
    const bool replaces = statusOf(target_).has_value();
    if (replaces && !file_.sync()) failOnFile(path_, "write");
    if (!temporary_)
        temporary_.emplace(target_.parent_path(), path_, [this](const fs::path& name) { return file_.linkAs(name); });
    if (!file_.close() || !temporary_->renameTo(target_)) failOnFile(path_, "write");
    temporary_.reset();
    if (replaces) File(folderOf(target_), File::Mode::Read).sync();
}

void writeFile(const fs::path& path, ByteView content, const FileOptions& options) {
    writeFile(path, content, options, {});
}

void writeFile(const fs::path& path, ByteView content, const FileOptions& options, const BeforeCommit& beforeCommit) {
    OutputFile file(path, options);
    options.encryption.write(content, file, path);
    file.commit(beforeCommit);
}

void copyFile(const fs::path& source, const fs::path& target, FileOptions options) {
    copyFile(source, target, std::move(options), {});
}

void copyFile(const fs::path& source, const fs::path& target, FileOptions options, const BeforeCommit& beforeCommit) {
    if (!options.sources) options.sources = std::make_shared<Sources>();
    if (options.encryption) return writeFile(target, options.sources->read(source), options, beforeCommit);
    options.sources->add(source);
    const File original = File::openToRead(source);
    const std::optional<FileVersion> version = versionOf(original);
    OutputFile copy(target, std::move(options));
    Bytes buffer(std::size_t{64} << 10);
    while (const std::size_t count = original.read(buffer)) copy.append(ByteView(buffer).first(count));
    requireVersion(original, version);
    copy.commit(beforeCommit);
}

}  // namespace osgserial
