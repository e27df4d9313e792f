#pragma once

#include <filesystem>

#pragma GCC visibility push(default)
namespace osgserial {

/// Absolute, with links followed as far as they exist, and without a slash at the end.
inline std::filesystem::path realPathOf(const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::path real = std::filesystem::weakly_canonical("." / path, error);
    return real.has_filename() ? real : real.parent_path();
}

/// Whether two paths lead to one file or folder, or would once it exists.
inline bool isSameFile(const std::filesystem::path& left, const std::filesystem::path& right) {
    std::error_code error;
    if (std::filesystem::equivalent(left, right, error)) return true;
    const std::filesystem::path real = realPathOf(left);
    return !real.empty() && real == realPathOf(right);
}

}  // namespace osgserial
#pragma GCC visibility pop
