#include <osgserial/core/cryptography.h>
#include <osgserial/core/encryption.h>
#include <osgserial/core/hex.h>
#include <osgserial/platform/file.h>

#include <algorithm>

namespace osgserial {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view keyFilePrefix = "osgserial-key-1:";
using Line = Wiped<4096>;

/// Reads into `line` and nowhere else, so that no copy of the secret stays behind.
std::string_view readFirstLine(const fs::path& path, Line& line) {
    const File file = File::openToRead(path);
    std::string_view text;
    while (text.find('\n') == std::string_view::npos) {
        if (text.size() == line.size())
            throw Error(ErrorCode::Malformed, Diagnostic{"the first line is too long for a secret", path.string()});
        const std::size_t count = file.read(std::span(line).subspan(text.size()));
        if (count == 0) break;
        text = asText(ByteView(line).first(text.size() + count));
    }
    text = text.substr(0, text.find('\n'));
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") || text.find('\0') != std::string_view::npos) {
        throw Error(ErrorCode::Malformed,
                    Diagnostic{"this is UTF-16 or not text at all; save it as UTF-8", path.string()});
    }
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    if (text.ends_with('\r')) text.remove_suffix(1);
    return text;
}

}  // namespace

Secret Secret::password(std::string_view text) {
    if (text.empty()) throw Error(ErrorCode::Misuse, "the password is empty");
    return {Kind::Password, asBytes(text)};
}

Secret Secret::key(ByteView bytes) {
    if (bytes.size() != keySize) throw Error(ErrorCode::Misuse, "a key has " + std::to_string(keySize) + " bytes");
    return {Kind::Key, bytes};
}

Secret Secret::fromPasswordFile(const fs::path& path) {
    Line line;
    try {
        return password(readFirstLine(path, line));
    } catch (const Error& error) {
        throw error.inFile(path.string());
    }
}

Secret Secret::fromKeyFile(const fs::path& path) {
    Line line;
    Wiped<keySize> bytes;
    const std::string_view text = readFirstLine(path, line);
    if (!text.starts_with(keyFilePrefix) || !decodeHex(text.substr(keyFilePrefix.size()), bytes)) {
        throw Error(ErrorCode::Malformed, Diagnostic{"not a key file; osgserial keygen makes one", path.string()});
    }
    return key(bytes);
}

Secret& Secret::operator=(Secret&& other) noexcept {
    std::swap(kind_, other.kind_);
    std::swap(bytes_, other.bytes_);
    return *this;
}

Secret::~Secret() {
    if (!bytes_.empty()) wipe(bytes_.data(), bytes_.size());
}

void makeKeyFile(const fs::path& path) {
    Wiped<Secret::keySize> key;
    Cryptography::get().fillRandomly(key);
    Wiped<keyFilePrefix.size() + 2 * Secret::keySize + 1> line;
    *encodeHex(key, std::ranges::copy(keyFilePrefix, reinterpret_cast<char*>(line.data())).out) = '\n';

    File file(path, File::Mode::CreateNew, fs::perms::owner_read | fs::perms::owner_write);
    if (!file.isOpen()) failOnFile(path, "make a new key file");
    try {
        file.write(line);
        if (!file.sync() || !file.close()) failOnFile(path, "write");
    } catch (const Error&) {
        std::error_code ignored;
        fs::remove(path, ignored);
        throw;
    }
}

}  // namespace osgserial
