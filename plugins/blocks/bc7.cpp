// By the Khronos specification ARB_texture_compression_bptc, whose tables these are.

#include <bit>
#include <string_view>
#include <utility>

#include "blocks.h"

namespace osgserial::blocks {
namespace {

/// The number of subsets, then the sizes of fields in bits.
struct Bc7Mode {
    unsigned subsets, partition, rotation, indexSelection, color, alpha, endpointP, sharedP, index, secondIndex;
};

constexpr std::array<Bc7Mode, 8> modes{{{3, 4, 0, 0, 4, 0, 1, 0, 3, 0},
                                        {2, 6, 0, 0, 6, 0, 0, 1, 3, 0},
                                        {3, 6, 0, 0, 5, 0, 0, 0, 2, 0},
                                        {2, 6, 0, 0, 7, 0, 1, 0, 2, 0},
                                        {1, 0, 2, 1, 5, 6, 0, 0, 2, 3},
                                        {1, 0, 2, 0, 7, 8, 0, 0, 2, 2},
                                        {1, 0, 0, 0, 7, 7, 1, 0, 4, 0},
                                        {2, 6, 0, 0, 5, 5, 1, 0, 2, 0}}};

// A partition gives each texel's subset as a letter. The capital is the subset's anchor, whose index is a bit shorter.
constexpr std::string_view oneSubset = "Aaaaaaaaaaaaaaaa";
constexpr std::array<std::string_view, 64> twoSubsets{
    "AabbaabbaabbaabB", "AaabaaabaaabaaaB", "AbbbabbbabbbabbB", "AaabaabbaabbabbB", "AaaaaaabaaabaabB",
    "AabbabbbabbbbbbB", "AaabaabbabbbbbbB", "AaaaaaabaabbabbB", "AaaaaaaaaaabaabB", "AabbabbbbbbbbbbB",
    "AaaaaaababbbbbbB", "AaaaaaaaaaababbB", "AaababbbbbbbbbbB", "AaaaaaaabbbbbbbB", "AaaabbbbbbbbbbbB",
    "AaaaaaaaaaaabbbB", "AaaabaaabbbabbbB", "AbBbaaabaaaaaaaa", "AaaaaaaaBaaabbba", "AbBbaabbaaabaaaa",
    "AaBbaaabaaaaaaaa", "AaaabaaaBbaabbba", "AaaaaaaaBaaabbaa", "AbbbaabbaabbaaaB", "AaBbaaabaaabaaaa",
    "AaaabaaaBaaabbaa", "AbBaabbaabbaabba", "AaBbabbaabbabbaa", "AaababbbBbbabaaa", "AaaabbbbBbbbaaaa",
    "AbBbaaabbaaabbba", "AaBbbaabbaabbbaa", "AbababababababaB", "AaaabbbbaaaabbbB", "AbabbaBaababbaba",
    "AabbaabbBbaabbaa", "AaBbbbaaaabbbbaa", "AbabababBabababa", "AbbabaababbabaaB", "AbabbabababaabaB",
    "AbBbaabbbbaabbba", "AaabaabbBbaabaaa", "AaBbaabaabaabbaa", "AaBbbabbbbabbbaa", "AbBabaabbaababba",
    "AabbbbaabbaaaabB", "AbbaabbabaabbaaB", "AaaaabBaabbaaaaa", "AbaabbBaabaaaaaa", "AaBaabbbaabaaaaa",
    "AaaaaaBaabbbaaba", "AaaaabaaBbbaabaa", "AbbabbaabaabaabB", "AabbabbabbaabaaB", "AbBaaabbbaabbbaa",
    "AaBbbaabbbaaabba", "AbbabbaabbaabaaB", "AbbaaabbaabbbaaB", "AbbbbbbabaaaaaaB", "AaabbaaabbbaabbB",
    "AaaabbbbaabbaabB", "AaBbaabbbbbbaaaa", "AaBaaababbbabbba", "AbaaabaaabbbabbB"};
constexpr std::array<std::string_view, 64> threeSubsets{
    "AabBaabbaccbcccC", "AaaBaabbCcbbcccb", "AaaacaabCcbbccbB", "AccCaaccaabbabbB", "AaaaaaaaBbccbbcC",
    "AabBaabbaaccaacC", "AacCaaccbbbbbbbB", "AabbaabbCcbbccbB", "AaaaaaaaBbbbcccC", "AaaabbbbBbbbcccC",
    "AaaabbBbcccccccC", "AabcaaBcaabcaabC", "AbbcabBcabbcabbC", "AbccaBccabccabcC", "AabBabbcbbccbccC",
    "AabBcaabCcaaccca", "AaaBaabbabbcbbcC", "AbbBaabbCaabccaa", "AaaabbccBbccbbcC", "AacCaaccaaccbbbB",
    "AbbBabbbacccaccC", "AaaBaaabCccbcccb", "AaaaaaBbabccabcC", "AaaabbaaCcBaccba", "AbcCaBccaabbaaaa",
    "AabcaabcBbcccccC", "AbbabcCbBccbabba", "AaaaabBabcCbbccb", "AaccbbacBbacaacC", "AbbaaBbacaaccccC",
    "AabbabccabCcaabB", "AaaacaaaCcbbcccB", "AaaaaaacBbccbccC", "AccCaaccaabcaabB", "AabBaabcaaccaccC",
    "AbcaaBcaabCaabca", "AaaabbBbccCcaaaa", "AbcabcabCaBcabca", "AbcacabcBCababca", "AabbccaabbCcaabB",
    "AabbbbCcccaaaabB", "AbaBababcccccccC", "AaaaaaaaCbcbcbcB", "AaccbBccaaccbbcC", "AacCaabbaaccaabB",
    "AccabcCbaccabccB", "AbabccCcccccabaB", "AaaacbcbCbcbcbcB", "AbaBababababcccC", "AccCabbbacccabbB",
    "AaacbBbcaaacbbbC", "AaaacBbccbbccbbC", "AcccaBbbabbbaccC", "AaacbbbcBbbcaaaC", "AbbaaBbaabbacccC",
    "AaaaaaaacbBccbbC", "AbbaaBbacccccccC", "AaccaabbaaBbaacC", "AaccbbccBbccaacC", "AaaaaaaaaaaacBbC",
    "AaaCaaabaaacaaaB", "AcccbcccacccBccC", "AbaBcccccccccccC", "AbbBcabbCcabccca"};

bool isAnchor(char letter) { return letter < 'a'; }
std::size_t subsetOf(char letter) { return static_cast<std::size_t>(letter - (isAnchor(letter) ? 'A' : 'a')); }

/// Reads fields of up to 8 bits from a block, lowest bit first.
class BitReader {
public:
    explicit BitReader(const std::uint8_t* bytes) : bytes_(bytes) {}

    unsigned read(unsigned count) {
        if (count == 0) return 0;
        const unsigned start = std::exchange(position_, position_ + count);
        const unsigned pair = bytes_[start / 8] | unsigned{bytes_[(position_ - 1) / 8]} << 8;
        return pair >> start % 8 & ((1U << count) - 1);
    }

private:
    const std::uint8_t* bytes_;
    unsigned position_ = 0;
};

/// Two for each subset, with 8 bits to a channel.
using Endpoints = std::array<std::array<unsigned, 4>, 6>;

Endpoints readEndpoints(const Bc7Mode& mode, BitReader& bits) {
    const std::array sizes{mode.color, mode.color, mode.color, mode.alpha};
    const unsigned count = 2 * mode.subsets, pBits = mode.endpointP + mode.sharedP;
    Endpoints endpoints{};
    for (unsigned channel = 0; channel < 4; ++channel) {
        for (unsigned i = 0; i < count; ++i) endpoints[i][channel] = bits.read(sizes[channel]);
    }
    unsigned lowBit = 0;
    for (unsigned i = 0; i < count; ++i) {
        if (mode.sharedP == 0 || i % 2 == 0) lowBit = bits.read(pBits);
        for (unsigned channel = 0; channel < 4; ++channel) {
            const unsigned size = sizes[channel] + pBits;
            const unsigned value = (endpoints[i][channel] << pBits | lowBit) << (8 - size);
            endpoints[i][channel] = sizes[channel] == 0 ? UINT8_MAX : value | value >> size;
        }
    }
    return endpoints;
}

/// How far each texel lies from its first endpoint to its second, in 64ths.
std::array<unsigned, 16> readWeights(unsigned indexSize, std::string_view partition, BitReader& bits) {
    const unsigned steps = (1U << indexSize) - 1;
    std::array<unsigned, 16> weights{};
    for (std::size_t i = 0; i < weights.size(); ++i)
        weights[i] = (64 * bits.read(indexSize - (isAnchor(partition[i]) ? 1 : 0)) + steps / 2) / steps;
    return weights;
}

}  // namespace

Block decodeBc7(const std::uint8_t* bytes) {
    Block block{};
    if (bytes[0] == 0) return block;  // A reserved mode.
    const auto modeNumber = static_cast<unsigned>(std::countr_zero(bytes[0]));
    const Bc7Mode& mode = modes[modeNumber];
    BitReader bits(bytes);
    bits.read(modeNumber + 1);
    const unsigned number = bits.read(mode.partition);
    const std::string_view partition =
        mode.subsets == 1 ? oneSubset : (mode.subsets == 2 ? twoSubsets : threeSubsets)[number];
    const unsigned rotation = bits.read(mode.rotation);
    const bool swapsIndices = bits.read(mode.indexSelection) != 0;
    const Endpoints endpoints = readEndpoints(mode, bits);
    auto colorWeights = readWeights(mode.index, partition, bits);
    auto alphaWeights = mode.secondIndex != 0 ? readWeights(mode.secondIndex, partition, bits) : colorWeights;
    if (swapsIndices) std::swap(colorWeights, alphaWeights);

    for (std::size_t i = 0; i < block.size(); ++i) {
        const std::size_t first = 2 * subsetOf(partition[i]);
        for (unsigned channel = 0; channel < 4; ++channel) {
            const unsigned weight = (channel < 3 ? colorWeights : alphaWeights)[i];
            const unsigned sum = (64 - weight) * endpoints[first][channel] + weight * endpoints[first + 1][channel];
            block[i][channel] = static_cast<std::uint8_t>((sum + 32) / 64);
        }
        if (rotation != 0) std::swap(block[i][3], block[i][rotation - 1]);
    }
    return block;
}

}  // namespace osgserial::blocks
