#pragma once

// For the tests of OBJ, STL and PLY.

#include <osgserial/scene/user_values.h>

#include "exchange/exchange_support.h"

namespace osgserial::test {

template <class T>
std::string bytesOfNumber(T number, bool isBigEndian = false) {
    std::string bytes(reinterpret_cast<const char*>(&number), sizeof number);
    if (isBigEndian) std::ranges::reverse(bytes);
    return bytes;
}

/// The value of an array at each corner of each triangle of a geometry.
template <class T>
std::vector<T> valuesByCorner(const Geometry& geometry, const Ref<Array>& array) {
    REQUIRE(as<ArrayOf<T>>(array) != nullptr);
    std::vector<T> values;
    for (const PrimitiveRun& run : runsOf(geometry)) {
        for (std::uint64_t i = 0; i < run.triangleCount(); ++i) {
            for (const std::int64_t vertex : run.triangle(i))
                values.push_back(as<ArrayOf<T>>(array)->elements.at(static_cast<std::size_t>(vertex)));
        }
    }
    return values;
}

inline const Geometry& firstMeshIn(const Ref<Object>& root) { return *nodesIn<Geometry>(root).at(0); }

inline std::vector<Vec3f> normalsByCorner(const Ref<Object>& root) {
    return valuesByCorner<Vec3f>(firstMeshIn(root), firstMeshIn(root).normalArray);
}

inline std::vector<Vec4f> colorsByCorner(const Ref<Object>& root) {
    return valuesByCorner<Vec4f>(firstMeshIn(root), firstMeshIn(root).colorArray);
}

inline double areaOf(const Points& corners) {
    double area = 0;
    for (std::size_t i = 0; i < corners.size(); i += 3)
        area += lengthOf(cross(corners[i + 1] - corners[i], corners[i + 2] - corners[i])) / 2;
    return area;
}

/// The warning that reading the file gives; empty if none.
inline std::string lossesOnReading(const std::string& file) {
    std::string lines;
    parse(file, {.onWarning = [&](const Warning& warning) { lines += warning.message; }});
    return lines;
}

inline std::string lossesOnWriting(const Document& document, const std::string& format) {
    std::string lines;
    save(document, format, {.onWarning = [&](const Warning& warning) { lines += warning.message; }});
    return lines;
}

inline std::string errorOnReading(const std::string& name, const std::string& file) {
    const TemporaryFolder folder;
    return errorOf([&] { readObject(folder.write(name, file)); }).what();
}

}  // namespace osgserial::test
