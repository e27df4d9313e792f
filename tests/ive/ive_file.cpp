#include "ive/ive_file.h"

#include <osgserial/core/compressor.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <map>

namespace osgserial::test {
namespace {

const std::map<std::string, std::string_view, std::less<>> iveParts = {
    {"+Object", "#1 [12 name] 1b [31 0b]"},
    {"+Node", "#2 +Object [-12 name] 1b 0 0b 0b [6 0b] [39 0b] [10 0b] -1"},
    {"+Group", "#3 +Node 0"},
    {"+Pair", "#3 +Node ( @ +Node | @ +Node )"},
    {"+Transform", "#13 +Group 0"},
    {"+Drawable", "#1000 +Object 0b 0b [10 0b] 1b 1b 0b"},
    {"+Triangles", "#10000 +Object [38 0] 4"},
    {"+Mesh",
     "#1001 +Drawable ( #10001 +Triangles 0 3 ) 1b 7b 3 0f 0f 0f 1f 0f 0f 0f 0f 1f 0b 0b 0b 0b 0b 0b 0b 0b 0b 0 0"},
    {"+Geode", "#6 +Node ( @ +Mesh )"},
    {"+Image", "#7 +Object '' [32 0] 2 1 1 #1908 #1908 #1401 1 0 0 1b 'rgbaRGBA'"},
    {"+Pixels", "[29 7] 1b 1b +Image"},
    {"+Texture",
     "#120 +Object #2901 #812F #812D #2601 #2600 2f f4 1 [8 #8058] [9 1 0b 1b 1b 0b] [14 #1908 #1401] [43 1b #206 "
     "#8049]"},
    {"+Stipple", "128 +Bits +Bits +Bits +Bits"},
    {"+Bits", "#01010101 #02020202 #03030303 #04040404 #05050505 #06060606 #07070707 #08080808"},
    {"+Sphere", "#2001 +Object f3 f1"},
    {"+Ellipsoid", "#24 +Object 6e6d 5e6d"},
    {"+Grid", "2 2 f3 f1 f1 f4 f1 1"},
    {"+Effect", "#1000002 +Group 1b 0"},
    {"+Placement", "+Drawable '' 16 24 f2 1 f2 [20 f1] 4 f4 1b 2 f3"},
    {"+Text", "#10000001 +Placement f4 3 [41 f1 f4] [28 8 f2 f4 4 2 f16]"},
    {"+Locator", "[23 @] [-23 1b] #200002 +Object 1 'WKT' 'plan' 1b +Ellipsoid 1b 1b d16"},
    {"+NoLocator", "[23 -1] [-23 0b]"},
    {"+Layer", "#200003 +Object +NoLocator [34 #2601 #2600] [23 [-34 0]] 1 9 [27 0b]"},
    {"+Scalar", "#300012 +Object f1"},
};

class IveSpeller {
public:
    explicit IveSpeller(const IveForm& form) : form_(form) {}

    void spell(std::string_view text) {
        while (!text.empty()) {
            const std::size_t size = text[0] == '\''  ? text.find('\'', 1) + 1
                                     : text[0] == ']' ? 1
                                                      : std::max<std::size_t>(text.find_first_of(" \n]"), 1);
            const std::string word(text.substr(0, size));
            text.remove_prefix(word.size());
            if (word[0] == '[') {
                const int version = std::stoi(word.substr(1));
                isPresent_.push_back(isPresent_.back() &&
                                     (version > 0 ? form_.version >= version : form_.version < -version));
            } else if (word == "]") {
                isPresent_.pop_back();
            } else if (isPresent_.back() && word[0] > ' ') {
                spellWord(word);
            }
        }
    }

    std::string bytes;

private:
    struct List {
        std::size_t offset;
        std::uint32_t count;
    };

    template <class T>
    std::string bytesOf(T number) const {
        auto letters = std::bit_cast<std::array<char, sizeof(T)>>(number);
        if (form_.isBigEndian != (std::endian::native == std::endian::big)) std::ranges::reverse(letters);
        return {letters.begin(), letters.end()};
    }

    void spellWord(const std::string& word) {
        if (word == "name") return spellWord("'n" + std::to_string(100 + turn_++) + "'");
        switch (word[0]) {
            case '+': return spell(iveParts.at(word));
            case '(': lists_.push_back({bytes.size(), 1}); break;
            case '|': ++lists_.back().count; break;
            case ')':
                bytes.insert(lists_.back().offset, bytesOf(lists_.back().count));
                lists_.pop_back();
                break;
            case '@': bytes += bytesOf(nextId_++); break;
            case '#': bytes += bytesOf(static_cast<std::uint32_t>(std::stoul(word.substr(1), nullptr, 16))); break;
            case '\'':
                bytes += bytesOf(static_cast<std::uint32_t>(word.size() - 2)) + word.substr(1, word.size() - 2);
                break;
            case 'f':
            case 'd':
                for (int left = std::stoi(word.substr(1)); left > 0; --left)
                    spellNumber(std::to_string((turn_++ % 31 + 1) / 32.0) + word[0]);
                break;
            default: spellNumber(word);
        }
    }

    void spellNumber(const std::string& word) {
        switch (word.back()) {
            case 'b': bytes += bytesOf(static_cast<std::uint8_t>(std::stoi(word))); break;
            case 's': bytes += bytesOf(static_cast<std::uint16_t>(std::stoi(word))); break;
            case 'f': bytes += bytesOf(std::stof(word)); break;
            case 'd': bytes += bytesOf(std::stod(word)); break;
            default: bytes += bytesOf(std::stoi(word));
        }
    }

    IveForm form_;
    std::vector<bool> isPresent_{true};
    std::vector<List> lists_;
    std::int32_t nextId_ = 0;
    int turn_ = 0;
};

}  // namespace

std::string iveFile(std::string_view root, const IveForm& form) {
    const auto spelled = [&](std::string_view text) {
        IveSpeller speller(form);
        speller.spell(text);
        return speller.bytes;
    };
    const std::string start = "#01020304 " + std::to_string(form.version);
    const std::string payload = spelled(root);
    if (!form.isCompressed) return spelled(start + " [33 0]") + payload;
    MemorySink packed;
    standardRegistry().findCompressor("zlib")->compress(asBytes(payload), packed, {});
    return spelled(start + " 1 " + std::to_string(payload.size())) + std::string(asText(packed.bytes));
}

std::string iveNodeWith(const std::string& attributes, const std::string& textureAttributes) {
    const std::string general = attributes.empty() ? "0" : "( " + attributes + " )";
    const std::string units = textureAttributes.empty() ? "0" : "( ( " + textureAttributes + " ) )";
    return "@ #2 +Object [-12 name] 1b 0 1b @ #5 +Object 0b 0 '' 0 " + general + " 0 " + units +
           " [10 0] 0b [6 0b] [39 0b] [10 0b] -1";
}

}  // namespace osgserial::test
