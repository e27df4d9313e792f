// The header of a file, and the search for the layouts that explain the rest.

#include <osgserial/core/compressor.h>
#include <osgserial/core/module_format.h>
#include <osgserial/core/registry.h>

#include <memory>

#include "reader.h"

namespace osgserial::ive {
namespace {

constexpr std::uint32_t oldestVersion = 2;
constexpr std::uint32_t newestVersion = 45;
constexpr std::uint32_t firstVersionWithCompression = 33;
constexpr std::string_view compressorName = "zlib";

Bytes inflate(Input& file, const Registry& registry, const Limits& limits) {
    file.take<std::uint32_t>();  // The size once inflated, which is only a claim.
    const ByteView packed = file.take(file.remaining());
    try {
        return CompressorChain(registry, compressorName).decompress(packed, {.limits = limits});
    } catch (const Error& error) {
        file.fail(error.diagnostic().message, error.code());
    }
}

struct Attempt {
    bool explainsAll() const { return root && reader->remaining() == 0; }

    std::unique_ptr<Reader> reader;
    Ref<Object> root = {};
    std::optional<Error> error = {};
};

/// The usual layouts, unless they fail or leave bytes over and others explain the whole file.
Attempt bestAttempt(const Input& payload, std::uint32_t version, const ReadOptions& options) {
    constexpr int mostAttempts = 32;
    Guesses made = 0;
    const auto attempt = [&](Guesses unusual) {
        Attempt result{std::make_unique<Reader>(payload, version, unusual, options)};
        try {
            result.root = result.reader->readRoot();
        } catch (const Error& error) {
            result.error = error;
        }
        made |= result.reader->guessesMade();
        return result;
    };
    Attempt usual = attempt(0);
    int attempts = 1;
    for (Guesses unusual = 1; !usual.explainsAll() && unusual <= made && attempts < mostAttempts; ++unusual) {
        if ((unusual & ~made) != 0) continue;
        ++attempts;
        if (Attempt other = attempt(unusual); other.explainsAll()) return other;
    }
    return usual;
}

class IveModule final : public FormatModule {
public:
    Document read(std::string_view /*format*/, ByteView file, const Registry& registry,
                  const ReadOptions& options) const override {
        const bool isBigEndian = asText(file).starts_with('\1');
        Input input(file, isBigEndian, Position::Unit::Byte);
        if (input.take<std::uint32_t>() != 0x01020304) input.fail("this is no .ive file", ErrorCode::UnknownFormat);
        const auto version = input.take<std::uint32_t>();
        if (version < oldestVersion || version > newestVersion) {
            input.fail(".ive has the versions " + std::to_string(oldestVersion) + " to " +
                           std::to_string(newestVersion) + ", and this file states " + std::to_string(version),
                       ErrorCode::Unsupported);
        }

        Document document;
        Bytes inflated;
        if (version >= firstVersionWithCompression && input.take<std::int32_t>() > 0) {
            inflated = inflate(input, registry, options.limits);
            input = Input(inflated, isBigEndian, Position::Unit::InflatedByte);
            document.header.binary.compressor = compressorName;
        }
        const Attempt result = bestAttempt(input, version, options);
        if (result.error) throw Error(*result.error);
        document.root = result.root;
        document.header.content = as<Image>(document.root) ? ContentType::Image : ContentType::Scene;
        document.omission = result.reader->report();
        return document;
    }

    void write(std::string_view /*format*/, const Document& /*document*/, Destination& /*destination*/,
               const Registry& /*registry*/, const WriteOptions& /*options*/) const override {
        throw Error(ErrorCode::Unsupported, "ive cannot be written");
    }
};

}  // namespace
}  // namespace osgserial::ive

OSGSERIAL_MODULE(osgserial::FormatModule, osgserial::ive::IveModule)
