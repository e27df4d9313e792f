#include <osgserial/math/boxes.h>
#include <osgserial/rendering/canvas.h>
#include <osgserial/rendering/picture_comparison.h>

#include <algorithm>
#include <array>
#include <vector>

namespace osgserial {
namespace {

constexpr std::size_t bytesPerRgba = 4;

struct CheckCamera {
    std::string_view name;
    Vec3d side;
    double distance;  ///< 1 is where the scenes just fill the picture.
    double time;      ///< They differ, so that a changed animation shows.
};

// None looks along an axis, where a wall or a floor would vanish.
constexpr CheckCamera checkCameras[] = {
    {"front", {0.4, -1, 0.5}, 1, 0},     {"right", {1, 0.4, 0.3}, 1, 0.7},  {"back", {-0.4, 1, 0.5}, 1, 1.9},
    {"left", {-1, -0.4, 0.3}, 1, 3.1},   {"above", {0.1, -0.2, 1}, 1, 4.3}, {"below", {-0.2, 0.3, -1}, 1, 6.7},
    {"close", {-0.7, -1, 0.6}, 0.35, 0},
};

std::vector<PicturePair> placeCameras(const BoundingBoxd& box) {
    CameraOptions().viewOf(box, 1);  // Throws the cause if no camera can frame the box.
    std::vector<PicturePair> pairs;
    for (const CheckCamera& camera : checkCameras) {
        View view = framed({camera.side, {}}, box, 1);
        view.eye = view.center + (view.eye - view.center) * camera.distance;
        pairs.push_back({camera.name, view, camera.time});
    }
    return pairs;
}

bool hasOneColor(const Image& picture) {
    return std::equal(picture.data.begin() + bytesPerRgba, picture.data.end(), picture.data.begin());
}

/// The pixel and those around it.
std::vector<std::size_t> neighbourhoodOf(std::size_t pixel, const Image& picture) {
    const auto width = static_cast<std::size_t>(picture.width), height = static_cast<std::size_t>(picture.height);
    const std::size_t column = pixel % width, row = pixel / width;
    std::vector<std::size_t> pixels;
    for (std::size_t y = row - (row > 0 ? 1 : 0); y < std::min(row + 2, height); ++y) {
        for (std::size_t x = column - (column > 0 ? 1 : 0); x < std::min(column + 2, width); ++x)
            pixels.push_back(y * width + x);
    }
    return pixels;
}

/// Whether the pixel's colour lies within the range of its neighbourhood in the other picture.
bool fitsNeighbourhood(std::size_t pixel, const Image& picture, const Image& other, double slack) {
    const std::vector<std::size_t> around = neighbourhoodOf(pixel, picture);
    for (std::size_t channel = 0; channel < bytesPerRgba; ++channel) {
        const auto valueAt = [&](std::size_t each) { return other.data[each * bytesPerRgba + channel]; };
        const auto [least, greatest] = std::ranges::minmax(around, {}, valueAt);
        const int value = picture.data[pixel * bytesPerRgba + channel];
        if (value < valueAt(least) - slack || value > valueAt(greatest) + slack) return false;
    }
    return true;
}

/// A slight shift blends a pixel with its neighbours, or takes the middle of a lone pixel across an edge.
void forgiveRounding(PicturePair& pair, double tolerance) {
    const double slack = std::max(tolerance * 255, 2.0);
    std::vector<bool> stands = pair.differs;
    for (std::size_t pixel = 0; pixel < stands.size(); ++pixel) {
        stands[pixel] = stands[pixel] && !(fitsNeighbourhood(pixel, *pair.left, *pair.right, slack) &&
                                           fitsNeighbourhood(pixel, *pair.right, *pair.left, slack));
    }
    const auto isStanding = [&](std::size_t pixel) { return bool(stands[pixel]); };
    for (std::size_t pixel = 0; pixel < stands.size(); ++pixel)
        pair.differs[pixel] =
            stands[pixel] && std::ranges::count_if(neighbourhoodOf(pixel, *pair.left), isStanding) > 3;
}

void comparePair(PicturePair& pair, const PictureCompareOptions& options) {
    const Bytes& left = pair.left->data;
    const Bytes& right = pair.right->data;
    pair.differs.resize(left.size() / bytesPerRgba);
    for (std::size_t i = 0; i < left.size(); ++i) {
        if (std::abs(left[i] - right[i]) > options.tolerance * 255) pair.differs[i / bytesPerRgba] = true;
    }
    if (options.allowsRounding) forgiveRounding(pair, options.tolerance);
    pair.differingPixels = static_cast<std::uint64_t>(std::count(pair.differs.begin(), pair.differs.end(), true));
    pair.isLeftBlank = hasOneColor(*pair.left);
    pair.isRightBlank = hasOneColor(*pair.right);
}

std::array<std::uint8_t, bytesPerRgba> markOf(const PicturePair& pair, std::size_t pixel) {
    if (pair.differs[pixel]) return {255, 0, 0, 255};
    const std::uint8_t* color = &pair.left->data[pixel * bytesPerRgba];
    const auto pale = static_cast<std::uint8_t>(170 + (color[0] + color[1] + color[2]) / 9);
    return {pale, pale, pale, 255};
}

}  // namespace

PictureComparison comparePictures(const SceneSource& left, const SceneSource& right,
                                  const PictureCompareOptions& options) {
    Canvas canvas;
    canvas.show(left);
    const BoundingBoxd leftBounds = canvas.bounds();
    canvas.show(right);
    PictureComparison comparison{placeCameras(boxAround(leftBounds, canvas.bounds()))};

    const auto draw = [&](const PicturePair& pair) {
        return canvas.draw(pair.view, {.time = pair.time, .lighting = options.lighting, .smallestFeature = 0}, 1).image;
    };
    for (PicturePair& pair : comparison.pairs) pair.right = draw(pair);
    canvas.show(left);
    for (PicturePair& pair : comparison.pairs) {
        pair.left = draw(pair);
        comparePair(pair, options);
        comparison.pixels += pair.differs.size();
        comparison.differingPixels += pair.differingPixels;
        comparison.isBlank &= pair.differingPixels == 0 && pair.isLeftBlank && pair.isRightBlank;
    }
    return comparison;
}

Ref<Image> PictureComparison::sideBySide() const {
    auto sheet = make<Image>(*pairs.front().left);
    const auto width = static_cast<std::size_t>(sheet->width);
    sheet->width *= 3;
    sheet->height *= static_cast<std::int32_t>(pairs.size());
    sheet->data.clear();
    const auto append = [&](ByteView bytes) { sheet->data.insert(sheet->data.end(), bytes.begin(), bytes.end()); };
    // The bottom row comes first.
    std::for_each(pairs.rbegin(), pairs.rend(), [&](const PicturePair& pair) {
        for (std::size_t first = 0; first < pair.differs.size(); first += width) {
            for (const Image* picture : {pair.left.get(), pair.right.get()})
                append(ByteView(picture->data).subspan(first * bytesPerRgba, width * bytesPerRgba));
            for (std::size_t pixel = first; pixel < first + width; ++pixel) append(markOf(pair, pixel));
        }
    });
    return sheet;
}

}  // namespace osgserial
