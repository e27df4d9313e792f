#include <osgserial/core/remnant.h>
#include <osgserial/core/unknown_removal.h>
#include <osgserial/meaning/child_removal.h>
#include <osgserial/meaning/unknown_removal.h>
#include <osgserial/scene/geometry.h>

#include <memory>

namespace osgserial {
namespace {

class SceneUnknownRemoval final : public UnknownRemoval {
public:
    bool handles(std::string_view className, std::string_view field) const override {
        if (className == "osg::Geometry") return field == "TexCoordArrayList" || field == "VertexAttribArrayList";
        if (className == "osg::Geode") return field == "Drawables";
        return field == "Children" &&
               (className == "osg::Group" || className == "osg::PagedLOD" || className == "osg::ProxyNode");
    }

    void removeFrom(Object& holder) const override {
        const auto isUnknown = [](const Object& object) {
            return as<UnknownObject>(object.provenance.standsFor) != nullptr;
        };
        if (auto* node = dynamic_cast<Node*>(&holder)) removeChildrenIf(*node, isUnknown);
        auto* mesh = dynamic_cast<Geometry*>(&holder);
        if (mesh == nullptr) return;
        for (auto* arrays : {&mesh->texCoordArrays, &mesh->vertexAttribArrays}) {
            for (auto& array : *arrays) {
                if (array && isUnknown(*array)) array = nullptr;
            }
        }
    }
};

}  // namespace

void addUnknownRemoval(Registry& registry) { registry.add(std::make_shared<SceneUnknownRemoval>()); }

}  // namespace osgserial
