#include "collada/channels.h"

#include <osgserial/core/number_text.h>
#include <osgserial/core/text.h>

#include <algorithm>

namespace osgserial::assimp::collada {
namespace {

/// The position of the first number that `.Y`, `(2)` or `(3)(0)` selects. Programs put a matrix's column first.
std::optional<std::size_t> positionOf(std::string_view selector) {
    constexpr std::array<std::string_view, 4> members{".X", ".Y", ".Z", ".ANGLE"};
    if (const auto* member = std::ranges::find(members, selector); member != members.end())
        return static_cast<std::size_t>(member - members.begin());
    std::size_t position = 0;
    std::size_t stride = 1;
    for (const std::string_view digits : split(selector, "()")) {
        const auto number = parseInteger(digits, 2);
        if (!number) return std::nullopt;
        position += *number * std::exchange(stride, 4);
    }
    return position;
}

/// `node/sid`, or the identifier of a source.
Element targetOf(const Document& document, std::string_view path) {
    const std::size_t slash = path.find('/');
    if (slash == std::string_view::npos) return document.find("source", path);
    const std::string sid(path.substr(path.rfind('/') + 1));
    return document.find("node", path.substr(0, slash)).find_child_by_attribute("sid", sid.c_str());
}

struct Sampler {
    std::vector<double> times;
    std::vector<double> values;
    std::vector<double> inTangents;
    std::vector<double> outTangents;
    std::vector<std::string_view> interpolations;

    std::size_t width() const { return times.empty() ? 0 : values.size() / times.size(); }
    std::string_view interpolationAt(std::size_t key) const {
        return key < interpolations.size() ? interpolations[key] : "";
    }

    /// The offset from `key` of its control point on the side of `neighbour`. A tangent is a time and a value, or in
    /// old files only a value.
    Vec2d control(const std::vector<double>& tangents, std::size_t key, std::size_t neighbour,
                  std::size_t component) const {
        const std::size_t place = key * width() + component;
        const double third = (times[neighbour] - times[key]) / 3;
        const bool hasTimes = tangents.size() == 2 * values.size();
        const double value = tangents[hasTimes ? 2 * place + 1 : place];
        if (interpolationAt(std::min(key, neighbour)) == "HERMITE") return {third, value / (neighbour > key ? 3 : -3)};
        return {hasTimes ? tangents[2 * place] - times[key] : third, value - values[place]};
    }

    Curve curveOf(std::size_t component) const {
        const bool hasTangents = inTangents.size() >= values.size() && outTangents.size() >= values.size();
        Curve curve;
        for (std::size_t i = 0; i < times.size(); ++i) {
            Curve::Key key{times[i], values[i * width() + component]};
            if (interpolationAt(i) == "STEP") key.interpolation = Curve::Interpolation::Step;
            if (hasTangents && (interpolationAt(i) == "BEZIER" || interpolationAt(i) == "HERMITE"))
                key.interpolation = Curve::Interpolation::Bezier;
            if (hasTangents && i > 0) key.in = control(inTangents, i, i - 1, component);
            if (hasTangents && i + 1 < times.size()) key.out = control(outTangents, i, i + 1, component);
            curve.add(key);
        }
        return curve;
    }
};

}  // namespace

void Channels::add(const Document& document, Element animation, Losses& losses) {
    animation.find_node([&](Element each) {
        if (tagOf(each) == "channel") addChannel(document, each, losses);
        return false;
    });
}

void Channels::addChannel(const Document& document, Element channel, Losses& losses) {
    const Element given = document.find("sampler", attributeOf(channel, "source"));
    const auto numbers = [&](const char* semantic) { return numbersIn(arrayOf(document.inputOf(given, semantic))); };
    const Sampler sampler{numbers("INPUT"), numbers("OUTPUT"), numbers("IN_TANGENT"), numbers("OUT_TANGENT"),
                          namesIn(document.inputOf(given, "INTERPOLATION"))};
    losses.add("splines of animations, which become straight lines",
               sampler.interpolationAt(0) == "CARDINAL" || sampler.interpolationAt(0) == "BSPLINE");

    // Some programs have dots in their identifiers.
    const std::string_view path = attributeOf(channel, "target");
    const std::size_t end = targetOf(document, path) ? path.size()
                                                     : std::min({path.size(), path.find('(', path.rfind('/') + 1),
                                                                 path.ends_with(')') ? path.size() : path.rfind('.')});
    const Element target = targetOf(document, path.substr(0, end));
    const std::optional<std::size_t> first = positionOf(path.substr(end));
    const bool isKept = target && first && (tagOf(target) != "source" || tagOf(target.parent()) == "morph");
    bool varies = false;
    for (std::size_t i = 0; i < sampler.width(); ++i) {
        Curve curve = sampler.curveOf(i);
        varies |= curve.varies();
        if (isKept) curves_[target][*first + i] = std::move(curve);
    }
    losses.add("animations of other properties", !isKept && varies, path);
}

void Channels::collect(Element element, Curves& curves) const {
    if (const auto found = curves_.find(element); found != curves_.end()) {
        for (const auto& [position, curve] : found->second) curves.push_back(&curve);
    }
}

void Channels::apply(Element element, double time, std::span<double> numbers) const {
    if (const auto found = curves_.find(element); found != curves_.end()) {
        for (const auto& [position, curve] : found->second) {
            if (position < numbers.size()) numbers[position] = curve.at(time);
        }
    }
}

}  // namespace osgserial::assimp::collada
