#include <osgserial/meaning/primitives.h>
#include <osgserial/scene/raster_state.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_set>

#include "checks.h"

namespace osgserial {
namespace {

using Attribute = Geometry::Attribute;
using Binding = Array::Binding;

std::string fieldOf(const VertexAttribute& attribute) {
    constexpr std::array names{"VertexArray",   "NormalArray",       "ColorArray",           "SecondaryColorArray",
                               "FogCoordArray", "TexCoordArrayList", "VertexAttribArrayList"};
    const std::string name = names.at(static_cast<std::size_t>(attribute.meaning));
    return attribute.meaning >= Attribute::TexCoord ? name + "[" + std::to_string(attribute.unit) + "]" : name;
}

/// The lowest and the highest of some vertex numbers.
struct Reach {
    std::int64_t lowest = 0;
    std::int64_t highest = -1;

    void include(std::int64_t vertex) {
        lowest = std::min(lowest, vertex);
        highest = std::max(highest, vertex);
    }
    std::optional<std::int64_t> outside(std::size_t size) const {
        if (lowest < 0) return lowest;
        return highest >= static_cast<std::int64_t>(size) ? std::optional(highest) : std::nullopt;
    }
};

class GeometryChecker {
public:
    explicit GeometryChecker(CheckContext& context) : context_(context) {
        for (const auto* restart : context.index.all<PrimitiveRestartIndex>())
            restartIndices_.insert(restart->restartIndex);
    }

    void check(const Geometry& geometry) {
        geometry_ = &geometry;
        const Needs needs = checkPrimitiveSets();
        for (const VertexAttribute& use : attributesOf(geometry)) {
            if (!viewOf(use.array)) continue;
            checkBinding(use);
            checkLength(use, needs);
            checkOldStyleIndices(use);
            checkNumbers(use);
        }
    }

private:
    /// How many elements an array must have, by its binding.
    struct Needs {
        std::uint64_t vertices = 0;
        std::uint64_t primitives = 0;
        bool isInstanced = false;
    };

    void report(std::string_view kind, std::string message) {
        context_.addProblem(kind, *geometry_, std::move(message));
    }

    void include(const PrimitiveRun& run, Reach& reach) const {
        if (run.indices) {
            for (std::uint64_t i = 0; i < run.count; ++i) {
                const std::int64_t vertex = run.vertex(i);
                if (!restartIndices_.contains(vertex - run.firstVertex)) reach.include(vertex);
            }
        } else if (run.count > 0) {
            reach.include(run.vertex(0));
            reach.include(run.vertex(run.count - 1));
        }
    }

    Needs checkPrimitiveSets() {
        const VertexPositions positions(*geometry_);
        // Without positions a shader may make them up, and an unknown array has any number of them.
        const bool knowsSize = viewOf(positions.array()).has_value();
        Needs needs;
        for (std::size_t i = 0; i < geometry_->primitiveSets.size(); ++i) {
            if (!geometry_->primitiveSets[i]) continue;
            const PrimitiveSet::Mode mode = geometry_->primitiveSets[i]->mode;
            if (mode < PrimitiveSet::Mode::Points || mode > PrimitiveSet::Mode::Patches)
                report("unknown-mode",
                       "PrimitiveSetList[" + std::to_string(i) + "] has an unknown Mode, so it is not drawn");
            Reach reach;
            for (const PrimitiveRun& run : runsOf(*geometry_->primitiveSets[i])) {
                include(run, reach);
                needs.primitives += run.primitiveCount();
                needs.isInstanced = needs.isInstanced || run.instances > 1;
            }
            needs.vertices = std::max(needs.vertices, static_cast<std::uint64_t>(reach.highest + 1));
            if (const auto vertex = reach.outside(positions.size()); vertex && knowsSize) {
                report("index-out-of-range", "PrimitiveSetList[" + std::to_string(i) + "] uses vertex " +
                                                 std::to_string(*vertex) + ", and there are " +
                                                 std::to_string(positions.size()));
            }
        }
        if (knowsSize) needs.vertices = std::min<std::uint64_t>(needs.vertices, positions.size());
        return needs;
    }

    void checkBinding(const VertexAttribute& use) {
        if (use.elements.size > 0 && !use.isUsed() && use.binding != Binding::Off)
            report("array-unbound", fieldOf(use) + " has no Binding, so it is not used");
    }

    void checkLength(const VertexAttribute& use, const Needs& needs) {
        const std::size_t size = use.size();
        const auto require = [&](std::uint64_t needed, const std::string& binding) {
            if (size >= needed) return;
            report("array-too-short", fieldOf(use) + " has " + std::to_string(size) + " elements, and bound " +
                                          binding + " it needs " + std::to_string(needed));
        };
        // With a divisor, such an attribute has an element for each instance.
        if (use.meaning == Attribute::VertexAttrib && needs.isInstanced) return;
        if (use.binding == Binding::PerVertex) require(needs.vertices, "per vertex");
        if (use.binding == Binding::PerPrimitive) require(needs.primitives, "per primitive");
        if (use.binding == Binding::PerPrimitiveSet) require(geometry_->primitiveSets.size(), "per primitive set");
        if (use.binding == Binding::Overall) require(std::min<std::uint64_t>(needs.vertices, 1), "overall");
    }

    void checkOldStyleIndices(const VertexAttribute& use) {
        if (!use.indices || use.binding == Binding::Off) return;
        for (std::size_t i = 0; i < use.indices->size; ++i) {
            const double index = use.indices->number(i);
            if (index >= 0 && index < static_cast<double>(use.elements.size)) continue;
            return report("index-out-of-range", "index " + std::to_string(i) + " of " + fieldOf(use) +
                                                    " is outside its " + std::to_string(use.elements.size) +
                                                    " elements");
        }
    }

    /// Shaders may give other attributes any meaning.
    void checkNumbers(const VertexAttribute& use) {
        const bool holdsCoordinates =
            use.meaning == Attribute::Vertex || use.meaning == Attribute::Normal || use.meaning == Attribute::TexCoord;
        if (!holdsCoordinates || !checkedArrays_.insert(use.array).second) return;
        if (const auto message = describeNonFinite(use.elements, fieldOf(use))) report("not-finite", *message);
    }

    CheckContext& context_;
    std::set<std::int64_t> restartIndices_;
    std::unordered_set<const Array*> checkedArrays_;
    const Geometry* geometry_ = nullptr;
};

}  // namespace

void checkGeometries(CheckContext& context) {
    GeometryChecker checker(context);
    for (const Geometry* geometry : context.index.all<Geometry>()) checker.check(*geometry);
}

std::optional<std::string> describeNonFinite(const ArrayView& array, const std::string& field) {
    std::size_t count = 0;
    std::size_t first = 0;
    for (std::size_t element = 0; element < array.size; ++element) {
        bool isFinite = true;
        for (std::size_t i = 0; i < array.width; ++i) isFinite = isFinite && std::isfinite(array.number(element, i));
        if (!isFinite && count++ == 0) first = element;
    }
    if (count == 0) return std::nullopt;
    return field + " is not finite at element " + std::to_string(first) +
           (count > 1 ? " and " + std::to_string(count - 1) + " more" : "");
}

}  // namespace osgserial
