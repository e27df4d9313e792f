#include <exchange/comments.h>
#include <exchange/flattening.h>
#include <osgserial/core/format.h>
#include <osgserial/core/output_buffer.h>
#include <osgserial/core/registry.h>
#include <osgserial/core/text.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>

#include "stl.h"

namespace osgserial::stl {
namespace {

std::string headerFor(const exchange::Comments& comments, const Registry& registry, Losses& losses) {
    std::string header = comments.empty() ? std::string(ownHeader) : join(comments, "\n");
    // Readers would take these for the start of a text STL or of another format, and for colours.
    const auto claimsIt = [&](const auto& format) { return format->recognises(asBytes(header)); };
    if (lowerCase(withoutLeadingSpace(header)).starts_with("solid") ||
        std::ranges::any_of(registry.formats(), claimsIt))
        header.insert(0, "STL ");
    const std::size_t end = std::min({header.find("COLOR="), header.find("MATERIAL="), headerSize});
    losses.add("the end of a comment that the header cannot hold", header.size() > end);
    header.resize(end);
    header.resize(headerSize);
    return header;
}

/// One grey for all is how a file without colours is shown anyway.
bool hasColors(const exchange::Model& model, const exchange::Flattening& flat) {
    std::optional<Vec4f> first;
    const auto isColorful = [&](const Vec4f& each) {
        if (!first) first = each;
        return each != *first || each.x != each.y || each.y != each.z;
    };
    return std::ranges::any_of(flat.parts, [&](const exchange::Part& part) {
        const exchange::ModelMesh& mesh = model.meshes[part.mesh];
        if (mesh.triangles.empty()) return false;
        return mesh.colors.empty() ? isColorful(model.materials[part.material].color)
                                   : std::ranges::any_of(mesh.colors, isColorful);
    });
}

}  // namespace

void writeBinary(exchange::Model model, ByteSink& sink, const Registry& registry, const Limits& limits,
                 Losses& losses) {
    const std::string header = headerFor(exchange::takeComments(model), registry, losses);
    const exchange::Flattening flat(model, limits, losses);
    if (flat.triangles == 0) throw Error(ErrorCode::Unsupported, "the scene has no triangles for stl to hold");
    if (flat.triangles > UINT32_MAX) throw Error(ErrorCode::Unsupported, "the scene has too many triangles for stl");
    losses.add("lines", flat.lines);
    losses.add("points", flat.points);
    losses.add("textures", model.pictures.size());
    losses.add("materials' colours", hasColors(model, flat) ? model.materials.size() : 0);
    exchange::addLossesOfFurtherAttributes(model, losses);

    OutputBuffer out(sink);
    const auto append = [&](const auto& value) { out.append({reinterpret_cast<const char*>(&value), sizeof value}); };
    out.append(header);
    append(static_cast<std::uint32_t>(flat.triangles));
    bool rounds = false;
    std::vector<Vec3f> positions;
    flat.forEach([&](const exchange::PlacedMesh& placed) {
        if (placed.triangleCount() == 0) return;
        positions.resize(placed.mesh.positions.size());
        for (std::size_t i = 0; i < positions.size(); ++i) {
            const Vec3d exact = placed.position(i);
            positions[i] = inFloats(exact);
            rounds |= lengthOf(inDoubles(positions[i]) - exact) > 1e-3;
        }
        for (std::size_t i = 0; i < placed.triangleCount(); ++i) {
            const auto [a, b, c] = placed.triangle(i);
            const std::array corners{positions[a], positions[b], positions[c]};
            append(normalOf(corners.data()));
            append(corners);
            append(std::uint16_t{0});
        }
    });
    out.flush();
    losses.add("the last digits of large coordinates", rounds);
}

}  // namespace osgserial::stl
