#include <exchange/neighbours.h>
#include <exchange/vertex_lists.h>

#include <algorithm>
#include <map>

#include "attributes.h"
#include "ply.h"
#include "primitives.h"

namespace osgserial::ply {
namespace {

class PlyReader {
public:
    PlyReader(ByteView file, const ReadOptions& options, Losses& losses)
        : tables_(readHeader(asText(file), losses)), neighbours_(options), losses_(losses) {
        readBody(file, tables_, losses);
    }

    exchange::Model read() {
        const auto hasPrimitives = [](const Element& each) { return !each.corners.empty(); };
        const bool isCloud = std::ranges::none_of(tables_.elements, hasPrimitives);
        Element& table = tables_.elements[tables_.vertices];
        exchange::ModelMesh vertices;
        const Vec3d origin = takePositions(table, tables_.encoding == Tables::Encoding::Text, vertices, losses_);
        takeNormals(table, isCloud, vertices);
        takeColors(table, vertices);
        takeTexCoords(table, vertices);
        takeCustomAttributes(table, "", vertices);
        verticesHaveColors_ = !vertices.colors.empty();

        model_.addNode(0, {}, Matrix::translation(origin));
        exchange::addComments(model_, tables_.comments);
        exchange::addComments(model_, tables_.info, infoKeyword);
        std::vector<bool> isUsed(table.count);
        for (Element& element : tables_.elements) {
            if (!hasPrimitives(element)) continue;
            for (TexturedMesh& each : meshesOf(element, vertices, !tables_.textures.empty(), isUsed, losses_))
                addMesh(std::move(each));
            element = {};
        }
        if (isCloud || tables_.hasLoosePoints) {
            addPoints(std::move(vertices), isUsed);
        } else {
            losses_.add("vertices that no face uses",
                        static_cast<std::size_t>(std::count(isUsed.begin(), isUsed.end(), false)));
        }
        for (std::size_t i = 0; i < tables_.textures.size(); ++i)
            losses_.add("textures that no coordinates lead to", !pictures_.contains(i), tables_.textures[i]);
        return std::move(model_);
    }

private:
    void addPoints(exchange::ModelMesh vertices, const std::vector<bool>& isUsed) {
        std::size_t unusable = 0;
        vertices.points.reserve(isUsed.size());
        for (std::uint32_t i = 0; i < isUsed.size(); ++i) {
            if (isUsed[i]) continue;
            std::isnan(vertices.positions[i].x) ? void(++unusable) : vertices.points.push_back(i);
        }
        losses_.add("points that are not finite", unusable);
        if (vertices.points.empty()) return;
        const bool isAll = vertices.points.size() == isUsed.size();
        if (!isAll) selectVertices(vertices, renumberUsedVertices(vertices, isUsed.size()));
        addMesh({std::move(vertices), model_.meshes.empty() ? 0 : noTexture});
    }

    void addMesh(TexturedMesh given) {
        exchange::ModelMesh& mesh = given.mesh;
        exchange::ModelMaterial material = exchange::plainMaterialFor(mesh);
        if (given.texture < tables_.textures.size() && !mesh.texCoords().empty()) {
            material.texture = exchange::ModelTexture{pictureFor(given.texture)};
            material.color = {1, 1, 1, 1};
        }
        // As in OBJ. The colours of whole faces are paint and no capture, so those are lit.
        material.isUnlit = mesh.normals.empty() && (material.texture || verticesHaveColors_ || mesh.triangles.empty());
        if (mesh.normals.empty() && !material.isUnlit) {
            addCreasedNormals(mesh);
            material.lightsBothSides = true;  // The format does not say which way a face is wound.
        }
        model_.nodes.front().parts.push_back({model_.meshes.size(), model_.materials.size()});
        model_.meshes.push_back(std::move(mesh));
        model_.materials.push_back(std::move(material));
    }

    std::size_t pictureFor(std::size_t texture) {
        const auto [entry, isNew] = pictures_.try_emplace(texture, model_.pictures.size());
        const std::string& name = tables_.textures[texture];
        if (isNew) model_.pictures.push_back({name, neighbours_.readOrReport(name, "textures", losses_)});
        return entry->second;
    }

    Tables tables_;
    exchange::Neighbours neighbours_;
    Losses& losses_;
    exchange::Model model_;
    bool verticesHaveColors_ = false;
    std::map<std::size_t, std::size_t> pictures_;
};

}  // namespace

exchange::Model readModel(ByteView file, const ReadOptions& options, Losses& losses) {
    return PlyReader(file, options, losses).read();
}

}  // namespace osgserial::ply
