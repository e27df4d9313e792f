#pragma once

// A second reader of the envelope, written from docs/encryption.md alone, on libgcrypt instead of OpenSSL.

#include <gcrypt.h>

#include <cstdint>
#include <optional>
#include <string>

namespace osgserial::test {

inline std::string hmacSha256(const std::string& key, const std::string& message) {
    gcry_md_hd_t hash = nullptr;
    gcry_md_open(&hash, GCRY_MD_SHA256, GCRY_MD_FLAG_HMAC);
    gcry_md_setkey(hash, key.data(), key.size());
    gcry_md_write(hash, message.data(), message.size());
    std::string digest(reinterpret_cast<const char*>(gcry_md_read(hash, 0)), 32);
    gcry_md_close(hash);
    return digest;
}

/// `secret` is the password, or the key's 32 bytes. Empty if the file is not authentic.
inline std::optional<std::string> referenceDecrypt(const std::string& file, const std::string& secret) {
    gcry_check_version(nullptr);
    const auto byteAt = [&](std::size_t offset) { return static_cast<unsigned char>(file.at(offset)); };
    if (!file.starts_with("\x89OSGENC\n") || (byteAt(8) != 1 && byteAt(8) != 2)) return std::nullopt;
    const std::string header = file.substr(0, byteAt(8) == 1 ? 74U : 92U + 256U * byteAt(90) + byteAt(91));

    std::string masterKey = secret;
    if (byteAt(10) == 1) {
        masterKey.resize(32);
        if (byteAt(12) != 8) return std::nullopt;  // libgcrypt has no other block size.
        gcry_kdf_derive(secret.data(), secret.size(), GCRY_KDF_SCRYPT, 1 << byteAt(11), &header[14], 16, byteAt(13), 32,
                        masterKey.data());
    }
    const std::string fileKey = hmacSha256(hmacSha256(header.substr(30, 32), masterKey), "osgserial envelope 1\x01");

    const std::size_t chunkSize = std::size_t{1} << byteAt(9);
    std::string plain;
    for (std::uint64_t index = 0;; ++index) {
        const std::string sealed = file.substr(header.size() + index * (chunkSize + 16), chunkSize + 16);
        if (sealed.size() < 16) return std::nullopt;
        std::string chunk = sealed.substr(0, sealed.size() - 16);
        const bool isLast = chunk.size() < chunkSize;
        const std::string associated = header + (isLast ? '\1' : '\0');
        std::string nonce = header.substr(62, 12);
        for (std::size_t i = 0; i < 8; ++i)
            nonce[11 - i] = static_cast<char>(nonce[11 - i] ^ static_cast<char>(index >> 8 * i));

        gcry_cipher_hd_t cipher = nullptr;
        gcry_cipher_open(&cipher, GCRY_CIPHER_AES256, GCRY_CIPHER_MODE_GCM, 0);
        gcry_cipher_setkey(cipher, fileKey.data(), fileKey.size());
        gcry_cipher_setiv(cipher, nonce.data(), nonce.size());
        gcry_cipher_authenticate(cipher, associated.data(), associated.size());
        gcry_cipher_decrypt(cipher, chunk.data(), chunk.size(), nullptr, 0);
        const bool isAuthentic = gcry_cipher_checktag(cipher, &sealed[chunk.size()], 16) == 0;
        gcry_cipher_close(cipher);

        if (!isAuthentic) return std::nullopt;
        plain += chunk;
        if (isLast) return plain;
    }
}

}  // namespace osgserial::test
