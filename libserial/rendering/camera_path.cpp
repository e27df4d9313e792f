#include <osgserial/core/files.h>
#include <osgserial/core/text.h>
#include <osgserial/rendering/camera.h>
#include <osgserial/spatial/path_motion.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <map>

namespace osgserial {
namespace {

/// Takes the line and its end off the text.
std::string_view takePathLine(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    if (text.starts_with('\r')) text.remove_prefix(1);
    if (text.starts_with('\n')) text.remove_prefix(1);
    return line;
}

AnimationPath::ControlPoint controlPointOf(const std::vector<std::string_view>& words, const std::string& fileName,
                                           std::uint64_t line) {
    constexpr double largest = 1e12;  // Beyond it, the line of sight is lost in rounding.
    const auto fail = [&](const std::string& message) {
        throw Error(ErrorCode::Malformed, Diagnostic{message, fileName, {Position::Unit::Line, line}});
    };
    std::vector<double> n;
    for (const std::string_view word : words) {
        double& number = n.emplace_back();
        const char* const end = word.data() + word.size();
        const auto parsed = std::from_chars(word.data() + (word.starts_with('+') ? 1 : 0), end, number);
        if (parsed.ec != std::errc{} || parsed.ptr != end || !std::isfinite(number))
            fail("expected a number in a camera path, found " + inQuotes(word));
        if (std::abs(number) > largest) fail(inQuotes(word) + " is too large for a camera path");
    }
    if (n.size() != 8)
        fail("expected 8 numbers (the time, x y z, and a quaternion's x y z w), found " + std::to_string(n.size()));
    const double length = std::hypot(std::hypot(n[4], n[5], n[6]), n[7]);
    const Quat rotation = length > 0 ? Quat{n[4] / length, n[5] / length, n[6] / length, n[7] / length} : Quat();
    return {n[0], {n[1], n[2], n[3]}, rotation};
}

/// Made of a heading about z, a tilt away from looking down, and a roll about the line of sight.
Quat attitudeOfCamera(const View& view) {
    const Vec3d back = normalized(view.eye - view.center);
    const Vec3d right = cross(view.up, back);
    const double heading = std::atan2(back.x, -back.y);
    const double tilt = std::atan2(std::hypot(back.x, back.y), back.z);
    const Vec3d level{std::cos(heading), std::sin(heading), 0};
    const double roll = std::atan2(dot(right, cross(back, level)), dot(right, level));
    const double sine = std::sin(tilt / 2), cosine = std::cos(tilt / 2);
    return {sine * std::cos((heading - roll) / 2), sine * std::sin((heading - roll) / 2),
            cosine * std::sin((heading + roll) / 2), cosine * std::cos((heading + roll) / 2)};
}

}  // namespace

CameraPath CameraPath::parse(std::string_view text, const std::string& fileName) {
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    // As in OpenSceneGraph, lines may come in any order, and the last one of a time counts.
    std::map<double, AnimationPath::ControlPoint> points;
    for (std::uint64_t number = 1; !text.empty(); ++number) {
        const std::string_view line = takePathLine(text);
        const std::vector<std::string_view> words = split(line.substr(0, line.find('#')), " \t");
        if (words.empty()) continue;
        const AnimationPath::ControlPoint point = controlPointOf(words, fileName, number);
        points[point.time] = point;
    }
    if (points.empty()) throw Error(ErrorCode::Malformed, Diagnostic{"the camera path has no points", fileName});
    CameraPath result;
    for (const auto& each : points) result.path_->controlPoints.push_back(each.second);
    return result;
}

CameraPath CameraPath::read(const std::filesystem::path& file) { return parse(asText(readFile(file)), file.string()); }

std::string CameraPath::toText() const {
    std::string text;
    for (const auto& [time, place, turn, scale] : path_->controlPoints) {
        for (const double number : {time, place.x, place.y, place.z, turn.x, turn.y, turn.z, turn.w}) {
            std::array<char, 32> digits{};
            text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr) += ' ';
        }
        text.back() = '\n';
    }
    return text;
}

void CameraPath::add(double time, const View& view) {
    if (path_.use_count() > 1) path_ = make<AnimationPath>(*path_);  // Copies share their points until one changes.
    auto& points = path_->controlPoints;
    if (!points.empty() && time <= points.back().time) return;
    const AnimationPath::ControlPoint point{time, view.eye, attitudeOfCamera(view)};
    const auto isSamePose = [&](const AnimationPath::ControlPoint& other) {
        return other.position == point.position && other.rotation == point.rotation;
    };
    if (points.size() >= 2 && std::all_of(points.end() - 2, points.end(), isSamePose)) points.pop_back();
    points.push_back(point);
}

double CameraPath::duration() const {
    const auto& points = path_->controlPoints;
    return points.empty() ? 0 : points.back().time - points.front().time;
}

View CameraPath::viewAt(double time, double fieldOfView) const {
    if (path_->controlPoints.empty()) throw Error(ErrorCode::Misuse, "the camera path has no points");
    // A loop has begun again at its very end, but the last frame should show the last point.
    const bool isAtEnd = std::abs(time - duration()) < 1e-6;
    AnimationPathCallback mover;
    mover.animationPath = path_;
    mover.timeOffset = -path_->controlPoints.front().time;
    const Matrix pose = isAtEnd ? matrixAt(mover, path_->controlPoints.back()) : matrixAt(mover, time);
    return {transformPoint({}, pose), transformPoint({0, 0, -1}, pose), transformDirection({0, 1, 0}, pose),
            fieldOfView};
}

}  // namespace osgserial
