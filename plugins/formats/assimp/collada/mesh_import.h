#pragma once

#include "collada/materials.h"
#include "guarded_import.h"

namespace osgserial::assimp::collada {

/// What an `instance_geometry` or `instance_controller` leads to.
struct MeshInstance {
    Element element;
    Element geometry = {};  ///< Empty if it is missing.
    Element skin = {};
    Element morph = {};
};

/// Has assimp read the meshes, from a document that holds nothing else and has a node for each.
class MeshImport {
public:
    MeshImport(const Document& document, ModelAssembler& assembler, Losses& losses);

    /// First for all instances, and then import().
    MeshInstance request(Element instance);
    void import(const Limits& limits);

    /// `nodeOf` finds a joint by the name that the skin has for it.
    void addMeshes(const MeshInstance& instance, std::size_t node,
                   const std::function<std::optional<std::size_t>(const std::string&)>& nodeOf);

private:
    struct Primitive {
        std::string_view material;
        std::vector<unsigned> sets = {};  ///< The numbers of its texture coordinates.
        bool hasNormals = false;
        bool hasColors = false;
    };

    void requestMesh(Element geometry, Element skin);
    std::string copyGeometry(Element geometry);
    Primitive preparePrimitive(Element copy, Element original);
    std::vector<const aiMesh*> meshesOf(Element geometry, Element skin = {}) const;
    std::vector<Element> targetsOf(Element morph) const;
    void addMorphTargets(Element morph, std::size_t primitive, std::size_t count, exchange::ModelMesh& mesh);

    const Document& document_;
    ModelAssembler& assembler_;
    Losses& losses_;
    MaterialReader materials_;
    std::map<Element, Element> morphs_;  ///< By their geometry.
    pugi::xml_document copy_;
    Element geometries_;
    Element controllers_;
    Element nodes_;
    std::map<Element, std::vector<Primitive>> primitives_;
    std::map<std::pair<Element, Element>, unsigned> positions_;  ///< Among the nodes.
    std::map<Element, bool> haveBackFaces_;
    Assimp::Importer importer_;
    const aiScene* scene_ = nullptr;
};

/// Four numbers to a row, for column vectors.
Matrix matrixOfNumbers(std::span<const double> numbers);

}  // namespace osgserial::assimp::collada
