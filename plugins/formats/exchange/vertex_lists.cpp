#include <exchange/vertex_lists.h>
#include <exchange/words.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <charconv>

namespace osgserial::exchange {
namespace {

/// Whether a float holds all the digits that the number was written with, or it is too small for that to matter.
bool isSpelledAsFloat(double number) {
    if (std::abs(number) < 256 || static_cast<float>(number) == number) return true;
    char digits[32];
    return numberIn({digits, std::to_chars(digits, std::end(digits), static_cast<float>(number)).ptr}) == number;
}

float fullScaleFor(float largest, bool isWhole) { return !isWhole && largest <= 2 ? 1 : largest <= 256 ? 255 : 65535; }

}  // namespace

Vec3d setFilePositions(ModelMesh& mesh, std::span<const Vec3d> positions, bool mayBeFloats, Losses& losses,
                       double millimetre) {
    const auto fitsFloats = [](const Vec3d& each) {
        return isSpelledAsFloat(each.x) && isSpelledAsFloat(each.y) && isSpelledAsFloat(each.z);
    };
    if (mayBeFloats && std::ranges::all_of(positions, fitsFloats)) {
        mesh.positions = mapped(positions, inFloats);
        return {};
    }
    Vec3d origin = setPositions(mesh, positions);
    const auto rounds = [&](const Vec3d& each) {
        return lengthOf(inDoubles(inFloats(each - origin)) + origin - each) > millimetre;
    };
    if (std::ranges::none_of(positions, rounds)) return origin;

    // A few points far from the others, such as a scanner's misses at zero, must not cost those their digits.
    for (const auto axis : {&Vec3d::x, &Vec3d::y, &Vec3d::z}) {
        std::vector<double> values = mapped(positions, [&](const Vec3d& each) { return each.*axis; });
        const auto median = values.begin() + std::ssize(values) / 2;
        std::ranges::nth_element(values, median);
        origin.*axis = static_cast<float>(std::round(*median));
    }
    mesh.positions = mapped(positions, [&](const Vec3d& each) { return inFloats(each - origin); });
    mesh.removedOrigin = {};
    losses.add("the last digits of large coordinates", std::ranges::any_of(positions, rounds));
    return origin;
}

void normalizeColors(std::span<Vec4f> colors, bool areWhole, bool isAlphaWhole) {
    float largest = 0;
    float largestAlpha = 0;
    for (const Vec4f& each : colors) {
        largest = std::max({largest, each.x, each.y, each.z});
        largestAlpha = std::max(largestAlpha, each.w);
    }
    const auto share = [](float value, float full) { return value > 0 ? std::min(value / full, 1.0F) : 0; };
    const float full = fullScaleFor(largest, areWhole);
    const float fullAlpha = fullScaleFor(largestAlpha, isAlphaWhole);
    for (Vec4f& each : colors) {
        each = {share(each.x, full), share(each.y, full), share(each.z, full),
                largestAlpha > 0 ? share(each.w, fullAlpha) : 1};
    }
}

ModelMaterial plainMaterialFor(const ModelMesh& mesh) {
    ModelMaterial material;
    if (mesh.colors.empty()) material.color = plainGrey;
    material.isBlended = std::ranges::any_of(mesh.colors, [](const Vec4f& each) { return each.w < 1; });
    return material;
}

}  // namespace osgserial::exchange
