#include <osgserial/assets/unknown_references.h>
#include <osgserial/core/file_names.h>

#include <algorithm>

namespace osgserial {
namespace {

constexpr std::size_t longestName = 1024;

bool mayBeName(std::string_view text) {
    return !text.empty() && text.size() <= longestName &&
           std::ranges::none_of(text, [](unsigned char byte) { return byte < ' '; });
}

/// A binary has each string after its length, as four bytes in either order.
void addCountedStrings(std::string_view content, std::vector<std::string>& strings) {
    for (; content.size() > 4; content.remove_prefix(1)) {
        const auto byte = [&](std::size_t i) { return std::size_t{static_cast<unsigned char>(content[i])}; };
        for (const std::size_t length : {byte(0) | byte(1) << 8U | byte(2) << 16U | byte(3) << 24U,
                                         byte(3) | byte(2) << 8U | byte(1) << 16U | byte(0) << 24U}) {
            if (length <= content.size() - 4 && mayBeName(content.substr(4, length)))
                strings.emplace_back(content.substr(4, length));
        }
    }
}

/// Text and XML have each string between two of `quote`, and a backslash before a backslash.
void addQuotedStrings(std::string_view content, std::string_view quote, std::vector<std::string>& strings) {
    for (std::size_t start = content.find(quote); start != std::string_view::npos;) {
        content.remove_prefix(start + quote.size());
        start = content.find(quote);
        if (start == std::string_view::npos || !mayBeName(content.substr(0, start))) continue;
        std::string& text = strings.emplace_back();
        for (std::size_t i = 0; i < start; ++i) text += content[i] == '\\' ? content[++i] : content[i];
    }
}

/// The strings that may be a DatabasePath, each with a slash. Every name is tried after each, so they are limited.
std::vector<std::string> prefixesAmong(const std::set<std::string>& strings) {
    constexpr std::size_t most = 16;
    std::vector<std::string> prefixes;
    for (const std::string& text : strings) {
        if (hasFileExtension(text) || text.starts_with(' ') || prefixes.size() == most) continue;
        prefixes.push_back(text.ends_with('/') || text.ends_with('\\') ? text : text + '/');
    }
    return prefixes;
}

}  // namespace

std::set<std::string> unknownStringsOf(const Object& object) {
    if (!object.provenance.remnant) return {};
    std::vector<std::string> strings;
    for (const Remnant::Piece& piece : object.provenance.remnant->pieces) {
        addCountedStrings(piece.content, strings);
        for (const std::string_view quote : {"\"", "&quot;"}) addQuotedStrings(piece.content, quote, strings);
    }
    if (const auto own = std::ranges::find(strings, object.name); own != strings.end()) strings.erase(own);
    return {strings.begin(), strings.end()};
}

bool hasFileExtension(std::string_view name) {
    const std::string extension = extensionOf(name);
    return extension.find_first_not_of("0123456789") != std::string::npos &&
           extension.find_first_not_of("0123456789abcdefghijklmnopqrstuvwxyz") == std::string::npos;
}

std::vector<UnknownReference> unknownReferencesOf(const UnknownObjects& objects, const FileFinder& finder) {
    std::vector<UnknownReference> references;
    for (const UnknownObject* object : objects) {
        const std::set<std::string> strings = unknownStringsOf(*object);
        const std::vector<std::string> prefixes = prefixesAmong(strings);
        for (const std::string& name : strings) {
            if (!hasFileExtension(name)) continue;
            if (const auto file = finder.find(name)) references.push_back({object->className, name, *file});
            for (const std::string& prefix : prefixes) {
                const std::optional<FoundFile> found = finder.lookUp(prefix + name);
                if (found && found->match != NameMatch::WithoutFolders)
                    references.push_back({object->className, prefix + name, found->path});
            }
        }
    }
    return references;
}

std::vector<UnknownReference> unknownReferencesOf(const Document& document) {
    return unknownReferencesOf(unknownObjectsAffecting(Aspect::Structure, NodeGraph(document.root)),
                               FileFinder::of(document));
}

}  // namespace osgserial
