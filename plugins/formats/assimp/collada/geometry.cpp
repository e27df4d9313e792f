#include "collada/geometry.h"

#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <numeric>

#include "collada/holes.h"

namespace osgserial::assimp::collada {
namespace {

/// An accessor passes over a parameter that has no name. Numbers that a value lacks are those of (0, 0, 0, 1).
std::vector<Vec4d> vectorsIn(const Document& document, Element source, unsigned usualStride) {
    const Element accessor = source.child("technique_common").child("accessor");
    const Element own = arrayOf(source);
    const std::vector<double> numbers =
        numbersIn(own ? own : document.find("float_array", attributeOf(accessor, "source")));
    const std::size_t stride = std::max(accessor.attribute("stride").as_uint(usualStride), 1U);
    std::vector<std::size_t> columns;
    std::size_t column = 0;
    for (const Element parameter : accessor.children("param")) {
        if (!attributeOf(parameter, "name").empty() && column < stride) columns.push_back(column);
        ++column;
    }
    // One parameter can stand for a whole vector.
    if (columns.size() < 2) {
        columns = {0, 1, 2, 3};
        columns.resize(std::min<std::size_t>(stride, 4));
    }
    std::vector<Vec4d> vectors;
    for (std::size_t first = offsetOf(accessor); first + columns.back() < numbers.size(); first += stride) {
        const auto at = [&](std::size_t i) {
            return i < columns.size() ? numbers[first + columns[i]] : i == 3 ? 1 : 0;
        };
        vectors.push_back({at(0), at(1), at(2), at(3)});
    }
    return vectors;
}

class GeometryReader {
public:
    GeometryReader(const Document& document, Element geometry, ModelAssembler& assembler, Losses& losses)
        : document_(document),
          element_(geometry),
          vertices_(geometry.child("mesh").child("vertices")),
          assembler_(assembler),
          losses_(losses) {}

    Geometry read() {
        places_ = exchange::mapped(vectorsIn(document_, document_.inputOf(vertices_, "POSITION"), 3),
                                   [](const Vec4d& each) { return vectorCast<Vec3d>(each); });
        constexpr std::array tags{"triangles", "polylist", "polygons", "tristrips", "trifans", "lines", "linestrips"};
        std::vector<Primitive> primitives;
        for (const Element child : element_.child("mesh").children()) {
            if (std::ranges::count(tags, tagOf(child)) == 0) continue;
            Primitive primitive = readPrimitive(child);
            if (!primitive.corners.faces.empty()) primitives.push_back(std::move(primitive));
        }
        if (primitives.empty()) primitives.push_back(pointCloud());
        return {std::move(places_), std::move(primitives)};
    }

private:
    [[noreturn]] void fail(const std::string& what) const {
        throw Error(ErrorCode::Malformed, "the mesh " + inQuotes(nameOf(element_)) + " has " + what);
    }

    Primitive pointCloud() {
        stride_ = 1;
        indices_.resize(places_.size());
        std::iota(indices_.begin(), indices_.end(), 0);
        Primitive primitive;
        for (std::size_t i = 0; i < places_.size(); ++i) {
            primitive.corners.points.push_back(static_cast<std::uint32_t>(i));
            primitive.corners.addFace(i, 1);
        }
        for (const Element input : vertices_.children("input")) addAttribute(input, 0, primitive);
        return primitive;
    }

    Primitive readPrimitive(Element element) {
        Primitive primitive{attributeOf(element, "material")};
        Corners& corners = primitive.corners;
        stride_ = strideOf(element);
        vertexOffset_ = offsetOf(element.find_child_by_attribute("input", "semantic", "VERTEX"));
        indices_.clear();
        const std::string_view tag = tagOf(element);
        for (const Element child : element.children()) {
            if (tagOf(child) == "ph") addHoledPolygon(child, corners);
            if (tagOf(child) != "p") continue;
            const exchange::Indices run = addCorners(child, corners);
            if (tag == "polygons") corners.addFace(run);
            for (std::size_t i = 1; i < run.size() && tag == "linestrips"; ++i) corners.addFace(run[i - 1], 2);
            for (std::size_t i = 2; i < run.size() && tag == "trifans"; ++i)
                corners.addFace(std::array{run[0], run[i - 1], run[i]});
            for (std::size_t i = 2; i < run.size() && tag == "tristrips"; ++i)
                corners.addFace(std::array{run[i - 2 + i % 2], run[i - 1 - i % 2], run[i]});
        }
        if (tag == "polylist" || tag == "triangles" || tag == "lines") cutIntoFaces(element, corners);

        for (const Element input : vertices_.children("input")) addAttribute(input, vertexOffset_, primitive);
        for (const Element input : element.children("input")) addAttribute(input, offsetOf(input), primitive);
        return primitive;
    }

    /// Returns their numbers.
    exchange::Indices addCorners(Element list, Corners& corners) {
        const std::vector<double> numbers = numbersIn(list);
        if (numbers.size() % stride_ != 0) fail("a list of indices that ends within a corner");
        exchange::Indices added;
        for (std::size_t i = vertexOffset_; i < numbers.size(); i += stride_) {
            added.push_back(static_cast<std::uint32_t>(corners.points.size()));
            corners.points.push_back(pointNumberOf(numbers[i], places_.size()));
        }
        indices_.insert(indices_.end(), numbers.begin(), numbers.end());
        return added;
    }

    /// It does not go by `count`, which programs get wrong.
    void cutIntoFaces(Element element, Corners& corners) const {
        const std::vector<double> sizes = numbersIn(element.child("vcount"));
        const std::size_t count = corners.points.size();
        for (std::size_t first = 0, face = 0; first < count; first += corners.faceSizes.back(), ++face) {
            const double size = sizes.empty()         ? (tagOf(element) == "lines" ? 2 : 3)
                                : face < sizes.size() ? sizes[face]
                                                      : -1;
            if (!isIndex(size, count - first + 1)) fail("a list of indices that does not fit its faces");
            corners.addFace(first, static_cast<std::size_t>(size));
        }
    }

    void addHoledPolygon(Element polygon, Corners& corners) {
        const exchange::Indices outline = addCorners(polygon.child("p"), corners);
        std::vector<exchange::Indices> holes;
        for (const Element hole : polygon.children("h")) holes.push_back(addCorners(hole, corners));
        corners.addFace(joinHoles(
            outline, holes, [&](std::uint32_t corner) { return places_[corners.points[corner]]; }, losses_));
    }

    void addAttribute(Element input, std::size_t offset, Primitive& primitive) {
        const std::string_view semantic = attributeOf(input, "semantic");
        if (semantic == "POSITION" || semantic == "VERTEX" || indices_.empty()) return;
        const bool isTexCoord = semantic == "TEXCOORD" || semantic == "UV";
        const auto [known, isNew] = sources_.try_emplace(document_.sourceOf(input));
        if (isNew)
            known->second = exchange::mapped(vectorsIn(document_, known->first, isTexCoord ? 2 : 3), attributeValueOf);
        const std::vector<Vec4f>& source = known->second;
        if (source.empty()) return;

        Corners& corners = primitive.corners;
        assembler_.requireRoomForMesh(corners.points.size(), 1);
        // Programs write -1 for a corner that has no value.
        const Vec4f none = semantic == "COLOR" ? Vec4f{1, 1, 1, 1} : Vec4f();
        Corners::Attribute values;
        values.reserve(corners.points.size());
        for (std::size_t i = offset; i < indices_.size(); i += stride_) {
            if (!(indices_[i] < static_cast<double>(source.size())))
                fail("an index beyond its source for " + inQuotes(semantic));
            values.push_back(indices_[i] < 0 ? none : source[static_cast<std::size_t>(indices_[i])]);
        }
        Corners::Attribute* single = semantic == "NORMAL"             ? &corners.normals
                                     : semantic.ends_with("TANGENT")  ? &corners.tangents
                                     : semantic.ends_with("BINORMAL") ? &corners.bitangents
                                                                      : nullptr;
        if (isTexCoord) {
            primitive.sets.push_back(input.attribute("set").as_uint());
            corners.texCoordSets.push_back(std::move(values));
        } else if (semantic == "COLOR") {
            corners.colorSets.push_back(std::move(values));
        } else if (single != nullptr && single->empty()) {
            *single = std::move(values);
        } else {
            losses_.add("vertex attributes", single == nullptr || *single != values, semantic);
        }
    }

    const Document& document_;
    Element element_;
    Element vertices_;
    ModelAssembler& assembler_;
    Losses& losses_;
    std::vector<Vec3d> places_;
    std::map<Element, std::vector<Vec4f>> sources_;

    // Of the primitive in hand.
    std::vector<double> indices_;
    std::size_t stride_ = 1;
    std::size_t vertexOffset_ = 0;
};

}  // namespace

Geometry readGeometry(const Document& document, Element geometry, ModelAssembler& assembler, Losses& losses) {
    return GeometryReader(document, geometry, assembler, losses).read();
}

std::size_t strideOf(Element element) {
    std::size_t stride = 1;
    for (const Element input : element.children("input")) stride = std::max(stride, offsetOf(input) + 1);
    return stride;
}

}  // namespace osgserial::assimp::collada
