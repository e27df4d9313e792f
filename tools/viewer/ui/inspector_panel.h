#pragma once

#include <osgserial/core/field_listing.h>

#include <map>
#include <string>
#include <vector>

#include "viewer/model/scene_tree.h"

namespace osgserial::viewer {

/// Every field of the selected node, and of the objects that its fields lead to.
class InspectorPanel {
public:
    void show(SceneTree& tree);
    /// Before the files that it shows are closed.
    void forgetObjects();

private:
    void inspect(Ref<Object> object);
    void showTitle();
    void showFields();
    void showFieldRow(std::size_t number, const ListedField& field);
    void showLineRow(std::size_t number, const FieldLine& line);
    bool isOpen(const ListedField& field) const;

    const Place* place_ = nullptr;
    std::vector<Ref<Object>> trail_;  ///< From the selected node to the object that is shown.
    Ref<Object> wanted_;              ///< The reference that was clicked in this frame.
    std::vector<ListedField> fields_;
    std::string details_;
    std::map<std::string, bool, std::less<>> openFields_;  ///< Those that were folded or unfolded, by name.
};

}  // namespace osgserial::viewer
