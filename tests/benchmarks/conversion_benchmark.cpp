// The time and the peak memory of whole conversions, beside osgconv where that is installed, as a Markdown table.
//
//     conversion_benchmark OSGSERIAL SCRATCH_FOLDER [--scale N] [--turns N] [--alone] [JOB]...

#include <fcntl.h>
#include <osgserial/osgserial.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <stdexcept>

#include "workloads.h"

namespace osgserial::benchmark {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

struct Job {
    std::string name;
    std::string scene;
    std::string from;
    std::string to;
    std::string inputCompressor = "none";
    std::string outputCompressor = "none";
};

std::vector<Job> allJobs() {
    return {
        {"mesh-text-read", "mesh", "osgt", "osgb"},       {"mesh-text-write", "mesh", "osgb", "osgt"},
        {"mesh-xml-read", "mesh", "osgx", "osgb"},        {"mesh-xml-write", "mesh", "osgb", "osgx"},
        {"mesh-binary", "mesh", "osgb", "osgb"},          {"mesh-deflate", "mesh", "osgb", "osgb", "none", "zlib"},
        {"mesh-inflate", "mesh", "osgb", "osgb", "zlib"}, {"mesh-stl-read", "mesh", "stl", "osgb"},
        {"parts-binary", "parts", "osgb", "osgb"},        {"parts-text-read", "parts", "osgt", "osgb"},
        {"parts-text-write", "parts", "osgb", "osgt"},    {"tiles-deflate", "tiles", "osgb", "osgb", "none", "zlib"},
        {"small-file", "small", "osgt", "osgb"}};
}

struct Cost {
    double seconds = 0;
    double megabytes = 0;
    auto operator<=>(const Cost&) const = default;
};

/// Scenes are made in a child too, because a child's peak memory is never below its parent's.
Cost inChildProcess(const std::string& what, const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    const pid_t child = ::fork();
    if (child == 0) {
        work();
        std::_Exit(0);
    }
    int status = 0;
    rusage usage{};
    if (child < 0 || ::wait4(child, &status, 0, &usage) < 0 || status != 0) throw std::runtime_error(what + " failed");
    return {std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
            static_cast<double>(usage.ru_maxrss) * 1024 / 1e6};
}

Cost execute(Words words) {
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    return inChildProcess(words.front(), [&] {
        ::dup2(::open("/dev/null", O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
        ::execvp(arguments.front(), arguments.data());
        std::_Exit(127);
    });
}

class Benchmark {
public:
    explicit Benchmark(const Words& words) : osgserial_(words.at(0)), scratch_(words.at(1)) {
        for (std::size_t i = 2; i < words.size(); ++i) {
            if (words[i] == "--scale") {
                scale_ = static_cast<std::uint32_t>(std::stoul(words.at(++i)));
            } else if (words[i] == "--turns") {
                turns_ = std::max(1, std::stoi(words.at(++i)));
            } else if (words[i] == "--alone") {
                hasRival_ = false;
            } else {
                jobs_.push_back(jobCalled(words[i]));
            }
        }
        if (jobs_.empty()) jobs_ = allJobs();
        hasRival_ = hasRival_ && std::system("command -v osgconv >/dev/null") == 0;
        ::setenv("OSG_OPTIMIZER", "OFF", 1);
        ::setenv("OSG_NOTIFY_LEVEL", "FATAL", 1);
    }

    void run() const {
        std::puts(hasRival_ ? "| Job | Input | osgserial | osgconv | Faster by |\n|---|---|---|---|---|"
                            : "| Job | Input | osgserial |\n|---|---|---|");
        for (const Job& job : jobs_) {
            std::fflush(stdout);
            report(job);
        }
    }

private:
    static Job jobCalled(const std::string& name) {
        std::string names;
        for (const Job& job : allJobs()) {
            if (job.name == name) return job;
            names += " " + job.name;
        }
        throw std::runtime_error("no job is called " + name + "; choose from" + names);
    }

    static void renew(const fs::path& folder) {
        fs::remove_all(folder);
        fs::create_directories(folder);
    }

    void makeInput(const Job& job) const {
        const auto save = [&](const Ref<Node>& scene, std::uint32_t number = 0) {
            write(scene, input_ / (std::to_string(number) + "." + job.from), {.compressor = job.inputCompressor});
        };
        if (job.scene == "mesh") save(scannedSurface(static_cast<std::uint32_t>(700 * std::sqrt(scale_))));
        if (job.scene == "parts") save(assembly(40'000 * scale_));
        if (job.scene == "small") save(assembly(20 * scale_));
        for (std::uint32_t tile = 0; job.scene == "tiles" && tile < 200 * scale_; ++tile)
            save(scannedSurface(70, tile), tile);
    }

    Cost convert(const Job& job) const {
        const bool isFolder = job.scene == "tiles";
        return execute({osgserial_, "convert", isFolder ? input_ : input_ / ("0." + job.from),
                        isFolder ? output_ : output_ / ("0." + job.to), "--compress", job.outputCompressor});
    }

    /// It takes one file at a time.
    Cost convertWithRival(const Job& job) const {
        std::string options = job.outputCompressor == "none" ? "precision 9" : "precision 9 Compressor=zlib";
        if (job.from == "stl") options += " noTriStripPolygons";  // Making strips would take it many minutes.
        Cost total;
        for (const fs::path& file : fs::directory_iterator(input_)) {
            const Cost cost =
                execute({"osgconv", "-O", options, file, output_ / file.filename().replace_extension(job.to)});
            total = {total.seconds + cost.seconds, std::max(total.megabytes, cost.megabytes)};
        }
        return total;
    }

    Cost bestOf(Cost (Benchmark::*conversion)(const Job&) const, const Job& job) const {
        Cost best{INFINITY};
        for (int turn = 0; turn < turns_ * (job.scene == "small" ? 10 : 1); ++turn) {
            renew(output_);
            best = std::min(best, (this->*conversion)(job));
        }
        return best;
    }

    void report(const Job& job) const {
        renew(input_);
        inChildProcess("making the scene", [&] { makeInput(job); });
        double inputBytes = 0;
        for (const auto& file : fs::directory_iterator(input_)) inputBytes += static_cast<double>(file.file_size());

        const Cost ours = bestOf(&Benchmark::convert, job);
        execute({osgserial_, "diff", input_ / ("0." + job.from), output_ / ("0." + job.to)});
        std::printf("| %s | %.*f MB | %.*f ms, %.0f MB |", job.name.c_str(), inputBytes < 1e6 ? 2 : 0, inputBytes / 1e6,
                    ours.seconds < 0.01 ? 1 : 0, ours.seconds * 1e3, ours.megabytes);
        if (hasRival_) {
            const Cost theirs = bestOf(&Benchmark::convertWithRival, job);
            std::printf(" %.0f ms, %.0f MB | %.1fx |", theirs.seconds * 1e3, theirs.megabytes,
                        theirs.seconds / ours.seconds);
        }
        std::puts("");
    }

    std::string osgserial_;
    fs::path scratch_;
    fs::path input_ = scratch_ / "input";
    fs::path output_ = scratch_ / "output";
    std::vector<Job> jobs_;
    std::uint32_t scale_ = 1;
    int turns_ = 3;
    bool hasRival_ = true;
};

}  // namespace
}  // namespace osgserial::benchmark

int main(int argc, char** argv) try {
    osgserial::benchmark::Benchmark({argv + 1, argv + argc}).run();
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
