#include <osgserial/scene/state_set.h>
#include <osgserial/scene/uniform.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/updaters.h>
#include <osgserial/spatial/vectors.h>

#include <bit>
#include <charconv>

namespace osgserial::animation {
namespace {

Matrix matrixOfElement(const StackedTransformElement& element, const ChannelValue& value) {
    const NumberCurve::Numbers& given = value.numbers;
    const auto vectorOr = [&](const Vec3f& own) {
        return value.width == 3 ? Vec3d{given[0], given[1], given[2]} : inDoubles(own);
    };
    if (const auto* move = dynamic_cast<const StackedTranslateElement*>(&element))
        return Matrix::translation(vectorOr(move->translation));
    if (const auto* scale = dynamic_cast<const StackedScaleElement*>(&element))
        return scalingMatrix(vectorOr(scale->scale));
    if (const auto* turn = dynamic_cast<const StackedQuaternionElement*>(&element))
        return rotationMatrix(value.width == 4 ? Quat{given[0], given[1], given[2], given[3]} : turn->quaternion);
    if (const auto* turn = dynamic_cast<const StackedRotateAxisElement*>(&element)) {
        const double half = (value.width == 1 ? given[0] : turn->angle) / 2;
        const Vec3d axis = normalized(inDoubles(turn->axis)) * std::sin(half);
        return rotationMatrix({axis.x, axis.y, axis.z, std::cos(half)});
    }
    const auto* whole = dynamic_cast<const StackedMatrixElement*>(&element);
    return whole == nullptr ? Matrix() : value.width == 16 ? std::bit_cast<Matrix>(given) : whole->matrix;
}

}  // namespace

std::vector<std::string_view> updaterNamesOf(const StateSet& state) {
    std::vector<std::string_view> names;
    const auto add = [&](const Callback* first) {
        for (const Callback* updater : callbacksIn(first)) names.emplace_back(updater->name);
    };
    for (const StateSet::AttributeEntry& entry : state.attributes) {
        if (entry.attribute) add(entry.attribute->updateCallback.get());
    }
    for (const StateSet::UniformEntry& entry : state.uniforms) {
        if (const auto* uniform = dynamic_cast<const Uniform*>(entry.uniform.get())) add(uniform->updateCallback.get());
    }
    return names;
}

Matrix matrixOfStack(const UpdateMatrixTransform& updater, const ChannelValues& values) {
    Matrix matrix;
    for (const auto& element : updater.stackedTransforms) {
        if (!element) continue;
        const auto value = values.find(element->name);
        matrix = matrixOfElement(*element, value == values.end() ? ChannelValue() : value->second) * matrix;
    }
    return matrix;
}

std::vector<std::string_view> morphUpdaterNamesOf(const Node& holder) {
    std::vector<std::string_view> names;
    for (const UpdateMorph* updater : callbacksIn<UpdateMorph>(holder.updateCallback.get())) {
        names.emplace_back(updater->name);  // Before OpenSceneGraph 3.6 that was the only name.
        names.insert(names.end(), updater->targetNames.begin(), updater->targetNames.end());
    }
    return names;
}

void setMorphWeights(const ChannelValues& values, std::span<double> weights) {
    for (const auto& [name, value] : values) {
        std::size_t target = weights.size();
        std::from_chars(name.data(), name.data() + name.size(), target);
        if (target < weights.size()) weights[target] = value.numbers[0];
    }
}

}  // namespace osgserial::animation
