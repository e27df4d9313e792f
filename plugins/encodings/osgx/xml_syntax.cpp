#include "xml_syntax.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <optional>

namespace osgserial::osgx {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr std::string_view escapedPrefix = "_hex_";

bool isNameStart(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
bool isNamePart(char c) { return isNameStart(c) || (c >= '0' && c <= '9') || c == '-' || c == '.'; }

bool isLegalName(std::string_view name) {
    return !name.empty() && (isNameStart(name.front()) || name.front() == ':') &&
           std::ranges::all_of(name, [](char c) { return isNamePart(c) || c == ':'; });
}

std::string escapedName(std::string_view word) {
    std::string name(escapedPrefix);
    for (const char c : word) name += {"0123456789abcdef"[c >> 4 & 15], "0123456789abcdef"[c & 15]};
    return name;
}

std::string withFirstReplaced(std::string_view text, std::string_view from, std::string_view to) {
    const std::size_t at = text.find(from);
    return at == npos ? std::string(text) : std::string(text).replace(at, from.size(), to);
}

/// The length of the name in a tag as OpenSceneGraph writes it, where the name may hold any character.
std::size_t nameLength(std::string_view tag) {
    tag = tag.substr(0, tag.find_first_of(">\n"));
    if (const std::size_t equalsSign = std::min(tag.find("=\""), tag.find("='")); equalsSign != npos) {
        tag = tag.substr(0, tag.find_last_of(" \t", equalsSign));
    } else if (tag.ends_with('/')) {
        tag.remove_suffix(1);
    }
    return tag.find_last_not_of(" \t\r") + 1;
}

std::optional<std::uint32_t> codeOfReference(std::string_view name) {
    constexpr std::pair<std::string_view, char> named[] = {{"nl", '\n'}, {"quot", '"'}, {"amp", '&'},
                                                           {"lt", '<'},  {"gt", '>'},   {"apos", '\''}};
    for (const auto& [entity, character] : named) {
        if (name == entity) return character;
    }
    if (!name.starts_with('#')) return std::nullopt;
    const bool isHex = name.starts_with("#x");
    const char* end = name.data() + name.size();
    std::uint32_t code = 0;
    const auto parsed = std::from_chars(name.data() + (isHex ? 2 : 1), end, code, isHex ? 16 : 10);
    return parsed.ec == std::errc{} && parsed.ptr == end && code <= 0x10FFFF ? std::optional(code) : std::nullopt;
}

char* putUtf8(char* out, std::uint32_t code) {
    const int trailing = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    *out++ = static_cast<char>(0xFF80U >> trailing | code >> 6 * trailing);
    for (int i = trailing - 1; i >= 0; --i) *out++ = static_cast<char>(0x80 | (code >> 6 * i & 0x3F));
    return out;
}

/// Before any string, an `&nl;` only parts tokens, so it can become white space without moving what follows.
/// OpenSceneGraph ends every row of numbers with one. Returns where that no longer holds.
char* blankOutLineEnds(std::span<char> text) {
    constexpr std::string_view reference = "&nl;";
    std::string_view rest(text.data(), text.size());
    rest = rest.substr(0, rest.find('"'));
    std::size_t at = 0;
    for (std::size_t next = 0; (next = rest.find('&', at)) != npos && rest.substr(next).starts_with(reference);
         at = next + reference.size())
        std::memset(&text[next], ' ', reference.size());
    return text.data() + at;
}

}  // namespace

bool isPlainName(std::string_view name) {
    return !name.empty() && isNameStart(name.front()) && std::ranges::all_of(name, isNamePart) &&
           name.find("--") == npos && !name.starts_with(escapedPrefix);
}

std::string elementNameFor(std::string_view word) {
    if (word.find("--") != npos || word.starts_with(escapedPrefix)) return escapedName(word);
    // A name may start with a colon, but not with a hyphen.
    std::string name = word.starts_with("::") ? std::string(word) : withFirstReplaced(word, "::", "--");
    return isLegalName(name) ? name : escapedName(word);
}

std::string_view wordOfElement(std::string_view name, std::string& storage) {
    if (name.starts_with(escapedPrefix)) {
        storage.clear();
        for (name.remove_prefix(escapedPrefix.size()); name.size() >= 2; name.remove_prefix(2)) {
            std::uint8_t byte = 0;
            std::from_chars(name.data(), name.data() + 2, byte, 16);
            storage += static_cast<char>(byte);
        }
        return storage;
    }
    const std::size_t hyphens = name.find("--");
    if (hyphens == npos) return name;
    return storage.assign(name).replace(hyphens, 2, "::");
}

std::string withLegalElementNames(std::string_view file) {
    std::string repaired;
    repaired.reserve(file.size());
    const auto copy = [&](std::size_t length) {
        repaired += file.substr(0, length);
        file.remove_prefix(std::min(length, file.size()));
    };
    // OpenSceneGraph escapes < in attribute values, so each one starts a tag.
    for (copy(file.find('<')); !file.empty(); copy(file.find('<'))) {
        if (file.starts_with("<!--")) {
            copy(file.find("-->"));
            continue;
        }
        copy(file.starts_with("</") ? 2 : 1);
        if (file.starts_with('?') || file.starts_with('!')) continue;
        const std::string_view name = file.substr(0, nameLength(file));
        repaired += isLegalName(name) ? std::string(name) : escapedName(withFirstReplaced(name, "--", "::"));
        file.remove_prefix(name.size());
    }
    return repaired;
}

std::string withoutNulBytes(std::string_view file) {
    std::string repaired;
    for (std::size_t nul = file.find('\0'); nul != npos; nul = file.find('\0')) {
        repaired.append(file.substr(0, nul)).append("&#0;");
        file.remove_prefix(nul + 1);
    }
    return repaired.append(file);
}

std::span<char> narrowToLatin1(std::span<char> text) {
    std::size_t length = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char lead = text[i];
        const bool isPair = (lead & 0xFE) == 0xC2 && i + 1 < text.size();
        text[length++] = isPair ? static_cast<char>((lead & 3) << 6 | (text[++i] & 0x3F)) : lead;
    }
    return text.first(length);
}

std::string_view decodeReferences(std::span<char> text, bool isLatin1) {
    constexpr std::size_t longestReference = 12;
    std::string_view rest(text.data(), text.size());
    if (rest.find('&') == npos) return rest;

    char* out = blankOutLineEnds(text);
    rest.remove_prefix(static_cast<std::size_t>(out - text.data()));
    while (true) {
        const std::size_t plain = std::min(rest.find('&'), rest.size());
        std::memmove(out, rest.data(), plain);
        out += plain;
        rest.remove_prefix(plain);
        if (rest.empty()) return {text.data(), out};

        const std::size_t semicolon = rest.substr(0, longestReference).find(';');
        const auto code = semicolon == npos ? std::nullopt : codeOfReference(rest.substr(1, semicolon - 1));
        rest.remove_prefix(code ? semicolon + 1 : 1);
        if (code >= (isLatin1 ? 0x100U : 0x80U)) {
            out = putUtf8(out, *code);
        } else {
            *out++ = static_cast<char>(code.value_or('&'));
        }
    }
}

}  // namespace osgserial::osgx
