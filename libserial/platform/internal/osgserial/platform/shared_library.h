#pragma once

#include <filesystem>
#include <string>

#pragma GCC visibility push(default)
namespace osgserial {

/// A shared library. It is never unloaded, since objects may outlive all that knows of it.
class SharedLibrary {
public:
    /// With Now, a symbol that the library lacks makes loading fail, and not a later call.
    enum class Binding { Lazy, Now };

    /// The system searches for a name without a folder.
    explicit SharedLibrary(const std::filesystem::path& file, Binding binding = Binding::Lazy);

    bool isLoaded() const { return handle_ != nullptr; }
    /// Why it is not loaded, in the system's words.
    const std::string& problem() const { return problem_; }

    /// Null if there is no such function, or no library.
    template <class Function>
    Function* find(const char* name) const {
        return reinterpret_cast<Function*>(addressOf(name));
    }

    /// Whether a file is a library that was only partly copied. Loading one crashes.
    static bool isTruncated(const std::filesystem::path& file);

private:
    void* addressOf(const char* name) const;

    void* handle_;
    std::string problem_;
};

}  // namespace osgserial
#pragma GCC visibility pop
