#include <osgserial/core/error.h>
#include <osgserial/core/text.h>
#include <osgserial/meaning/box_builder.h>
#include <osgserial/spatial/managed_scene.h>

#include "instance_tree.h"

namespace osgserial {

void DebugOutline::addBox(const BoundingBoxd& box, const Matrix& toWorld) {
    const std::array<Vec3d, 8> corners = cornersOf(box);
    for (unsigned from = 0; from < corners.size(); ++from) {
        for (const unsigned axis : {1U, 2U, 4U}) {
            if ((from & axis) == 0)
                lines.push_back(
                    {transformPoint(corners[from], toWorld), transformPoint(corners[from | axis], toWorld)});
        }
    }
}

std::unique_ptr<SceneManager> SceneManagerFactory::makeManager(ManagedScene& scene,
                                                               std::unique_ptr<SpatialIndex> index) const {
    return std::make_unique<SceneManager>(scene, std::move(index));
}

const SceneManagerFactory& findManagerFactory(const Registry& registry, std::string_view typeName) {
    const SceneManagerFactory* latest = nullptr;
    std::vector<std::string> names;
    for (const SceneManagerFactory* factory : registry.services<SceneManagerFactory>()) {
        if (factory->typeName() == typeName) latest = factory;
        names.emplace_back(factory->typeName());
    }
    if (latest != nullptr) return *latest;
    throw Error(ErrorCode::Unsupported,
                "there is no scene manager of type " + inQuotes(typeName) + "; " + suggestChoice(typeName, names));
}

SceneManager::SceneManager(ManagedScene& scene, std::unique_ptr<SpatialIndex> index)
    : scene_(scene), tree_(*scene.tree_), index_(std::move(index)) {
    if (!index_) throw Error(ErrorCode::Misuse, "a scene manager needs an index");
}

ManagedScene::ManagedScene(const Registry& registry, const Ref<Node>& root, std::size_t maxInstances)
    : registry_(registry), tree_(std::make_unique<detail::InstanceTree>(root, maxInstances)) {}

ManagedScene::~ManagedScene() = default;

SceneManager& ManagedScene::createManager(std::string_view typeName, std::string name) {
    const SceneManagerFactory& factory = findManagerFactory(registry_, typeName);
    tree_->requireChangeable();
    if (findManager(name) != nullptr)
        throw Error(ErrorCode::Misuse, "the scene has a manager called " + inQuotes(name) + " already");
    for (int number = 1; name.empty() || findManager(name) != nullptr; ++number)
        name = std::string(typeName) + std::to_string(number);

    SceneManager& manager = *managers_.emplace_back(factory.makeManager(*this, factory.makeIndex(registry_)));
    manager.name_ = std::move(name);
    manager.typeName_ = typeName;
    try {
        tree_->observe(*manager.index_);
        tree_->observe(manager);
    } catch (...) {
        destroyManager(manager);
        throw;
    }
    return manager;
}

SceneManager* ManagedScene::findManager(std::string_view name) const {
    const auto found = std::ranges::find(managers_, name, &SceneManager::name);
    return found != managers_.end() ? found->get() : nullptr;
}

void ManagedScene::destroyManager(const SceneManager& manager) {
    tree_->requireChangeable();
    tree_->forget(manager);
    tree_->forget(*manager.index_);
    std::erase_if(managers_, [&](const auto& each) { return each.get() == &manager; });
}

const Instance& ManagedScene::root() const { return tree_->root(); }

std::span<const Instance* const> ManagedScene::instancesOf(const Node& node) const { return tree_->instancesOf(node); }

}  // namespace osgserial
