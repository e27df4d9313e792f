#include <osgserial/core/compressor.h>
#include <osgserial/core/error.h>
#include <osgserial/core/registry.h>
#include <osgserial/core/text.h>

#include <algorithm>

namespace osgserial {
namespace {

constexpr std::size_t longestChain = 4;

[[noreturn]] void refuseName(const Registry& registry, std::string_view name) {
    std::vector<std::string> names{"none"};
    for (const auto& compressor : registry.compressors()) names.emplace_back(compressor->name());
    throw Error(ErrorCode::Unsupported,
                "the compressor " + inQuotes(name) + " is not known; " + suggestChoice(name, names));
}

}  // namespace

void failOnInflatedSize(std::uint64_t limit) {
    throw Error(ErrorCode::LimitExceeded, "the compressed data inflates to more than " + std::to_string(limit) +
                                              " bytes, which is the limit \"inflated\"");
}

CompressorChain::CompressorChain(const Registry& registry, std::string_view names) {
    for (const std::string_view name : split(names, "+")) {
        links_.push_back(registry.findCompressor(name));
        if (links_.back() == nullptr) refuseName(registry, name);
    }
    if (links_.empty()) refuseName(registry, names);
    if (links_.size() > longestChain) {
        throw Error(ErrorCode::Unsupported, "a chain has at most " + std::to_string(longestChain) + " compressors");
    }
}

void CompressorChain::checkLevel(int level) const {
    bool isUsed = false;
    for (const Compressor* link : links_) {
        const std::optional<Compressor::Levels> levels = link->levels();
        isUsed = isUsed || levels;
        if (!levels || (levels->fastest <= level && level <= levels->smallest)) continue;
        throw Error(ErrorCode::Misuse, std::string(link->name()) + " has the levels " +
                                           std::to_string(levels->fastest) + " to " + std::to_string(levels->smallest) +
                                           ", not " + std::to_string(level));
    }
    if (!isUsed) throw Error(ErrorCode::Misuse, std::string(links_.back()->name()) + " has no levels");
}

void CompressorChain::compress(ByteView payload, ByteSink& sink, const Compressor::Settings& settings) const {
    if (settings.level) checkLevel(*settings.level);
    Bytes between;
    for (const Compressor* link : std::span(links_).first(links_.size() - 1)) {
        MemorySink packed;
        link->compress(payload, packed, settings);
        between = std::move(packed.bytes);
        payload = between;
    }
    links_.back()->compress(payload, sink, settings);
}

Bytes CompressorChain::decompress(ByteView packed, const Compressor::Settings& settings) const {
    Bytes payload;
    for (std::size_t i = links_.size(); i-- > 0;) {
        payload = links_[i]->decompress(packed, settings);
        packed = payload;
    }
    return payload;
}

}  // namespace osgserial
