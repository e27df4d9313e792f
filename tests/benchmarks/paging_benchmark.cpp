// Flies over worlds that are ten times the memory budget, and watches the process's real memory and the files that the
// drawing thread opens. The status is 1 if a flight fails its goal.
//
//     paging_benchmark SCRATCH_FOLDER OSGSERIAL [WORLD_FILE]

#include <fcntl.h>
#include <malloc.h>
#include <osgserial/core/files.h>
#include <osgserial/osgserial.h>
#include <osgserial/platform/process.h>
#include <osgserial/spatial/vectors.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdarg>
#include <cstdio>
#include <fstream>
#include <mutex>
#include <set>
#include <thread>

#include <osgserial/rendering/canvas.h>
#include "paged_survey.h"

namespace {

using namespace osgserial;
namespace fs = std::filesystem;

constexpr std::uint64_t budget = std::uint64_t{128} << 20;

thread_local bool isInFrame = false;
std::atomic<std::uint64_t> opensInFrames = 0;
std::atomic<std::uint64_t> opensElsewhere = 0;

double megabytes(std::uint64_t bytes) { return static_cast<double>(bytes) / (1 << 20); }

/// In bytes: `VmRSS:` now, or `VmHWM:` at its highest.
std::uint64_t residentMemory(std::string_view key) {
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word;) {
        if (std::uint64_t kilobytes = 0; word == key && status >> kilobytes) return kilobytes << 10;
    }
    throw Error(ErrorCode::Unsupported, "the system does not tell how much memory is resident");
}

/// To and fro over the box, low, and looking ahead and down.
std::vector<View> routeOver(const BoundingBoxd& box) {
    constexpr int lanes = 10, stepsToALane = 12;
    const Vec3d size = box.maximum - box.minimum;
    const double height = std::min(size.x / 25, 120.0);
    std::vector<View> route;
    for (int lane = 0; lane < lanes; ++lane) {
        const double heading = lane % 2 == 0 ? 1 : -1;
        for (int step = 0; step < stepsToALane; ++step) {
            const double along = 0.5 + heading * ((step + 0.5) / stepsToALane - 0.5);
            const Vec3d eye = box.minimum + Vec3d{size.x * along, size.y * (lane + 0.5) / lanes, size.z + height};
            route.push_back({.eye = eye, .center = eye + Vec3d{heading, 0, -0.6}, .fieldOfView = 60});
        }
    }
    return route;
}

class Flight {
public:
    explicit Flight(fs::path world) : world_(std::move(world)) {}

    bool meetsGoal() {
        // What does not depend on the pages: OpenGL, its compiled shaders, the framebuffer and the world's own file.
        show(budget / 8);
        const std::vector<View> route = routeOver(canvas_->bounds());
        canvas_->draw(route.front(), settings_, 1);
        show(budget);
        // The driver holds on to a frame's textures until the next frame, so one follows that shows nothing.
        canvas_->draw({.eye = {0, 0, 1e9}, .center = {0, 1, 2e9}}, settings_, 1);
        settings_.waitsForPages = false;
        ::malloc_trim(0);
        const std::uint64_t baseline = residentMemory("VmRSS:");
        opensElsewhere = 0;
        pagesRead_.clear();
        fileBytes_ = 0;

        for (const View& view : route) stayAt(view);

        const std::uint64_t peak = residentMemory("VmHWM:") - baseline;
        const std::uint64_t world = std::max<std::uint64_t>(
            fileBytes_, pagesRead_.size() * (memorySum_ / std::max<std::uint64_t>(loadedSum_, 1)));
        std::printf("%s\n  budget %.0f MB; flew over %zu different pages, about %.0f MB (%.1f times the budget)\n",
                    world_.c_str(), megabytes(budget), pagesRead_.size(), megabytes(world),
                    megabytes(world) / megabytes(budget));
        std::printf("  peak resident memory %.1f MB (%.0f%% of the budget) above a baseline of %.1f MB\n",
                    megabytes(peak), 100 * megabytes(peak) / megabytes(budget), megabytes(baseline));
        std::printf("  the pager counted at most %.1f MB, and loaded %lu pages\n", megabytes(mostCounted_), loads_);
        std::printf("  %zu frames, %d of them while pages were pending and %d over the budget\n", frameTimes_.size(),
                    framesWhilePending_, framesOverBudget_);
        std::ranges::sort(frameTimes_);
        std::printf("  a frame took %.0f ms in the median, and %.0f ms at most\n",
                    frameTimes_[frameTimes_.size() / 2].count(), frameTimes_.back().count());
        std::printf("  files opened: %lu by the drawing thread, %lu by the workers\n", opensInFrames.load(),
                    opensElsewhere.load());
        return world >= 10 * budget && peak <= budget + budget / 10 && opensInFrames == 0 && opensElsewhere > 0;
    }

private:
    void show(std::uint64_t memory) {
        const auto read = [this](const fs::path& file) {
            Ref<Object> root = readDocument(file, {.threads = 1}).root;
            const std::lock_guard lock(mutex_);
            if (pagesRead_.insert(hash_value(file)).second) fileBytes_ += file_size(file);
            return root;
        };
        canvas_->show({.root = readDocument(world_).root,
                       .registry = &standardRegistry(),
                       .folder = world_.parent_path(),
                       .readScene = read,
                       .memoryBudget = memory});
    }

    /// For a few frames at most, so that the flight does not depend on how fast this machine reads.
    void stayAt(const View& view) {
        constexpr int mostFrames = 6;
        for (int frame = 0; frame < mostFrames; ++frame) {
            const auto start = std::chrono::steady_clock::now();
            isInFrame = true;
            const PagerStatistics pages = canvas_->draw(view, settings_, 1).statistics.pages;
            isInFrame = false;
            frameTimes_.emplace_back(std::chrono::steady_clock::now() - start);
            framesWhilePending_ += pages.pending > 0 ? 1 : 0;
            framesOverBudget_ += pages.overBudget > 0 ? 1 : 0;
            mostCounted_ = std::max(mostCounted_, pages.memory);
            memorySum_ += pages.memory;
            loadedSum_ += pages.loaded;
            loads_ = pages.loads;
            if (pages.pending == 0) return;
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
    }

    fs::path world_;
    FrameSettings settings_{.width = 640, .height = 360};
    std::mutex mutex_;
    std::set<std::size_t> pagesRead_;
    std::unique_ptr<Canvas> canvas_ = std::make_unique<Canvas>();
    std::vector<std::chrono::duration<double, std::milli>> frameTimes_;
    int framesWhilePending_ = 0, framesOverBudget_ = 0;
    std::uint64_t fileBytes_ = 0, mostCounted_ = 0, memorySum_ = 0, loadedSum_ = 0, loads_ = 0;
};

/// So that nothing that came before counts in its memory.
bool succeedsInOwnProcess(const std::function<bool()>& work) {
    if (const pid_t child = ::fork(); child != 0) {
        int status = 1;
        return ::waitpid(child, &status, 0) == child && status == 0;
    }
    bool succeeds = false;
    try {
        succeeds = work();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
    }
    std::fflush(stdout);
    ::_exit(succeeds ? 0 : 1);
}

bool fliesWithinBudget(const fs::path& world) {
    return succeedsInOwnProcess([&] {
        returnFreedMemoryPromptly();
        return Flight(world).meetsGoal();
    });
}

bool buildTerrain(const std::string& command, const fs::path& folder) {
    constexpr int side = 13313;  // Its files alone are over ten times the budget.
    std::vector<std::uint16_t> heights;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x)
            heights.push_back(static_cast<std::uint16_t>(30000 + 25000 * std::sin(x / 90.0) * std::cos(y / 70.0)));
    }
    const fs::path raw = folder.string() + ".raw";
    writeFile(raw, {reinterpret_cast<const std::uint8_t*>(heights.data()), heights.size() * sizeof(heights[0])});
    ::execl(command.c_str(), "osgserial", "terrain", raw.c_str(), folder.c_str(), "--heights", "0,60", nullptr);
    return false;
}

}  // namespace

/// Takes the place of the C library's, by which the library opens every file.
extern "C" int open(const char* file, int oflag, ...) {
    std::va_list rest;
    va_start(rest, oflag);
    const bool makesFile = (oflag & O_CREAT) != 0 || (oflag & O_TMPFILE) == O_TMPFILE;
    const mode_t mode = makesFile ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    if (std::string_view(file).find("mesa_shader_cache") == std::string_view::npos)
        ++(isInFrame ? opensInFrames : opensElsewhere);
    return ::openat(AT_FDCWD, file, oflag, mode);
}

int main(int argc, char** argv) {
    if (argc < 3) return std::fprintf(stderr, "usage: paging_benchmark SCRATCH_FOLDER OSGSERIAL [WORLD_FILE]\n"), 2;
    if (argc > 3) return fliesWithinBudget(argv[3]) ? 0 : 1;
    const fs::path survey = fs::path(argv[1]) / "survey", terrain = fs::path(argv[1]) / "terrain";
    const bool areMade = succeedsInOwnProcess([&] { return !benchmark::writePagedSurvey(survey, 7).empty(); }) &&
                         succeedsInOwnProcess([&] { return buildTerrain(argv[2], terrain); });
    if (!areMade) return 2;
    const bool surveyFits = fliesWithinBudget(survey / "index.osgb");
    return fliesWithinBudget(terrain / "world.osgb") && surveyFits ? 0 : 1;
}
