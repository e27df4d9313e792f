#include <osgserial/core/compare.h>
#include <osgserial/core/object_walk.h>
#include <osgserial/osgserial.h>
#include <osgserial/scene/geometry.h>

#include <algorithm>
#include <charconv>

#include "formats.h"

namespace survey {
namespace {

using namespace osgserial;

Document sceneOf(std::vector<Vec3f> points) {
    const auto primitives = make<DrawArrays>();
    primitives->count = static_cast<std::int32_t>(points.size());
    const auto geometry = make<Geometry>();
    geometry->primitiveSets = {primitives};
    geometry->vertexArray = make<Vec3Array>(std::move(points));
    return documentOf(geometry);
}

std::vector<Vec3f> pointsOf(const Document& document, const Registry& registry) {
    std::vector<Vec3f> points;
    forEachObject(registry, document.root, [&](const Ref<Object>& object) {
        const auto geometry = as<Geometry>(object);
        if (const auto vertices = geometry ? as<Vec3Array>(geometry->vertexArray) : nullptr)
            points.insert(points.end(), vertices->elements.begin(), vertices->elements.end());
    });
    return points;
}

constexpr std::string_view spaces = " \t\r";

/// Takes the next word from the text.
bool takeNumber(std::string_view& text, float& number) {
    text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
    const std::string_view word = text.substr(0, text.find_first_of(spaces));
    text.remove_prefix(word.size());
    const char* end = word.data() + word.size();
    const std::from_chars_result parsed = std::from_chars(word.data(), end, number);
    return parsed.ec == std::errc{} && parsed.ptr == end;
}

Vec3f parsePoint(std::string_view line, std::uint64_t lineNumber) {
    std::string_view rest = line;
    Vec3f point;
    if (takeNumber(rest, point.x) && takeNumber(rest, point.y) && takeNumber(rest, point.z) &&
        rest.find_first_not_of(spaces) == std::string_view::npos)
        return point;
    throw Error(ErrorCode::Malformed, Diagnostic{.message = "expected three numbers, found " + inQuotes(line),
                                                 .position = {Position::Unit::Line, lineNumber}});
}

/// The shortest text that reads back as the same number.
std::string spell(float number) {
    char digits[32];
    return {digits, std::to_chars(digits, std::end(digits), number).ptr};
}

class PointList : public FileFormat {
public:
    std::string_view name() const override { return "points"; }
    std::string_view description() const override { return "A list of points"; }
    std::span<const std::string_view> extensions() const override { return {&extension, 1}; }
    bool isBinary() const override { return false; }
    bool recognises(ByteView file) const override { return asText(file).starts_with(firstLine); }

    Document read(ByteView file, const Registry& /*registry*/, const ReadOptions& /*options*/) const override {
        std::vector<Vec3f> points;
        for (std::string_view rest = asText(file).substr(firstLine.size()); !rest.empty();) {
            const std::string_view line = rest.substr(0, rest.find('\n'));
            points.push_back(parsePoint(line, points.size() + 2));
            rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        }
        return sceneOf(std::move(points));
    }

    void write(const Document& document, Destination& destination, const Registry& registry,
               const WriteOptions& options) const override {
        const std::vector<Vec3f> points = pointsOf(document, registry);
        // Whatever reading would not bring back is lost.
        if (!compareDocuments(registry, document, sceneOf(points), 1).empty()) {
            const Diagnostic loss{"a list of points has no place for the rest of the scene"};
            if (!options.allowLoss) throw Error(ErrorCode::WouldLoseData, loss);
            options.onWarning(loss);
        }
        std::string text(firstLine);
        for (const Vec3f& point : points) text += spell(point.x) + " " + spell(point.y) + " " + spell(point.z) + "\n";
        destination.sink.append(asBytes(text));
    }

private:
    static constexpr std::string_view extension = "points";
    static constexpr std::string_view firstLine = "#points\n";
};

}  // namespace

std::shared_ptr<const Format> pointList() { return std::make_shared<PointList>(); }

}  // namespace survey
