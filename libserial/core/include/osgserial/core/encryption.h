#pragma once

// Whole files in an envelope of AES-256-GCM, which docs/encryption.md specifies. Every call throws Error.

#include <osgserial/core/byte_sink.h>
#include <osgserial/core/bytes.h>
#include <osgserial/core/error.h>
#include <osgserial/core/limits.h>

#include <array>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

class SealedFolders;

/// A password or a key. Its bytes are wiped when it goes.
class Secret {
public:
    enum class Kind { Key = 0, Password = 1 };
    static constexpr std::size_t keySize = 32;

    /// Any bytes, but at least one.
    static Secret password(std::string_view text);
    /// `keySize` random bytes.
    static Secret key(ByteView bytes);
    /// The file's first line.
    static Secret fromPasswordFile(const std::filesystem::path& path);
    static Secret fromKeyFile(const std::filesystem::path& path);

    Secret(Secret&&) noexcept = default;
    Secret& operator=(Secret&& other) noexcept;
    ~Secret();

    Kind kind() const { return kind_; }
    ByteView bytes() const { return bytes_; }

private:
    Secret(Kind kind, ByteView bytes) : kind_(kind), bytes_(bytes.begin(), bytes.end()) {}

    Kind kind_;
    Bytes bytes_;
};

/// Writes a new random key to a file that only its owner can read. It never replaces a file.
void makeKeyFile(const std::filesystem::path& path);

/// What turning a password into a key takes: 128 * blockSize * 2^log2Rounds bytes, and time in proportion.
struct ScryptCost {
    std::uint8_t log2Rounds = 17;
    std::uint8_t blockSize = 8;
    std::uint8_t parallelism = 1;
    bool operator==(const ScryptCost&) const = default;
};

/// Says that a file is part of a folder that was encrypted as a whole.
struct FolderSeal {
    using Id = std::array<std::uint8_t, 16>;
    static Id newId();

    Id folder{};
    std::string name;  ///< The file's, relative to that folder.
    /// A few of the names at the top of that folder. They tell it from a folder that the file was copied into.
    std::vector<std::string> landmarks = {};
    bool operator==(const FolderSeal&) const = default;
};

/// What the header of an encrypted file says. It is known to be true only once the file has been decrypted.
struct Envelope {
    Secret::Kind kind = Secret::Kind::Key;
    std::optional<FolderSeal> seal = {};
};

/// Holds secrets and the keys that were derived from them. Use one for many files, from any number of threads: all that
/// it encrypts shares one run of scrypt, and so does reading them back.
class Keyring {
public:
    /// Is asked for a kind of secret when the first file needs it. It may throw.
    using Callback = std::function<Secret(Secret::Kind)>;

    explicit Keyring(Secret secret, ScryptCost cost = {});
    /// Encrypts with the kind `forWriting`.
    explicit Keyring(Callback ask, Secret::Kind forWriting = Secret::Kind::Password, ScryptCost cost = {});
    Keyring(const Keyring&) = delete;
    Keyring& operator=(const Keyring&) = delete;
    ~Keyring();

    void encrypt(ByteView plain, ByteSink& sink);
    void encrypt(ByteView plain, ByteSink& sink, const Envelope& envelope);
    /// Gives nothing unless every byte is authentic.
    Bytes decrypt(ByteView file, const Limits& limits = {});

    Secret::Kind kindForWriting() const;
    SealedFolders& folders();

private:
    class Keys;
    std::unique_ptr<Keys> keys_;
};

/// How an output is encrypted. Without keys it is not.
struct Encryption {
    std::shared_ptr<Keyring> keys = {};
    std::optional<Secret::Kind> kind = {};  ///< Empty: the keyring's own for writing.

    explicit operator bool() const { return keys != nullptr; }
    /// Whether a file at this path will be part of a sealed folder.
    bool seals(const std::filesystem::path& path) const;
    /// Appends the content as a file at `path` must hold it. That is empty if the file will lie in no folder.
    void write(ByteView content, ByteSink& sink, const std::filesystem::path& path) const;
};

/// The same content and seal under another secret.
Bytes rekeyed(ByteView file, Keyring& oldKeys, Keyring& newKeys, const Limits& limits = {});

bool isEncrypted(ByteView file);

/// Empty if the file is not encrypted, or its header is damaged. These two do not throw.
std::optional<Envelope> envelopeOf(ByteView file);
std::optional<Envelope> envelopeOfFile(const std::filesystem::path& path);

/// Whether a secret is missing or wrong, or a file is not authentic. No work should go on without such a file.
inline bool isAboutSecret(const Error& error) {
    return error.code() == ErrorCode::KeyNeeded || error.code() == ErrorCode::NotAuthentic ||
           error.code() == ErrorCode::NotSealed;
}

}  // namespace osgserial
#pragma GCC visibility pop
