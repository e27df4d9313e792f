#pragma once

#include <osgserial/core/encryption.h>

#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

namespace osgserial::adapter {

/// The secrets of the process, each in a keyring that lasts, so that a survey costs one run of scrypt. Threads share
/// it.
class Keys {
public:
    using Reader = std::function<void(const std::shared_ptr<Keyring>&)>;

    Keys();

    void add(Secret secret);

    /// Calls `read` with one keyring after another, the latest first, until one fits the file.
    void open(const std::filesystem::path& file, const Reader& read) const;
    /// For a file that needs no keyring. Throws Error if it lies in a sealed folder.
    void admitPlain(const std::filesystem::path& file) const;
    /// Throws Error if a plain output at this path would replace an encrypted file, or lie in a sealed folder.
    void admitPlainOutput(const std::filesystem::path& file) const;

private:
    std::vector<std::shared_ptr<Keyring>> latestFirst() const;

    /// Takes its secrets from the environment. It is told of every file, so it knows all sealed folders.
    const std::shared_ptr<Keyring> environment_;
    mutable std::mutex mutex_;
    std::vector<std::shared_ptr<Keyring>> keyrings_;
};

}  // namespace osgserial::adapter
