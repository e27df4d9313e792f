#include "repathing.h"

#include <osgserial/assets/references.h>
#include <osgserial/assets/unknown_references.h>
#include <osgserial/core/file_names.h>
#include <osgserial/core/image.h>
#include <osgserial/meaning/children.h>
#include <osgserial/scene/lod.h>
#include <osgserial/spatial/paged_grid.h>

#include <algorithm>
#include <functional>

namespace osgserial::edit {
namespace {

/// What follows the folders that the pattern stands for, or the whole name. Each star takes as much as it can.
std::optional<std::string_view> restAfter(std::string_view pattern, std::string_view name,
                                          std::vector<std::string_view>& stars) {
    const std::string_view literal = pattern.substr(0, pattern.find('*'));
    if (!name.starts_with(literal)) return std::nullopt;
    name.remove_prefix(literal.size());
    if (literal == pattern) {
        if (name.empty() || literal.ends_with('/')) return name;
        return name.starts_with('/') ? std::optional(name.substr(1)) : std::nullopt;
    }
    for (std::size_t length = name.size() + 1; length-- > 0;) {
        stars.push_back(name.substr(0, length));
        if (const auto rest = restAfter(pattern.substr(literal.size() + 1), name.substr(length), stars)) return rest;
        stars.pop_back();
    }
    return std::nullopt;
}

/// Empty if the change does not fit.
std::optional<std::string> changedBy(const PathChange& change, std::string_view name) {
    const std::string pattern = withSlashes(change.from), path = withSlashes(name);
    std::vector<std::string_view> stars;
    const std::optional<std::string_view> rest = restAfter(pattern, path, stars);
    if (!rest) return path.starts_with("./") ? changedBy(change, name.substr(2)) : std::nullopt;

    std::string result;
    auto star = stars.begin();
    for (const char c : change.to) result += c == '*' ? *star++ : std::string_view(&c, 1);
    if (!rest->empty() && !result.empty() && !result.ends_with('/') && !result.ends_with('\\')) result += '/';
    result += *rest;
    if (change.to.find('\\') != std::string::npos) std::ranges::replace(result, '/', '\\');
    return result;
}

/// Nothing says which strings of a custom class name files. A star could fit any, so then it takes an extension.
bool looksLikePath(const PathChange& change, std::string_view text) {
    const bool hasFolders = text.find_first_of("/\\") != std::string_view::npos;
    return hasFileExtension(text) || (hasFolders && change.from.find('*') == std::string::npos);
}

std::string* databasePathOf(Object& object) {
    if (auto* paged = dynamic_cast<PagedLOD*>(&object)) return &paged->databasePath;
    if (auto* proxy = dynamic_cast<ProxyNode*>(&object)) return &proxy->databasePath;
    return nullptr;
}

class Repather {
public:
    Repather(const Registry& registry, const Document& document, const std::vector<PathChange>& changes,
             std::span<Matches> matches)
        : registry_(registry),
          names_(namesOf(document)),
          fields_(registry, document),
          changes_(changes),
          matches_(matches) {}

    void change(const Ref<Object>& object) {
        requireNoneInUnknownContent(*object);
        FileReferenceIndex index;
        index.add(object);
        const std::vector<FileReference> references = index.references();
        const auto changeIfPath = [this](const std::string& text) {
            return changed(text, [&](const PathChange& change) { return looksLikePath(change, text); });
        };
        if (!as<PagedGrid>(object))  // It lists its own names among the references.
            fields_.changeCustomStrings(*object, changeIfPath);
        changeReferences(*object, references);
        if (const Ref<Image> image = as<Image>(object); image && references.empty()) noteEmbedded(*image);
    }

    std::set<std::string> newNames;

private:
    std::string inUtf8(const std::string& name) const { return names_.toUtf8(name).value_or(name); }

    /// By the longest change that fits, and is allowed. Empty if there is none.
    std::optional<std::string> changed(const std::string& name,
                                       const std::function<bool(const PathChange&)>& isAllowed = {}) {
        const std::optional<std::string> text = names_.toUtf8(name);
        std::optional<std::string> result;
        std::size_t longest = 0;
        for (std::size_t i = 0; i < changes_.size(); ++i) {
            if (isAllowed && !isAllowed(changes_[i])) continue;
            const std::optional<std::string> each = changedBy(changes_[i], text.value_or(name));
            matches_[i].isMade |= each.has_value();
            if (!each || changes_[i].from.size() <= longest) continue;
            longest = changes_[i].from.size();
            result = text ? names_.spelled(*each) : *each;
        }
        return result;
    }

    /// The new full name. A change that does not fit from the start of a DatabasePath may fit from its end.
    std::optional<std::string> changed(const FileReference& reference) {
        const auto fitsWhole = [name = inUtf8(reference.fullName())](const PathChange& change) {
            return changedBy(change, name).has_value();
        };
        const std::optional<std::string> own = changed(*reference.name, std::not_fn(fitsWhole));
        if (own == "") return own;
        const std::string fullName = nameInDatabase(*reference.owner, own.value_or(*reference.name));
        if (std::optional<std::string> whole = changed(fullName, fitsWhole)) return whole;
        return own ? std::optional(fullName) : std::nullopt;
    }

    void changeReferences(Object& owner, const std::vector<FileReference>& references) {
        std::vector<std::string> wanted;
        for (const FileReference& reference : references) {
            const std::string fullName = reference.fullName();
            const std::optional<std::string> result = changed(reference);
            if (result == "")
                throw Error(ErrorCode::Misuse, "--repath would leave nothing of " + inQuotes(names_.shown(fullName)));
            result ? void(newNames.insert(*result)) : noteExample(fullName);
            wanted.push_back(result.value_or(fullName));
        }
        // A DatabasePath stays a field of its own as long as the new names all start with it.
        if (std::string* folder = databasePathOf(owner); folder != nullptr && !folder->empty()) {
            const bool hadSlash = folder->ends_with('/');
            *folder = changed(nameInDatabase(owner, "")).value_or(*folder);
            if (hadSlash) *folder = nameInDatabase(owner, "");
        }
        for (std::size_t i = 0; i < references.size(); ++i) {
            const std::string folder = nameInDatabase(owner, "");
            if (references[i].fullName() == wanted[i]) continue;
            if (wanted[i].starts_with(folder) && wanted[i] != folder)
                *references[i].name = wanted[i].substr(folder.size());
            if (references[i].fullName() != wanted[i]) references[i].setFullName(wanted[i]);
        }
    }

    /// One name, and one that has the pattern further in.
    void noteExample(const std::string& name) {
        for (std::size_t i = 0; i < changes_.size(); ++i) {
            std::set<std::string>& examples = matches_[i].candidates;
            if (examples.empty() || (examples.size() == 1 && name.find(changes_[i].from) != std::string::npos))
                examples.insert(inUtf8(name));
        }
    }

    void noteEmbedded(const Image& image) {
        for (std::size_t i = 0; i < changes_.size(); ++i) {
            if (!image.fileName.empty() && changedBy(changes_[i], inUtf8(image.fileName)))
                matches_[i].className = "osg::Image";
        }
    }

    void requireNoneInUnknownContent(const Object& object) const {
        for (const std::string& bytes : unknownStringsOf(object)) {
            const std::string text = inUtf8(bytes);
            for (const PathChange& change : changes_) {
                // The class may keep a folder and a file's name apart, as a PagedLOD does.
                const bool isPart = change.from == text || withSlashes(change.from) == text + "/" ||
                                    (hasFileExtension(text) && withSlashes(change.from).ends_with("/" + text));
                if (!isPart && !(looksLikePath(change, text) && changedBy(change, text))) continue;
                throw Error(ErrorCode::Unsupported, "--repath cannot change " + inQuotes(text) +
                                                        " in the unknown content of " + classNameOf(registry_, object) +
                                                        makeClassKnown);
            }
        }
    }

    const Registry& registry_;
    const NameEncoding names_;
    FieldEditor fields_;
    const std::vector<PathChange>& changes_;
    std::span<Matches> matches_;
};

}  // namespace

std::set<std::string> repath(const Registry& registry, const Document& document,
                             const std::vector<Ref<Object>>& objects, const std::vector<PathChange>& changes,
                             std::span<Matches> matches) {
    if (changes.empty()) return {};
    Repather repather(registry, document, changes, matches);
    for (const Ref<Object>& object : objects) repather.change(object);
    return std::move(repather.newNames);
}

}  // namespace osgserial::edit
