#include <osgserial/core/cryptography.h>
#include <osgserial/core/encryption.h>
#include <osgserial/core/files.h>
#include <osgserial/core/sealed_folders.h>
#include <osgserial/core/text.h>

#include <algorithm>
#include <cstring>
#include <list>
#include <mutex>
#include <optional>

namespace osgserial {

/// How the master key follows from a secret. Many files can share it.
struct KeyOrigin {
    std::uint8_t kind = 0;
    ScryptCost cost{0, 0, 0};
    std::array<std::uint8_t, 16> salt{};
    bool operator==(const KeyOrigin&) const = default;
};

namespace {

using Key = Wiped<Secret::keySize>;
using Kind = Secret::Kind;

constexpr std::string_view magic = "\x89OSGENC\n";
constexpr std::uint8_t singleVersion = 1;
constexpr std::uint8_t folderVersion = 2;  ///< A FolderSeal follows the header.
constexpr std::size_t longestSealNames = 8192;
constexpr std::string_view keyPurpose = "osgserial envelope 1";
constexpr std::uint8_t log2ChunkSize = 16;
constexpr std::size_t tagSize = Cryptography::tagSize;
constexpr unsigned greatestParallelism = 4;

/// As it lies in the file.
struct Header {
    std::array<char, magic.size()> signature{};
    std::uint8_t version = singleVersion;
    std::uint8_t log2Chunk = log2ChunkSize;
    KeyOrigin origin;
    std::array<std::uint8_t, 32> fileSalt{};
    std::array<std::uint8_t, Cryptography::nonceSize> nonce{};

    ByteView bytes() const { return {reinterpret_cast<const std::uint8_t*>(this), sizeof *this}; }
    std::size_t chunkSize() const { return std::size_t{1} << log2Chunk; }
};
static_assert(sizeof(Header) == 74);

/// The folder's ID, and two bytes for the length of the names that follow.
constexpr std::size_t sealStartSize = sizeof(FolderSeal::Id) + 2;

[[noreturn]] void fail(ErrorCode code, std::string message, std::size_t offset) {
    throw Error(code, Diagnostic{.message = std::move(message), .position = {Position::Unit::Byte, offset}});
}

void checkCost(const ScryptCost& cost, const Limits& limits) {
    if (cost.log2Rounds < 1 || cost.log2Rounds > 40 || cost.blockSize < 1 || cost.parallelism < 1 ||
        cost.parallelism > greatestParallelism) {
        fail(ErrorCode::Malformed, "the encrypted file is damaged: scrypt has no such cost", offsetof(Header, origin));
    }
    if ((std::uint64_t{128} * cost.blockSize << cost.log2Rounds) > limits.maxKeyDerivationBytes) {
        fail(ErrorCode::LimitExceeded,
             "deriving the key would take more than " + std::to_string(limits.maxKeyDerivationBytes) +
                 " bytes, which is the limit \"key-memory\"",
             offsetof(Header, origin));
    }
}

Header readHeader(ByteView file) {
    if (!isEncrypted(file)) fail(ErrorCode::UnknownFormat, "the file is not encrypted", 0);
    if (file.size() < sizeof(Header) + tagSize) fail(ErrorCode::Truncated, "the encrypted file is cut", file.size());
    Header header;
    std::memcpy(static_cast<void*>(&header), file.data(), sizeof header);
    if (header.version != singleVersion && header.version != folderVersion) {
        fail(ErrorCode::Unsupported,
             "the envelope has version " + std::to_string(header.version) +
                 ": it is damaged, or needs a newer osgserial",
             offsetof(Header, version));
    }
    if (header.log2Chunk < 10 || header.log2Chunk > 24 ||
        header.origin.kind > static_cast<std::uint8_t>(Kind::Password)) {
        fail(ErrorCode::Malformed, "the encrypted file's header is damaged", offsetof(Header, log2Chunk));
    }
    return header;
}

/// All that lies before the first chunk.
ByteView frontOf(const Header& header, ByteView file) {
    std::size_t size = sizeof header + (header.version == folderVersion ? sealStartSize : 0);
    if (header.version == folderVersion && size <= file.size()) size += file[size - 2] * 256U + file[size - 1];
    if (file.size() < size) fail(ErrorCode::Truncated, "the encrypted file is cut", file.size());
    return file.first(size);
}

std::optional<FolderSeal> readSeal(const Header& header, ByteView file) {
    if (header.version == singleVersion) return std::nullopt;
    const ByteView bytes = frontOf(header, file).subspan(sizeof header);
    FolderSeal seal;
    std::copy_n(bytes.begin(), seal.folder.size(), seal.folder.begin());
    for (const std::string_view name : split(asText(bytes.subspan(sealStartSize)), {"\0", 1}))
        (seal.name.empty() ? seal.name : seal.landmarks.emplace_back()) = name;
    return seal;
}

void writeSeal(const FolderSeal& seal, ByteSink& sink) {
    std::string names = seal.name;
    for (const std::string& landmark : seal.landmarks) names += '\0' + landmark;
    if (names.size() > longestSealNames) throw Error(ErrorCode::Unsupported, "the name is too long to be sealed");
    sink.append(seal.folder);
    sink.append(Bytes{static_cast<std::uint8_t>(names.size() >> 8), static_cast<std::uint8_t>(names.size())});
    sink.append(asBytes(names));
}

/// Seals and opens the chunks of one file. Each is bound to the header, to its place, and to whether it is the last.
class Chunks {
public:
    /// `front` is all that lies before the first chunk.
    Chunks(const Header& header, ByteView front, const Key& masterKey)
        : header_(header), associatedData_(front.size() + 1) {
        cryptography_.hkdfSha256(masterKey, header.fileSalt, keyPurpose, key_);
        std::ranges::copy(front, associatedData_.begin());
    }

    void sealNext(ByteView plain, std::span<std::uint8_t> sealed) {
        cryptography_.seal(next(plain.size()), plain, sealed);
    }
    bool openNext(ByteView sealed, std::span<std::uint8_t> plain) {
        return cryptography_.open(next(plain.size()), sealed, plain);
    }

private:
    Cryptography::Gcm next(std::size_t plainSize) {
        nonce_ = header_.nonce;
        for (std::size_t i = 0; i < sizeof index_; ++i)
            nonce_[nonce_.size() - 1 - i] ^= static_cast<std::uint8_t>(index_ >> 8 * i);
        ++index_;
        associatedData_.back() = plainSize < header_.chunkSize() ? 1 : 0;
        return {key_, nonce_, associatedData_};
    }

    const Cryptography& cryptography_ = Cryptography::get();
    const Header& header_;
    Key key_;
    std::uint64_t index_ = 0;
    std::array<std::uint8_t, Cryptography::nonceSize> nonce_{};
    Bytes associatedData_;
};

}  // namespace

class Keyring::Keys {
public:
    Keys(Callback ask, Kind kind, ScryptCost cost) : forWriting(kind), ask_(std::move(ask)), cost_(cost) {}

    void hold(Secret secret) { slotFor(secret.kind()) = std::move(secret); }

    KeyOrigin originForWriting(Kind kind) {
        KeyOrigin origin{static_cast<std::uint8_t>(kind)};
        if (kind == Kind::Key) return origin;
        const std::lock_guard lock(mutex_);
        if (writingOrigin_) return *writingOrigin_;
        checkCost(cost_, {.maxKeyDerivationBytes = ~std::uint64_t{0}});
        origin.cost = cost_;
        Cryptography::get().fillRandomly(origin.salt);
        return writingOrigin_.emplace(origin);
    }

    /// Writing goes on under the salt of a file that has opened, so that a folder keeps to one run of scrypt.
    void offerForWriting(const KeyOrigin& origin) {
        const std::lock_guard lock(mutex_);
        if (!writingOrigin_ && static_cast<Kind>(origin.kind) == Kind::Password && origin.cost == cost_)
            writingOrigin_ = origin;
    }

    Key masterKey(const KeyOrigin& origin) {
        const std::lock_guard lock(mutex_);
        for (const auto& [known, key] : derived_) {
            if (known == origin) return key;
        }
        const Secret& secret = secretOf(static_cast<Kind>(origin.kind));
        Key key;
        if (secret.kind() == Kind::Key) {
            std::ranges::copy(secret.bytes(), key.begin());
        } else {
            Cryptography::get().scrypt(secret.bytes(), origin.salt, origin.cost, key);
            derived_.emplace_back(origin, key);
        }
        return key;
    }

    const Kind forWriting;
    SealedFolders folders;

private:
    std::optional<Secret>& slotFor(Kind kind) { return kind == Kind::Key ? key_ : password_; }

    const Secret& secretOf(Kind kind) {
        if (!slotFor(kind) && ask_) hold(ask_(kind));
        if (slotFor(kind)) return *slotFor(kind);
        throw Error(ErrorCode::KeyNeeded, kind == Kind::Key ? "the file is encrypted with a key, not with a password"
                                                            : "the file is encrypted with a password, not with a key");
    }

    std::mutex mutex_;
    Callback ask_;
    ScryptCost cost_;
    std::optional<Secret> key_;
    std::optional<Secret> password_;
    std::optional<KeyOrigin> writingOrigin_;
    std::list<std::pair<KeyOrigin, Key>> derived_;
};

Keyring::Keyring(Secret secret, ScryptCost cost) : Keyring(nullptr, secret.kind(), cost) {
    keys_->hold(std::move(secret));
}
Keyring::Keyring(Callback ask, Kind forWriting, ScryptCost cost)
    : keys_(std::make_unique<Keys>(std::move(ask), forWriting, cost)) {}
Keyring::~Keyring() = default;

Secret::Kind Keyring::kindForWriting() const { return keys_->forWriting; }
SealedFolders& Keyring::folders() { return keys_->folders; }

void Keyring::encrypt(ByteView plain, ByteSink& sink) { encrypt(plain, sink, {keys_->forWriting}); }

void Keyring::encrypt(ByteView plain, ByteSink& sink, const Envelope& envelope) {
    Header header;
    std::ranges::copy(magic, header.signature.begin());
    header.version = envelope.seal ? folderVersion : singleVersion;
    header.origin = keys_->originForWriting(envelope.kind);
    Cryptography::get().fillRandomly(header.fileSalt);
    Cryptography::get().fillRandomly(header.nonce);
    MemorySink front;
    front.append(header.bytes());
    if (envelope.seal) writeSeal(*envelope.seal, front);
    Chunks chunks(header, front.bytes, keys_->masterKey(header.origin));

    sink.append(front.bytes);
    Bytes sealed;
    do {
        const ByteView chunk = plain.first(std::min(plain.size(), header.chunkSize()));
        plain = plain.subspan(chunk.size());
        sealed.resize(chunk.size() + tagSize);
        chunks.sealNext(chunk, sealed);
        sink.append(sealed);
    } while (sealed.size() == header.chunkSize() + tagSize);
}

Bytes Keyring::decrypt(ByteView file, const Limits& limits) {
    const Header header = readHeader(file);
    if (static_cast<Kind>(header.origin.kind) == Kind::Password) checkCost(header.origin.cost, limits);
    const ByteView front = frontOf(header, file);
    const std::size_t sealedSize = header.chunkSize() + tagSize;
    const ByteView body = file.subspan(front.size());
    if (body.size() % sealedSize < tagSize) fail(ErrorCode::Truncated, "the encrypted file is cut", file.size());

    Chunks chunks(header, front, keys_->masterKey(header.origin));
    const std::size_t count = body.size() / sealedSize + 1;
    Bytes plain(body.size() - count * tagSize);
    for (std::size_t i = 0; i < count; ++i) {
        const ByteView sealed = body.subspan(i * sealedSize, std::min(sealedSize, body.size() - i * sealedSize));
        if (chunks.openNext(sealed, std::span(plain).subspan(i * header.chunkSize(), sealed.size() - tagSize)))
            continue;
        if (i > 0)
            fail(ErrorCode::NotAuthentic, "the encrypted file is cut or was changed after here",
                 front.size() + i * sealedSize);
        const std::string secret = static_cast<Kind>(header.origin.kind) == Kind::Key ? "key" : "password";
        throw Error(ErrorCode::NotAuthentic,
                    "cannot decrypt: the " + secret + " is wrong, or the file is cut or was changed");
    }
    keys_->offerForWriting(header.origin);
    return plain;
}

FolderSeal::Id FolderSeal::newId() {
    Id id;
    Cryptography::get().fillRandomly(id);
    return id;
}

bool Encryption::seals(const std::filesystem::path& path) const { return keys && keys->folders().sealFor(path); }

void Encryption::write(ByteView content, ByteSink& sink, const std::filesystem::path& path) const {
    if (!keys) return sink.append(content);
    const std::optional<FolderSeal> seal = path.empty() ? std::nullopt : keys->folders().sealFor(path);
    keys->encrypt(content, sink, {kind.value_or(keys->kindForWriting()), seal});
}

Bytes rekeyed(ByteView file, Keyring& oldKeys, Keyring& newKeys, const Limits& limits) {
    const Bytes plain = oldKeys.decrypt(file, limits);
    MemorySink sealed;
    newKeys.encrypt(plain, sealed, {newKeys.kindForWriting(), readSeal(readHeader(file), file)});
    return std::move(sealed.bytes);
}

bool isEncrypted(ByteView file) { return asText(file).starts_with(magic); }

std::optional<Envelope> envelopeOf(ByteView file) try {
    if (!isEncrypted(file)) return std::nullopt;
    const Header header = readHeader(file);
    return Envelope{static_cast<Kind>(header.origin.kind), readSeal(header, file)};
} catch (const Error&) {
    return std::nullopt;
}

std::optional<Envelope> envelopeOfFile(const std::filesystem::path& path) {
    return envelopeOf(readStartOfFile(path, sizeof(Header) + sealStartSize + longestSealNames));
}

}  // namespace osgserial
