#include <osgserial/core/files.h>
#include <osgserial/core/text.h>
#include <osgserial/platform/charset.h>
#include <osgserial/platform/child_process.h>
#include <osgserial/platform/file.h>

#include <algorithm>
#include <cstdlib>

#include "support/scenes.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

namespace fs = std::filesystem;

/// The first header of the system in a source, or call that the C library declares beside the standard ones.
std::string systemUseIn(std::string_view source) {
    static const auto headers = split(
        "sys/ linux/ net/ netinet/ arpa/ aio.h csignal dirent.h dlfcn.h elf.h fcntl.h fnmatch.h ftw.h glob.h grp.h "
        "iconv.h langinfo.h libgen.h link.h malloc.h netdb.h poll.h pthread.h pwd.h sched.h semaphore.h signal.h "
        "spawn.h strings.h syslog.h termios.h unistd.h utime.h wordexp.h",
        " ");
    static const auto calls =
        split("explicit_bzero fdopen fileno memmem mkdtemp mkstemp popen realpath setenv strcasecmp unsetenv", " ");
    for (const std::string_view header : headers) {
        if (contains(source, "#include <" + std::string(header))) return std::string(header);
    }
    const auto call =
        std::ranges::find_if(calls, [&](std::string_view name) { return contains(source, std::string(name) + "("); });
    return call != calls.end() ? std::string(*call) : "";
}

TEST_CASE("only libserial/platform calls the system") {
    std::string outside;
    std::size_t inside = 0;
    for (const char* top : {"libserial", "wrappers", "plugins", "tools"}) {
        for (const fs::path& file : fs::recursive_directory_iterator(sourceFolder() / top)) {
            if (file.extension() != ".h" && file.extension() != ".cpp") continue;
            const std::string name = file.lexically_relative(sourceFolder()).string();
            const std::string use = systemUseIn(asText(readFile(file)));
            if (use.empty()) continue;
            // Its headers would hand the system's on to their users.
            if (name.starts_with("libserial/platform/") && file.extension() == ".cpp") {
                ++inside;
            } else {
                outside.append(name).append(": ").append(use).append("\n");
            }
        }
    }
    CHECK(outside == "");
    CHECK(inside > 0);
}

TEST_CASE("shared locks keep out only an exclusive one") {
    const TemporaryFolder folder;
    File first(folder.path(), File::Mode::Read);
    const File second(folder.path(), File::Mode::Read);
    CHECK(first.tryLock(File::Lock::Shared));
    CHECK(second.tryLock(File::Lock::Shared));
    CHECK_FALSE(second.tryLock(File::Lock::Exclusive));
    first.close();
    CHECK(second.tryLock(File::Lock::Exclusive));
}

TEST_CASE("a failure on a file names the file and the cause") {
    const TemporaryFolder folder;
    CHECK(errorOf([&] { File::openToRead(folder / "absent"); }).what() ==
          (folder / "absent: cannot open: No such file or directory").string());
    CHECK_FALSE(forEachNameIn(folder / "absent", [](std::string_view) {}));
}

TEST_CASE("text of any length is converted up to its first invalid character") {
    std::string gbk, utf8;
    for (int i = 0; i < 3000; ++i) {
        gbk += "\xC2\xEB";
        utf8 += "码";
    }
    const ConvertedText converted = convertCharset(gbk + "\xFF?", "GBK", "UTF-8");
    CHECK(converted.text == utf8);
    CHECK(converted.bytesLeft == 2);
    CHECK(errorOf([] { convertCharset("", "Klingon", "UTF-8"); }).code() == ErrorCode::Unsupported);
}

TEST_CASE("a child process gives its status or nothing if it crashes") {
    const ChildProcess::Budget budget{.extraBytes = 1 << 30, .processorSeconds = 10};
    CHECK(ChildProcess(budget, [] { return 7; }).wait() == 7);
    CHECK_FALSE(ChildProcess(budget, []() -> int { std::abort(); }).wait());
}

}  // namespace
}  // namespace osgserial::test
