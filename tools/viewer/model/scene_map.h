#pragma once

#include <osgserial/assets/measuring.h>
#include <osgserial/spatial/view.h>

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "viewer/model/figures.h"

namespace osgserial::viewer {

struct ScaleBar {
    double pixels = 0;
    std::string label;  ///< `20 m`
};

/// What can be said of the scene's coordinates: their place on the Earth, or only on the map, or neither. It never
/// throws, but says less.
class SceneMap {
public:
    enum class Units { MetresOnGround, MetresOnMap, OfScene };
    struct Measured {
        Measurement values;
        Units units = Units::OfScene;
    };

    SceneMap() = default;
    /// `middle` is a point of the scene, at which the system is tried.
    SceneMap(std::optional<Georeference> georeference, const Vec3d& middle);

    const std::optional<Georeference>& georeference() const { return georeference_; }
    /// Why the scene cannot be put on the Earth, or why its place is in doubt.
    const std::vector<std::string>& warnings() const { return warnings_; }

    /// On the map, with latitude and longitude; or else in the scene.
    Figures coordinatesOf(const Vec3d& point) const;
    /// The system and what its heights count from, or the problem.
    Figures description() const;

    /// `up` is for a scene that is not on the Earth.
    Measured measure(std::span<const Vec3d> points, const Vec3d& up) const;
    /// The longest round length that fits, as it looks at the depth of `anchor` in a picture of that height.
    std::optional<ScaleBar> scaleBar(const View& view, int pictureHeight, const Vec3d& anchor, double mostPixels) const;
    /// Radians clockwise from straight ahead to true north, at the point that is looked at.
    std::optional<double> northIn(const View& view) const;
    /// Only for an Earth-centred system.
    std::optional<Vec3d> verticalAt(const Vec3d& point) const;

private:
    /// Empty if the scene, or the point that `work` asks about, is not on the Earth.
    auto onEarth(const auto& work) const -> std::optional<decltype(work())>;
    /// From metres east, north and up.
    std::optional<Vec3d> directionAt(const Vec3d& point, const Vec3d& eastNorthUp) const;

    std::optional<Georeference> georeference_;
    std::optional<MapProjection> projection_;
    bool isOnEarth_ = false;
    std::string problem_;
    std::vector<std::string> warnings_;
};

/// The length that a pixel covers as deep as that point; negative behind the eye.
double pixelLengthAt(const Vec3d& point, const View& view, int pictureHeight);

}  // namespace osgserial::viewer
