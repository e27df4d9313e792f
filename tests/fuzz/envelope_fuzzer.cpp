// Reads any bytes as an encrypted or compressed file. Then puts the same bytes in an envelope, which must give them
// back whole, and nothing once a bit is flipped.

#include <osgserial/core/dismantle.h>
#include <osgserial/core/encryption.h>
#include <osgserial/osgserial.h>

#include <algorithm>
#include <cstdlib>

namespace osgserial {
namespace {

constexpr Limits smallLimits{.maxInflatedBytes = 1 << 20, .maxKeyDerivationBytes = 1 << 16};

/// The secrets of the frozen files, which are the fuzzer's seeds.
Secret secretOf(Secret::Kind kind) {
    if (kind == Secret::Kind::Password) return Secret::password("correct horse");
    return Secret::key(Bytes(Secret::keySize, 0x42));
}

void tryAsFile(ByteView file, const std::shared_ptr<Keyring>& keys) {
    try {
        dismantle(standardRegistry(), readDocument(file, {.limits = smallLimits, .keys = keys}).root);
    } catch (const Error&) {
        // A refusal is a right answer.
    }
}

void tryAsContent(ByteView content, Keyring& keys) {
    MemorySink sealed;
    keys.encrypt(content, sealed);
    if (!std::ranges::equal(keys.decrypt(sealed.bytes), content)) std::abort();

    std::size_t bit = 0;
    for (const std::uint8_t byte : content.last(std::min<std::size_t>(content.size(), 3))) bit = bit << 8 | byte;
    sealed.bytes[bit / 8 % sealed.bytes.size()] ^= static_cast<std::uint8_t>(1 << bit % 8);
    try {
        keys.decrypt(sealed.bytes, smallLimits);
    } catch (const Error&) {
        return;
    }
    std::abort();
}

}  // namespace
}  // namespace osgserial

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace osgserial;
    const auto keys = std::make_shared<Keyring>(secretOf, Secret::Kind::Key);
    tryAsFile({data, size}, keys);
    tryAsContent({data, size}, *keys);
    return 0;
}
