#include "paged_world.h"

#include <osgserial/core/encryption.h>
#include <osgserial/osgserial.h>
#include <osgserial/scene/lod.h>
#include <osgserial/spatial/pager.h>

#include <atomic>
#include <cmath>
#include <stdexcept>

namespace osgserial {
namespace {

constexpr int sectionCount = 40;

Ref<PagedLOD> sectionAt(int place, const std::string& file) {
    auto section = make<PagedLOD>();
    section->userBound = {{1.0 * place, 0, 0}, 1};
    section->ranges = {{0, 8}};
    section->fileNames = {file};
    return section;
}

/// Each section has a page that names a finer one.
Ref<Group> writeRowOfPages(const std::filesystem::path& folder, const WriteOptions& options) {
    auto row = make<Group>();
    const auto finest = make<Group>();
    finest->name = std::string(50'000, '.');
    write(finest, folder / "finest.osgb", options);
    for (int place = 0; place < sectionCount; ++place) {
        const std::string file = "page" + std::to_string(place) + ".osgb";
        write(sectionAt(place, "finest.osgb"), folder / file, options);
        row->children.push_back(sectionAt(place, file));
    }
    return row;
}

/// Returns how many of the finest pages show.
int askFrom(Pager& pager, const Node& node, const Page* within, double eye) {
    int finest = 0;
    if (const auto* section = dynamic_cast<const PagedLOD*>(&node)) {
        for (const Pager::Level& level : pager.levelsOf({section, within}, std::abs(section->userBound.center.x - eye)))
            finest += askFrom(pager, *level.page->content, level.page, eye);
        return finest;
    }
    for (const Ref<Node>& child : static_cast<const Group&>(node).children)
        finest += askFrom(pager, *child, within, eye);
    return within != nullptr ? 1 : finest;
}

}  // namespace
}  // namespace osgserial

void checkPager(const std::filesystem::path& folder) {
    namespace os = osgserial;
    constexpr std::uint64_t budget = 500'000;
    const auto keys = std::make_shared<os::Keyring>(os::Secret::password("pager"), os::ScryptCost{.log2Rounds = 10});
    const auto row = os::writeRowOfPages(folder, {.encryptWith = keys});
    std::atomic<std::uint64_t> arrivals = 0;
    os::Pager pager(os::standardRegistry(),
                    {.folder = folder,
                     .memoryBudget = budget,
                     .threads = 4,
                     .read = [&](const auto& file) { return os::readDocument(file, {.keys = keys}).root; },
                     .onArrival = [&] { ++arrivals; }});
    for (int round = 0; round < 400; ++round) {
        const double eye = round * 7 % os::sectionCount;
        int shown = os::askFrom(pager, *row, nullptr, eye);
        if (round % 20 == 0) {
            while (pager.wait()) shown = os::askFrom(pager, *row, nullptr, eye);
            if (shown < 5) throw std::runtime_error("the pager leaves out pages that it has room for");
        }
        pager.update();
        if (pager.statistics().memory > budget) throw std::runtime_error("the pager is over its budget");
        if (round % 50 == 0) {
            const auto accept = [](const auto& /*anything*/) { return true; };
            pager.forEachFinestPart(row, accept, accept);
        }
    }
    if (arrivals == 0 || pager.statistics().failed > 0) throw std::runtime_error("the pager's workers have failed");
}
