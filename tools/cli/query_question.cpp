#include "query_question.h"

#include <osgserial/math/boxes.h>

#include "common/number_list.h"
#include "common/scene_input.h"
#include "common/terminal.h"

namespace osgserial::cli {
namespace {

using AskedFigure = decltype(Question::figure);

struct QuestionForm {
    const char* name;
    const char* numbers;
    const char* help;
    const char* wanted;
    /// Empty if the numbers are not what is wanted.
    std::optional<AskedFigure> (*figureOf)(const NumberList&);
};

std::optional<AskedFigure> askedRay(const NumberList& list) {
    if (list.numbers.size() != 6 || list.vectorAt(3) == Vec3d()) return std::nullopt;
    return Ray{list.vectorAt(0), list.vectorAt(3)};
}

std::optional<AskedFigure> askedSphere(const NumberList& list) {
    if (list.numbers.size() != 4 || list.numbers[3] < 0) return std::nullopt;
    return BoundingSphered{list.vectorAt(0), list.numbers[3]};
}

std::optional<AskedFigure> askedBox(const NumberList& list) {
    if (list.numbers.size() != 6) return std::nullopt;
    return BoundingBoxd{componentMin(list.vectorAt(0), list.vectorAt(3)),
                        componentMax(list.vectorAt(0), list.vectorAt(3))};
}

std::optional<AskedFigure> askedPlanes(const NumberList& list) {
    if (list.numbers.size() % 4 != 0) return std::nullopt;
    ConvexVolume volume;
    for (std::size_t first = 0; first < list.numbers.size(); first += 4) {
        const Vec3d normal = list.vectorAt(first);
        if (normal == Vec3d()) return std::nullopt;
        volume.planes.push_back({normal.x, normal.y, normal.z, list.numbers[first + 3]});
    }
    return volume;
}

std::optional<AskedFigure> askedGround(const NumberList& list) {
    if (list.numbers.size() != 2) return std::nullopt;
    return Question::Ground{list.numbers[0], list.numbers[1]};
}

constexpr std::array<QuestionForm, 6> questionForms{{
    {"ray", "OX,OY,OZ,DX,DY,DZ", "What a ray from O in the direction D hits, nearest first",
     "six finite numbers: an origin, and a direction that is not zero", askedRay},
    {"sphere", "X,Y,Z,R", "The objects whose bounding boxes touch a sphere",
     "four finite numbers: a centre, and a radius that is not negative", askedSphere},
    {"box", "X,Y,Z,X,Y,Z", "The same for the box between two corners", "six finite numbers: two opposite corners",
     askedBox},
    {"planes", "A,B,C,D,...", "The same for the volume where Ax+By+Cz+D >= 0 for each plane",
     "four finite numbers for each plane, whose first three are not all zero", askedPlanes},
    {"pairs", "", "All pairs of objects whose bounding boxes touch", "no numbers", nullptr},
    {"ground", "X,Y", "The height of the ground at a point", "two finite numbers, x and y", askedGround},
}};

Question questionOf(const QuestionForm& form, const std::string& value) {
    if (form.figureOf == nullptr && value.empty()) return {Question::Pairs(), form.name};
    const NumberList list(value);
    const bool isList = list.shape.ends_with('n') && list.shape.find_first_not_of("n,; \t") == std::string::npos;
    std::optional<AskedFigure> figure = isList && form.figureOf != nullptr ? form.figureOf(list) : std::nullopt;
    if (!figure) refuseValue("--" + std::string(form.name), value, form.wanted);
    return {std::move(*figure), form.name + (" " + value)};
}

/// Empty for a line that asks nothing.
std::optional<Question> questionOnLine(std::string_view line) {
    line = withoutLeadingSpace(line.substr(0, line.find('#')));
    line = line.substr(0, line.find_last_not_of(" \t\r") + 1);
    if (line.empty()) return std::nullopt;
    if (line.starts_with("--")) line.remove_prefix(2);
    const std::string_view name = line.substr(0, line.find_first_of(" \t="));
    const std::string_view value = withoutLeadingSpace(line.substr(std::min(name.size() + 1, line.size())));
    std::vector<std::string> names;
    for (const QuestionForm& form : questionForms) {
        if (form.name == name) return questionOf(form, std::string(value));
        names.emplace_back(form.name);
    }
    refuse("unknown query " + inQuotes(name) + "; " + suggestChoice(name, names));
}

constexpr std::array<std::pair<std::string_view, ObjectKind>, 4> namedKinds{{{"geometry", ObjectKind::Geometry},
                                                                             {"world", ObjectKind::World},
                                                                             {"light", ObjectKind::Light},
                                                                             {"text", ObjectKind::Text}}};

std::vector<std::string> namesOfKinds() {
    std::vector<std::string> names(namedKinds.size());
    std::ranges::transform(namedKinds, names.begin(), [](const auto& each) { return std::string(each.first); });
    return names;
}

ObjectKind kindsNamedIn(const std::string& list) {
    ObjectKind kinds = ObjectKind::None;
    for (const std::string_view name : split(list, ",")) {
        const auto found = std::ranges::find_if(namedKinds, [&](const auto& each) { return each.first == name; });
        if (found == namedKinds.end())
            refuse("--type cannot be " + inQuotes(name) + "; " + suggestChoice(name, namesOfKinds()));
        kinds = kinds | found->second;
    }
    if (kinds == ObjectKind::None) refuseValue("--type", list, "some of " + join(namesOfKinds(), ", "));
    return kinds;
}

std::uint32_t nodeMaskIn(const std::string& text) {
    const bool isHex = lowerCase(text).starts_with("0x");
    const char* const end = text.data() + text.size();
    std::uint32_t mask = 0;
    const auto parsed = std::from_chars(text.data() + (isHex ? 2 : 0), end, mask, isHex ? 16 : 10);
    if (parsed.ec != std::errc{} || parsed.ptr != end) refuseValue("--mask", text, "32 bits, such as 6 or 0xff00");
    return mask;
}

}  // namespace

std::vector<Option> questionOptions(std::vector<Question>& questions) {
    std::vector<Option> options;
    for (const QuestionForm& form : questionForms) {
        const auto add = [&questions, &form](const std::string& value) {
            questions.push_back(questionOf(form, value));
        };
        options.push_back(option("--" + std::string(form.name), form.numbers, add, form.help));
        options.back().isRepeatable = true;
    }
    return options;
}

std::vector<Question> questionsOnStandardInput() {
    const Bytes bytes = readStandardInput();
    std::string_view rest = asText(bytes);
    if (rest.starts_with("\xEF\xBB\xBF")) rest.remove_prefix(3);
    std::vector<Question> questions;
    for (std::uint64_t number = 1; !rest.empty(); ++number) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        try {
            if (std::optional<Question> question = questionOnLine(line)) questions.push_back(std::move(*question));
        } catch (const Error& error) {
            throw Error(error.code(), Diagnostic{error.diagnostic().message,
                                                 inputName(std::string(pipeName)),
                                                 {Position::Unit::Line, number}});
        }
    }
    return questions;
}

std::vector<Option> filterOptions(QueryFilter& filter) {
    const auto setMask = [&filter](const std::string& given) { filter.nodeMask = nodeMaskIn(given); };
    const auto setKinds = [&filter](const std::string& given) {
        filter.kinds = (filter.kinds == ObjectKind::Any ? ObjectKind::None : filter.kinds) | kindsNamedIn(given);
    };
    Option type = option("--type", "KINDS", setKinds, "Only these, with commas: " + join(namesOfKinds(), ", "));
    type.choices = namesOfKinds();
    type.isRepeatable = true;
    return {option("--mask", "BITS", setMask, "Only below nodes whose masks share a bit with this"), type,
            flag("--exact", filter.isExact, "Test regions and pairs against triangles, not bounding boxes")};
}

std::string_view nameOfKind(ObjectKind kind) {
    const auto found = std::ranges::find_if(namedKinds, [&](const auto& each) { return each.second == kind; });
    return found != namedKinds.end() ? found->first : "other";
}

}  // namespace osgserial::cli
