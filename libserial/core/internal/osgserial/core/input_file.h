#pragma once

#include <osgserial/core/bytes.h>
#include <osgserial/core/files.h>

#include <memory>

namespace osgserial {

/// A file's bytes: mapped if it is large, read if it is small or a pipe. If another program cuts a mapped file short,
/// the lost part reads as zeros, so call requireUnchanged() before you trust what you made of it.
class InputFile {
public:
    explicit InputFile(const std::filesystem::path& path);
    InputFile(const InputFile&) = delete;
    InputFile& operator=(const InputFile&) = delete;
    ~InputFile();

    ByteView bytes() const;
    /// Throws Error if the file has been written to since it was opened.
    void requireUnchanged() const;

    /// Returns `use(bytes())`. A change of the file takes precedence over its result and over its Error.
    auto parse(const auto& use) const {
        try {
            auto result = use(bytes());
            requireUnchanged();
            return result;
        } catch (const Error&) {
            requireUnchanged();
            throw;
        }
    }

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace osgserial
