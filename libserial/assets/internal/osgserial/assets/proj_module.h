#pragma once

// What MapProjection asks of the module `proj`. Threads may share all of it.

#include <osgserial/assets/map_projection.h>

#pragma GCC visibility push(default)
namespace osgserial {

enum class Towards { Earth, Map };

/// One of PROJ's ways between easting, northing and height, and Earth-centred coordinates.
class CoordinateOperation {
public:
    virtual ~CoordinateOperation() = default;

    /// In place. A point that has no result becomes infinite.
    virtual void apply(Towards direction, std::span<Vec3d> points) const = 0;

    std::string datumShift;
    std::vector<std::string> warnings;
};

struct SystemDescription {
    SystemKind kind = SystemKind::Local;
    std::string name = "local";
    std::string heightReference = "the local zero";
    Vec3d metresPerUnit = {1, 1, 1};
    std::string horizontalPart = {};  ///< The system without its geoid, if it is a compound one.
};

class ReferenceSystem {
public:
    virtual ~ReferenceSystem() = default;

    virtual bool isSameAs(const ReferenceSystem& other) const = 0;
    /// The operation that PROJ takes for this point. Throws Error if that would give a wrong place.
    virtual std::unique_ptr<CoordinateOperation> operationFor(Towards direction, const Vec3d& point) const = 0;

    SystemDescription description;
};

class ProjModule {
public:
    virtual ~ProjModule() = default;

    /// Throws Error if PROJ does not understand the text.
    virtual std::shared_ptr<const ReferenceSystem> parse(const std::string& text) const = 0;
};

}  // namespace osgserial
#pragma GCC visibility pop
