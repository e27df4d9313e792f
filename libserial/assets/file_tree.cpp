
#include <osgserial/assets/file_tree.h>
#include <osgserial/platform/file.h>

#include <algorithm>
#include <cerrno>
#include <vector>

namespace osgserial {
namespace fs = std::filesystem;
namespace {

/// A large folder is listed in several passes, so that only so many of its names are in memory.
constexpr std::size_t namesPerPass = 1024;

/// The first few names that come after `last`, in order. Empty, with errno set, if the folder cannot be listed.
std::optional<std::vector<std::string>> namesAfter(const fs::path& folder, const std::string& last) {
    std::vector<std::string> heap;
    const auto consider = [&](std::string_view name) {
        if (name <= last) return;
        if (heap.size() == namesPerPass) {
            if (name >= heap.front()) return;
            std::ranges::pop_heap(heap);
            heap.pop_back();
        }
        heap.emplace_back(name);
        std::ranges::push_heap(heap);
    };
    if (!forEachNameIn(folder, consider)) return std::nullopt;
    std::ranges::sort_heap(heap);
    return heap;
}

constexpr std::string_view ownPrefix = ".osgserial-";

TreeEntry unreadableEntry(std::string name, const std::string& action) {
    const std::string cause = std::generic_category().message(errno);
    return {.name = std::move(name), .kind = TreeEntry::Kind::Unreadable, .problem = "cannot " + action + ": " + cause};
}

class TreeWalk {
public:
    TreeWalk(const fs::path& root, const TreeVisitor& visit, const fs::path& excluded)
        : root_(root), visit_(visit), excluded_(excluded) {}

    void walk(const std::string& folder, bool isLinked) {
        const std::string prefix = folder.empty() ? "" : folder + "/";
        for (std::string last;;) {
            const auto names = namesAfter(root_ / folder, last);
            if (!names) return visit_(unreadableEntry(folder, "list this folder"));
            for (const std::string& name : *names) step(entryOf(root_, prefix + name), isLinked);
            if (names->size() < namesPerPass) return;
            last = names->back();
        }
    }

private:
    void step(TreeEntry entry, bool isInLinkedFolder) {
        const bool isLink = entry.isLinked;
        entry.isLinked = isLink || isInLinkedFolder;
        if (entry.kind != TreeEntry::Kind::Folder) return visit_(entry);

        std::error_code error;
        if (!excluded_.empty() && fs::equivalent(root_ / entry.name, excluded_, error)) return;
        if (isLink && leadsBack(entry.name)) {
            entry.kind = TreeEntry::Kind::Ignored;
            entry.problem = "this link leads back to a folder that holds it";
        }
        visit_(entry);
        if (entry.kind == TreeEntry::Kind::Folder) walk(entry.name, entry.isLinked);
    }

    bool leadsBack(const fs::path& link) const {
        for (fs::path above = link; !above.empty();) {
            above = above.parent_path();
            if (realNameInTree(root_ / link, root_ / above)) return true;
        }
        return false;
    }

    const fs::path& root_;
    const TreeVisitor& visit_;
    const fs::path& excluded_;
};

}  // namespace

void walkTree(const fs::path& root, const TreeVisitor& visit, const fs::path& excluded) {
    TreeWalk(root, visit, excluded).walk({}, false);
}

void walkTree(const FileSystem& files, const fs::path& root, const TreeVisitor& visit) {
    if (files.isDisk()) return walkTree(root, visit);
    const std::function<void(const std::string&)> walk = [&](const std::string& prefix) {
        for (const std::string& name : files.namesIn(root / prefix)) {
            const bool isFile = files.isFile(root / prefix / name);
            visit({prefix + name, isFile ? TreeEntry::Kind::File : TreeEntry::Kind::Folder});
            if (!isFile) walk(prefix + name + "/");
        }
    };
    walk({});
}

TreeEntry entryOf(const fs::path& root, const std::string& name) {
    const fs::path path = root / name;
    const bool isOwn = path.filename().native().starts_with(ownPrefix);
    std::optional<FileStatus> status = linkStatusOf(path);
    if (!status && isOwn) return {.name = name, .kind = TreeEntry::Kind::Bookkeeping};  // It is gone by now.
    if (!status) return unreadableEntry(name, "open");
    const bool isLink = status->type == fs::file_type::symlink;
    if (isLink) status = statusOf(path);
    if (!status) return unreadableEntry(name, "follow this link");

    TreeEntry entry{.name = name, .isLinked = isLink};
    if (status->type == fs::file_type::directory) {
        entry.kind = TreeEntry::Kind::Folder;
    } else if (status->isRegular() || isOwn) {
        if (isOwn) entry.kind = TreeEntry::Kind::Bookkeeping;
        entry.size = status->size;
        entry.modified = status->modified;
    } else {
        entry.kind = TreeEntry::Kind::Ignored;
        entry.problem = "this is neither a file nor a folder";
    }
    return entry;
}

std::optional<std::string> nameInTree(const fs::path& root, const fs::path& file) {
    const fs::path name = file.lexically_normal().lexically_relative(root.lexically_normal());
    return name.empty() || *name.begin() == ".." ? std::nullopt : std::optional(name.generic_string());
}

std::optional<std::string> realNameInTree(const fs::path& root, const fs::path& file) {
    std::error_code error;
    return nameInTree(fs::weakly_canonical("." / root, error), fs::weakly_canonical("." / file, error));
}

bool isFolder(const std::string& path) {
    std::error_code error;
    return path != "-" && fs::is_directory(path, error);
}

bool isTemporaryName(std::string_view name) {
    return name.starts_with(ownPrefix) &&
           name.find_first_not_of("0123456789-", ownPrefix.size()) == std::string_view::npos;
}

void makeFoldersLike(const fs::path& original, const fs::path& copy, const fs::path& name) {
    if (isFolder(copy / name)) return;
    if (!name.empty()) makeFoldersLike(original, copy, name.parent_path());
    makeFolder(copy / name, Audience::of(original / name));
}

}  // namespace osgserial
