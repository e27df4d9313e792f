#include "render_frames.h"

#include <osgserial/core/file_names.h>

#include <cmath>

#include "common/table.h"

namespace osgserial::cli {
namespace {

constexpr double usualFrameRate = 25;
constexpr std::uint64_t mostFrames = 1'000'000;

struct NumberSlot {
    std::size_t start = 0;
    std::size_t length = 0;
    std::size_t digits = 0;
};

/// The `%d` or `%04d` in the name of a PNG file.
std::optional<NumberSlot> numberSlotIn(std::string_view name) {
    const std::size_t start = name.rfind('%');
    if (start == std::string_view::npos || extensionOf(name) != "png") return std::nullopt;
    const std::string_view rest = name.substr(start);
    if (rest.starts_with("%d")) return NumberSlot{start, 2, 1};
    if (!rest.starts_with("%0") || rest[2] < '1' || rest[2] > '9' || rest[3] != 'd') return std::nullopt;
    return NumberSlot{start, 4, static_cast<std::size_t>(rest[2] - '0')};
}

}  // namespace

bool FrameSequence::isAskedFor(const RenderRequest& request) {
    const bool namesOnePicture =
        request.output == pipeName || (extensionOf(request.output) == "png" && !numberSlotIn(request.output));
    if (request.until || (!request.showing.pathFile.empty() && !(request.showing.time && namesOnePicture))) return true;
    if (request.framesPerSecond) refuse("--fps is for numbered frames, which need --until or a whole --path");
    if (numberSlotIn(request.output))
        refuse("this name is for numbered frames, which need --until or --path", request.output);
    return false;
}

FrameSequence::FrameSequence(const RenderRequest& request)
    : start_(request.showing.time.value_or(0)), rate_(request.framesPerSecond.value_or(usualFrameRate)) {
    if (request.timedFrames > 0) refuse("--benchmark needs one picture, not numbered frames");
    const double end = request.until ? *request.until : request.showing.camera.path->duration();
    if (end < start_) refuse("--time is after " + std::string(request.until ? "--until" : "the end of the path"));
    const double steps = std::floor((end - start_) * rate_ + 1e-6);
    if (!(steps < mostFrames)) refuse("that is more than " + grouped(mostFrames) + " frames; lower --fps or --until");
    count_ = static_cast<std::size_t>(steps) + 1;
    chooseNames(request.output);
}

void FrameSequence::chooseNames(const std::string& output) {
    if (output == pipeName) {
        beforeNumber_ = output;
    } else if (const std::optional<NumberSlot> slot = numberSlotIn(output)) {
        beforeNumber_ = output.substr(0, slot->start);
        digits_ = slot->digits;
        afterNumber_ = output.substr(slot->start + slot->length);
    } else if (extensionOf(output) != "png") {
        beforeNumber_ = (std::filesystem::path(output) / "").string();
        digits_ = 6;
        afterNumber_ = ".png";
    } else {
        refuse("numbered frames need a folder, or a name such as frame-%04d.png; --time alone gives one picture",
               output);
    }
}

std::string FrameSequence::nameOf(std::size_t number) const {
    std::string text = digits_ > 0 ? std::to_string(number) : "";
    if (text.size() < digits_) text.insert(0, digits_ - text.size(), '0');
    return beforeNumber_ + text + afterNumber_;
}

}  // namespace osgserial::cli
