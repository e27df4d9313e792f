#include <openssl/evp.h>
#include <openssl/kdf.h>
#include <openssl/rand.h>
#include <osgserial/core/cryptography.h>
#include <osgserial/core/error.h>

#include <limits>
#include <memory>

namespace osgserial {
namespace {

void require(bool succeeded, const char* what) {
    if (!succeeded) throw Error(ErrorCode::Unsupported, std::string("OpenSSL cannot ") + what);
}

template <class T>
std::unique_ptr<T, void (*)(T*)> owned(T* context, void (*release)(T*)) {
    require(context != nullptr, "make a context");
    return {context, release};
}

int lengthOf(ByteView bytes) {
    require(bytes.size() <= std::numeric_limits<int>::max(), "take so many bytes at once");
    return static_cast<int>(bytes.size());
}

/// A context that has taken the associated data and turned `in` into `out`, and lacks only its end.
auto runGcm(bool encrypts, const Cryptography::Gcm& gcm, ByteView in, std::uint8_t* out) {
    auto context = owned(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
    int length = 0;
    require(EVP_CipherInit_ex(context.get(), EVP_aes_256_gcm(), nullptr, gcm.key.data(), gcm.nonce.data(),
                              encrypts ? 1 : 0) == 1 &&
                EVP_CipherUpdate(context.get(), nullptr, &length, gcm.associatedData.data(),
                                 lengthOf(gcm.associatedData)) == 1 &&
                (in.empty() || EVP_CipherUpdate(context.get(), out, &length, in.data(), lengthOf(in)) == 1),
            "run AES-256-GCM");
    return context;
}

bool finishGcm(EVP_CIPHER_CTX* context) {
    std::uint8_t nothing = 0;
    int length = 0;
    return EVP_CipherFinal_ex(context, &nothing, &length) == 1;
}

class OpenSsl final : public Cryptography {
public:
    Md5 md5(std::initializer_list<ByteView> parts) const override {
        const auto context = owned(EVP_MD_CTX_new(), EVP_MD_CTX_free);
        bool succeeded = EVP_DigestInit_ex(context.get(), EVP_md5(), nullptr) == 1;
        for (const ByteView part : parts)
            succeeded = succeeded && EVP_DigestUpdate(context.get(), part.data(), part.size()) == 1;
        Md5 digest{};
        require(succeeded && EVP_DigestFinal_ex(context.get(), digest.data(), nullptr) == 1, "compute MD5");
        return digest;
    }

    void fillRandomly(MutableBytes bytes) const override {
        require(RAND_bytes(bytes.data(), lengthOf(bytes)) == 1, "give random bytes");
    }

    void scrypt(ByteView password, ByteView salt, const ScryptCost& cost, MutableBytes key) const override {
        constexpr std::uint64_t anyMemory = std::numeric_limits<std::uint64_t>::max();  // The caller has its own limit.
        require(EVP_PBE_scrypt(asText(password).data(), password.size(), salt.data(), salt.size(),
                               std::uint64_t{1} << cost.log2Rounds, cost.blockSize, cost.parallelism, anyMemory,
                               key.data(), key.size()) == 1,
                "run scrypt at this cost");
    }

    void hkdfSha256(ByteView secret, ByteView salt, std::string_view purpose, MutableBytes key) const override {
        const auto context = owned(EVP_PKEY_CTX_new_id(EVP_PKEY_HKDF, nullptr), EVP_PKEY_CTX_free);
        std::size_t size = key.size();
        require(
            EVP_PKEY_derive_init(context.get()) == 1 && EVP_PKEY_CTX_set_hkdf_md(context.get(), EVP_sha256()) == 1 &&
                EVP_PKEY_CTX_set1_hkdf_key(context.get(), secret.data(), lengthOf(secret)) == 1 &&
                EVP_PKEY_CTX_set1_hkdf_salt(context.get(), salt.data(), lengthOf(salt)) == 1 &&
                EVP_PKEY_CTX_add1_hkdf_info(context.get(), asBytes(purpose).data(), lengthOf(asBytes(purpose))) == 1 &&
                EVP_PKEY_derive(context.get(), key.data(), &size) == 1,
            "run HKDF");
    }

    void seal(const Gcm& gcm, ByteView plain, MutableBytes sealed) const override {
        const auto context = runGcm(true, gcm, plain, sealed.data());
        require(finishGcm(context.get()) &&
                    EVP_CIPHER_CTX_ctrl(context.get(), EVP_CTRL_GCM_GET_TAG, tagSize, sealed.last(tagSize).data()) == 1,
                "make a tag");
    }

    bool open(const Gcm& gcm, ByteView sealed, MutableBytes plain) const override {
        const auto context = runGcm(false, gcm, sealed.first(plain.size()), plain.data());
        auto* tag = const_cast<std::uint8_t*>(sealed.last(tagSize).data());
        require(EVP_CIPHER_CTX_ctrl(context.get(), EVP_CTRL_GCM_SET_TAG, tagSize, tag) == 1, "take a tag");
        return finishGcm(context.get());
    }
};

}  // namespace
}  // namespace osgserial

OSGSERIAL_MODULE(osgserial::Cryptography, osgserial::OpenSsl)
