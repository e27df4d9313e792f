#pragma once

#include <osgserial/core/sources.h>

#include <array>
#include <exception>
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

    std::vector<std::filesystem::path> files() const;
    void protectFiles(Sources& sources) const;

    /// One keyring serves both, and asks for nothing until a file needs it. A prompt for writing asks twice, and
    /// none comes again after a failure. Any thread may call these.
    std::shared_ptr<Keyring> forReading() const;
    std::shared_ptr<Keyring> forWriting() const;

    bool mayAskAtTerminal = true;

private:
    Secret obtainOnce(Secret::Kind kind) const;
    Secret obtain(Secret::Kind kind) const;

    std::string prefix_;
    std::string passwordFile_;
    std::string keyFile_;
    mutable std::shared_ptr<Keyring> keyring_;
    mutable bool isWriting_ = false;
    mutable std::array<std::exception_ptr, 2> failures_;  ///< By the kind of secret.
};

}  // namespace osgserial::cli
