#include "secrets.h"

#include <algorithm>
#include <cstdlib>
#include <mutex>

#include "terminal.h"

namespace osgserial::cli {
namespace {

/// Not a member, so that a request can be copied.
std::mutex secretsMutex;

}  // namespace

std::vector<Option> SecretSource::options() {
    const std::string which = prefix_.empty() ? "" : "new ";
    return {option("--" + prefix_ + "password-file", "FILE", passwordFile_,
                   "Take the " + which + "password from this file's first line"),
            option("--" + prefix_ + "key-file", "FILE", keyFile_,
                   "Take the " + which + "key from this file, which keygen made")};
}

std::vector<std::filesystem::path> SecretSource::files() const {
    std::vector<std::filesystem::path> named{passwordFile_, keyFile_};
    std::erase(named, "");
    return named;
}

void SecretSource::protectFiles(Sources& sources) const {
    for (const std::filesystem::path& file : files()) sources.protect(file, "this file holds the secret");
}

std::shared_ptr<Keyring> SecretSource::forReading() const {
    const std::lock_guard lock(secretsMutex);
    if (!keyring_) {
        keyring_ = std::make_shared<Keyring>([this](Secret::Kind kind) { return obtainOnce(kind); },
                                             keyFile_.empty() ? Secret::Kind::Password : Secret::Kind::Key);
    }
    return keyring_;
}

std::shared_ptr<Keyring> SecretSource::forWriting() const {
    if (!keyFile_.empty() && !passwordFile_.empty()) {
        refuse("the output can have a password or a key, not both; to go from one to the other, use osgserial rekey");
    }
    std::shared_ptr<Keyring> keyring = forReading();
    const std::lock_guard lock(secretsMutex);
    isWriting_ = true;
    return keyring;
}

Secret SecretSource::obtainOnce(Secret::Kind kind) const {
    const std::lock_guard lock(secretsMutex);
    std::exception_ptr& failure = failures_.at(static_cast<std::size_t>(kind));
    if (failure) std::rethrow_exception(failure);
    try {
        return obtain(kind);
    } catch (const Error&) {
        failure = std::current_exception();
        throw;
    }
}

Secret SecretSource::obtain(Secret::Kind kind) const {
    if (kind == Secret::Kind::Key) {
        if (keyFile_.empty()) throw Error(ErrorCode::KeyNeeded, "the file is encrypted with a key; add --key-file");
        return Secret::fromKeyFile(keyFile_);
    }
    if (!passwordFile_.empty()) return Secret::fromPasswordFile(passwordFile_);
    const std::string variable = prefix_.empty() ? "OSGSERIAL_PASSWORD" : "OSGSERIAL_NEW_PASSWORD";
    if (const char* password = std::getenv(variable.c_str())) return Secret::password(password);

    const char* const prompt = prefix_.empty() ? "Password: " : "New password: ";
    std::optional<Secret> typed = mayAskAtTerminal ? promptForPassword(prompt) : std::nullopt;
    if (!typed) {
        throw Error(ErrorCode::KeyNeeded, "a password is needed, and there is no terminal to ask at; add --" + prefix_ +
                                              "password-file, or set " + variable);
    }
    if (isWriting_) {
        const std::optional<Secret> again = promptForPassword("The same again: ");
        if (!again || !std::ranges::equal(again->bytes(), typed->bytes())) refuse("the two passwords differ");
    }
    return std::move(*typed);
}

}  // namespace osgserial::cli
