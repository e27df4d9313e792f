#include <osgserial/core/file_names.h>
#include <osgserial/core/file_system.h>
#include <osgserial/core/files.h>
#include <osgserial/core/paths.h>
#include <osgserial/core/text.h>
#include <osgserial/platform/file.h>

#include <algorithm>

namespace osgserial {
namespace fs = std::filesystem;
namespace {

bool precedesInAnyCase(std::string_view left, std::string_view right) {
    const auto lower = [](char each) { return each >= 'A' && each <= 'Z' ? each - 'A' + 'a' : each; };
    return std::ranges::lexicographical_compare(left, right, {}, lower, lower);
}

}  // namespace

FileSystem::FileSystem(std::shared_ptr<const Resolver> resolver) : resolver_(std::move(resolver)) {
    if (!resolver_) return;
    for (const std::string& name : resolver_->names()) {
        if (name.ends_with('/')) continue;  // Archives list their folders too.
        fs::path path = realPathOf(withSlashes(name));
        resolverNames_.emplace(path, name);
        for (; path.has_relative_path(); path = path.parent_path())
            resolverFolders_[path.parent_path()].insert(path.filename().string());
    }
}

bool FileSystem::isFile(const fs::path& path) const {
    std::error_code error;
    return resolver_ ? resolverNames_.contains(realPathOf(path)) : fs::is_regular_file(path, error);
}

bool FileSystem::isFolder(const fs::path& path) const {
    std::error_code error;
    return resolver_ ? resolverFolders_.contains(realPathOf(path)) : fs::is_directory(path, error);
}

fs::path FileSystem::realPathOf(const fs::path& path) const {
    if (!resolver_) return osgserial::realPathOf(path);
    const fs::path real = ("/" / path).lexically_normal();
    return real.has_filename() ? real : real.parent_path();
}

std::vector<std::string> FileSystem::namesIn(const fs::path& folder) const {
    if (resolver_) {
        const auto found = resolverFolders_.find(realPathOf(folder));
        if (found == resolverFolders_.end()) throw Error(ErrorCode::Io, Diagnostic{"no such folder", folder.string()});
        return {found->second.begin(), found->second.end()};
    }
    std::vector<std::string> names;
    if (!forEachNameIn("." / folder, [&](std::string_view name) { names.emplace_back(name); }))
        failOnFile(folder, "list this folder");
    std::ranges::sort(names);
    return names;
}

std::optional<std::string> FileSystem::nameInAnyCase(const fs::path& folder, std::string_view name) const {
    constexpr std::size_t mostFolders = 64, mostNames = 50'000;  // It forgets only when it has more of both.
    const std::lock_guard lock(mutex_);
    auto listing = listings_.find(folder);
    if (listing == listings_.end()) {
        if (listings_.size() > mostFolders && listedNames_ > mostNames) {
            listings_.clear();
            listedNames_ = 0;
        }
        listing = listings_.try_emplace(folder).first;
        try {
            listing->second = namesIn(folder);
        } catch (const Error&) {
            return std::nullopt;  // Its files can still be found by their exact names.
        }
        std::ranges::stable_sort(listing->second, precedesInAnyCase);
        listedNames_ += listing->second.size() + 1;
    }
    const auto first = std::ranges::lower_bound(listing->second, name, precedesInAnyCase);
    return first == listing->second.end() || precedesInAnyCase(name, *first) ? std::nullopt : std::optional(*first);
}

Bytes FileSystem::read(const fs::path& file) const {
    if (!resolver_) return readFile(file);
    const auto found = resolverNames_.find(realPathOf(file));
    if (found == resolverNames_.end())
        throw Error(ErrorCode::Io, Diagnostic{"cannot open: the resolver has no such file", file.string()});
    return resolver_->read(found->second);
}

}  // namespace osgserial
