#pragma once

// What concerns the whole process: signals, the terminal and the heap. These are a program's choices, so the library
// makes none of them by itself.

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <system_error>

#pragma GCC visibility push(default)
namespace osgserial {

/// From now on, Ctrl-C and other requests to stop first remove unfinished files and restore the terminal. A closed pipe
/// or a limit on file size fails like any other write, with an Error.
void handleSignals();

/// For a signal handler of your own: removes the temporary files of all writes in progress.
void removeUnfinishedFiles() noexcept;

/// While it lives, the first request to stop only sets isAskedToStop(), so that the work in hand can be finished. The
/// request takes effect when this is destroyed. A second request takes effect at once. Needs handleSignals().
class DeferredStop {
public:
    DeferredStop();
    DeferredStop(const DeferredStop&) = delete;
    DeferredStop& operator=(const DeferredStop&) = delete;
    ~DeferredStop();
};

bool isAskedToStop();

bool isTerminal(std::FILE* stream);

/// Hides what is typed at the process's terminal while it lives, or until the program is interrupted.
class EchoOff {
public:
    EchoOff();
    EchoOff(const EchoOff&) = delete;
    EchoOff& operator=(const EchoOff&) = delete;
    ~EchoOff();
};

/// Overwrites a secret with zeros, in a way that the compiler may not leave out.
void wipe(void* memory, std::size_t size) noexcept;

/// Has the heap grow in large steps, which cost nothing until they are used. A second thread's heap otherwise grows a
/// page at a time, with a system call for each. One tile's memory is then also kept for the next.
void growHeapInLargeSteps();

/// The opposite, for a process that keeps to a memory budget: large blocks go back to the system when they are freed.
void returnFreedMemoryPromptly();

/// The folder of the library's modules and of the viewer, wherever they have been installed.
std::filesystem::path moduleFolder();

/// Runs another program in the place of this one. Returns only if that fails.
std::error_code replaceProcess(const std::filesystem::path& program, const char* const* argv);

}  // namespace osgserial
#pragma GCC visibility pop
