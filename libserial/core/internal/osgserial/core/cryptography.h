#pragma once

#include <osgserial/core/bytes.h>
#include <osgserial/core/encryption.h>
#include <osgserial/core/module.h>
#include <osgserial/platform/process.h>

#include <array>
#include <initializer_list>
#include <span>

#pragma GCC visibility push(default)
namespace osgserial {

/// Bytes that are overwritten with zeros when they are destroyed.
template <std::size_t Size>
struct Wiped : std::array<std::uint8_t, Size> {
    Wiped() : std::array<std::uint8_t, Size>{} {}
    Wiped(const Wiped&) = default;
    Wiped& operator=(const Wiped&) = default;
    ~Wiped() { wipe(this->data(), Size); }
};

/// The primitives that checksums and the envelope are made of. They come from a module, so that a program which needs
/// none does not pay for loading OpenSSL. A failure of the library itself throws Error.
class Cryptography {
public:
    using MutableBytes = std::span<std::uint8_t>;
    using Md5 = std::array<std::uint8_t, 16>;
    static constexpr std::size_t nonceSize = 12;
    static constexpr std::size_t tagSize = 16;

    /// The inputs of AES-256-GCM.
    struct Gcm {
        ByteView key;
        ByteView nonce;
        ByteView associatedData;
    };

    /// Loads the module on first use.
    static const Cryptography& get() {
        static const auto& module = loadModule<Cryptography>("cipher", "checksums and encryption");
        return module;
    }

    virtual Md5 md5(std::initializer_list<ByteView> parts) const = 0;
    virtual void fillRandomly(MutableBytes bytes) const = 0;
    virtual void scrypt(ByteView password, ByteView salt, const ScryptCost& cost, MutableBytes key) const = 0;
    virtual void hkdfSha256(ByteView secret, ByteView salt, std::string_view purpose, MutableBytes key) const = 0;

    /// `sealed` is the ciphertext and then the tag, so tagSize longer than `plain`.
    virtual void seal(const Gcm& gcm, ByteView plain, MutableBytes sealed) const = 0;
    /// False if the tag does not fit.
    virtual bool open(const Gcm& gcm, ByteView sealed, MutableBytes plain) const = 0;

protected:
    ~Cryptography() = default;
};

}  // namespace osgserial
#pragma GCC visibility pop
