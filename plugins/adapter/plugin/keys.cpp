#include "keys.h"

#include <osgserial/core/sealed_folders.h>

#include <cstdlib>
#include <optional>
#include <string>

namespace osgserial::adapter {
namespace {

Secret secretFromEnvironment(Secret::Kind kind) {
    const bool isKey = kind == Secret::Kind::Key;
    const std::string variable = isKey ? "OSGSERIAL_KEY_FILE" : "OSGSERIAL_PASSWORD";
    const char* value = std::getenv(variable.c_str());
    if (value == nullptr || *value == '\0') {
        throw Error(ErrorCode::KeyNeeded,
                    std::string("the file is encrypted with a ") + (isKey ? "key" : "password") + "; set " + variable);
    }
    try {
        return isKey ? Secret::fromKeyFile(value) : Secret::password(value);
    } catch (const Error& error) {
        throw Error(ErrorCode::KeyNeeded, variable + " names " + error.what());
    }
}

}  // namespace

Keys::Keys() : environment_(std::make_shared<Keyring>(secretFromEnvironment)), keyrings_{environment_} {}

void Keys::add(Secret secret) {
    const std::lock_guard lock(mutex_);
    keyrings_.insert(keyrings_.begin(), std::make_shared<Keyring>(std::move(secret)));
}

std::vector<std::shared_ptr<Keyring>> Keys::latestFirst() const {
    const std::lock_guard lock(mutex_);
    return keyrings_;
}

void Keys::open(const std::filesystem::path& file, const Reader& read) const {
    std::optional<Error> failure;
    for (const std::shared_ptr<Keyring>& keyring : latestFirst()) {
        try {
            read(keyring);
            if (keyring != environment_)
                environment_->folders().learn(file, envelopeOfFile(file).value_or(Envelope{}).seal);
            return;
        } catch (const Error& error) {
            if (error.code() != ErrorCode::KeyNeeded && error.code() != ErrorCode::NotAuthentic) throw;
            // A secret that does not fit says more than one that is missing.
            if (!failure || failure->code() == ErrorCode::KeyNeeded) failure = error;
        }
    }
    throw Error(*failure);
}

void Keys::admitPlain(const std::filesystem::path& file) const { environment_->folders().learn(file, std::nullopt); }

void Keys::admitPlainOutput(const std::filesystem::path& file) const {
    if (std::error_code unseen; std::filesystem::is_regular_file(file, unseen) && envelopeOfFile(file)) {
        throw Error(ErrorCode::NotSealed,
                    Diagnostic{"a plain file cannot replace this encrypted one; save it elsewhere, and encrypt it with "
                               "osgserial convert",
                               file.string()});
    }
    environment_->folders().requireUnsealed(file);
}

}  // namespace osgserial::adapter
