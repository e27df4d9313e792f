#pragma once

// Whole files in an envelope of AES-256-GCM, which docs/encryption.md specifies. Every call throws Error.

#include <osgserial/core/byte_sink.h>
#include <osgserial/core/bytes.h>
#include <osgserial/core/limits.h>

#include <filesystem>
#include <functional>
#include <memory>
#include <string_view>

namespace osgserial {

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
    /// Gives nothing unless every byte is authentic.
    Bytes decrypt(ByteView file, const Limits& limits = {});

private:
    class Keys;
    std::unique_ptr<Keys> keys_;
};

bool isEncrypted(ByteView file);

}  // namespace osgserial
