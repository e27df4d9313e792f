#include "record_table.h"

#include <algorithm>
#include <unordered_map>

namespace osgserial::ive {
namespace {

const std::unordered_map<std::uint32_t, const Record*>& recordsByTag() {
    static const auto table = [] {
        std::unordered_map<std::uint32_t, const Record*> records;
        for (const Family family :
             {nodeRecords(), selectorRecords(), drawableRecords(), textRecords(), stateRecords(), textureRecords(),
              imageRecords(), simRecords(), effectRecords(), terrainRecords(), volumeRecords()}) {
            for (const Record& each : family) records.emplace(each.tag, &each);
        }
        return records;
    }();
    return table;
}

}  // namespace

const Record* findRecord(std::uint32_t tag) {
    const auto found = recordsByTag().find(tag);
    return found != recordsByTag().end() ? found->second : nullptr;
}

const Record& recordOf(const std::type_info& type) {
    return *std::ranges::find_if(recordsByTag(), [&](const auto& entry) {
                return *entry.second->type == type;
            })->second;
}

}  // namespace osgserial::ive
