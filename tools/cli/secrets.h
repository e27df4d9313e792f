#pragma once

#include <osgserial/core/encryption.h>

#include <memory>
#include <string>
#include <vector>

#include "command.h"

namespace osgserial::cli {

/// Where a command gets a password or a key: a file, the environment or a prompt. Never an argument, which every user
/// of the machine can see.
class SecretSource {
public:
    /// With the prefix "new-", the options are --new-password-file and --new-key-file, and the variable is
    /// OSGSERIAL_NEW_PASSWORD.
    explicit SecretSource(std::string prefix = {}) : prefix_(std::move(prefix)) {}

    std::vector<Option> options();
    bool namesAFile() const { return !passwordFile_.empty() || !keyFile_.empty(); }

    /// Throws if writing `path` would destroy one of the files.
    void refuseToReplace(const std::string& path) const;

    /// One keyring serves both, and asks for nothing until a file needs it. A prompt for writing asks twice.
    std::shared_ptr<Keyring> forReading() const;
    std::shared_ptr<Keyring> forWriting() const;

private:
    Secret obtain(Secret::Kind kind) const;

    std::string prefix_;
    std::string passwordFile_;
    std::string keyFile_;
    mutable std::shared_ptr<Keyring> keyring_;
    mutable bool isWriting_ = false;
};

}  // namespace osgserial::cli
