#include "progress_bar.h"

#include <algorithm>

#include "cli/table.h"

namespace osgserial::cli {

void ProgressBar::expect(std::uint64_t bytes) {
    ++expected_.files;
    expected_.bytes += bytes;
    start_ = std::chrono::steady_clock::now();
    if (Progress::isShown()) line_.setStep("found " + counted(expected_.files, "file"));
}

void ProgressBar::advance(std::uint64_t bytes) {
    ++done_.files;
    done_.bytes += bytes;
    if (Progress::isShown()) line_.setStep(toText());
}

void ProgressBar::skip(std::uint64_t bytes) {
    ++skipped_.files;
    skipped_.bytes += bytes;
    advance(bytes);
}

std::string ProgressBar::toText() const {
    constexpr std::size_t width = 16;
    const std::uint64_t total = std::max({expected_.bytes, done_.bytes, std::uint64_t{1}});
    const std::size_t filled = width * done_.bytes / total;
    const std::string bar = "[" + std::string(filled, '#') + std::string(width - filled, '-') + "] " +
                            grouped(done_.files) + "/" + grouped(expected_.files);

    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    const double rate = static_cast<double>(done_.bytes - skipped_.bytes) / seconds;
    if (!(rate > 0)) return bar;
    return bar + ", " + decimal(static_cast<double>(done_.files - skipped_.files) / seconds, 0) + " files/s, " +
           byteSize(static_cast<std::uint64_t>(rate)) + "/s, " +
           duration(static_cast<double>(total - done_.bytes) / rate) + " left";
}

}  // namespace osgserial::cli
