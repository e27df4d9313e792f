// Writes the manual page and the completion scripts into a folder.

#include <osgserial/core/files.h>

#include <cstdio>

#include "usage.h"

int main(int argc, char** argv) try {
    using namespace osgserial;

    if (argc != 2) throw Error(ErrorCode::Misuse, "usage: osgserial_manual_writer FOLDER");
    const std::filesystem::path folder = argv[1];
    const manual::Usage usage = manual::describeUsage();
    writeFile(folder / "osgserial.1", asBytes(manual::manualPage(usage)));
    writeFile(folder / "osgserial.bash", asBytes(manual::bashCompletion(usage)));
    writeFile(folder / "osgserial.fish", asBytes(manual::fishCompletion(usage)));
    writeFile(folder / "osgserial.zsh", asBytes(manual::zshCompletion(usage)));
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
