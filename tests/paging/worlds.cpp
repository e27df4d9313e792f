#include "worlds.h"

#include <osgserial/spatial/vectors.h>

#include <algorithm>

namespace osgserial::test {
namespace {

void addShown(Pager& pager, const Node& node, const Page* within, const Vec3d& eye, Names& names) {
    const auto addPage = [&](const Page* page) { addShown(pager, *page->content, page, eye, names); };
    if (const auto* levels = dynamic_cast<const PagedLOD*>(&node)) {
        for (const Pager::Level& level : pager.levelsOf({&node, within}, lengthOf(levels->userBound.center - eye))) {
            level.page != nullptr ? addPage(level.page)
                                  : addShown(pager, *levels->children[level.child], within, eye, names);
        }
    } else if (dynamic_cast<const PagedGrid*>(&node) != nullptr) {
        std::ranges::for_each(pager.pagesAround({&node, within}, eye, [](const auto&) { return true; }), addPage);
    } else if (const auto* group = dynamic_cast<const Group*>(&node)) {
        for (const Ref<Node>& child : group->children) addShown(pager, *child, within, eye, names);
    } else {
        names.push_back(node.name);
    }
}

}  // namespace

Ref<Node> namedPart(std::string name, std::uint64_t bytes) {
    const auto part = make<Geometry>();
    part->name = std::move(name);
    part->vertexArray = make<Vec3Array>(std::vector<Vec3f>(1 + bytes / sizeof(Vec3f)));
    part->primitiveSets = {make<DrawElementsUInt>(PrimitiveSet::Mode::Points, std::vector<std::uint32_t>{0})};
    return part;
}

Ref<PagedLOD> pagedTo(std::string file, Ref<Node> coarse, const Vec3d& center) {
    auto levels = holding<PagedLOD>({std::move(coarse)});
    levels->userBound = {center, 1};
    levels->ranges = {{50, 1e6}, {0, 50}};
    levels->fileNames = {"", std::move(file)};
    levels->priorities.resize(2);
    return levels;
}

std::string Town::fileOf(const Vec2i& slot) const {
    return std::to_string(slot.x) + "_" + std::to_string(slot.y) + ".osgb";
}

Ref<Node> Town::unsavedPage(const Vec2i& slot) const {
    const auto found = unsaved.find(fileOf(slot));
    return found != unsaved.end() ? found->second : nullptr;
}

void World::put(const std::string& name, const Ref<Object>& root, const WriteOptions& options) const {
    std::filesystem::create_directories((folder / name).parent_path());
    write(root, folder / name, options);
}

PagerOptions World::options(std::uint64_t budget) {
    return {.folder = folder.path(), .memoryBudget = budget, .onWarning = warnings.collector()};
}

Names shownFrom(Pager& pager, const Node& root, const Vec3d& eye) {
    Names names;
    addShown(pager, root, nullptr, eye, names);
    std::ranges::sort(names);
    return names;
}

Names settledFrom(Pager& pager, const Node& root, const Vec3d& eye) {
    Names names = shownFrom(pager, root, eye);
    while (pager.wait()) names = shownFrom(pager, root, eye);
    pager.update();
    return names;
}

}  // namespace osgserial::test
