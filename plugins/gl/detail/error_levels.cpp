#include <osgserial/spatial/levels_by_error.h>

#include <algorithm>

#include "detail/pixel_size.h"

namespace osgserial::gl {
namespace {

class ErrorLevelsHandler final : public NodeHandler {
public:
    void collect(Collector& collector, const DrawNode& entry, const CullState& inner) override {
        const auto& levels = static_cast<const LevelsByError&>(*entry.node);
        const double allowed = pixelSizeForDetailIn(entry.extent.box, collector, inner) * levels.pixelError;
        std::size_t level = std::min<std::size_t>(levels.errors.size(), entry.childCount) - 1;
        while (level > 0 && !(levels.errors[level] <= allowed)) --level;
        collector.collectChild(entry, level, inner);
    }
};

class ErrorLevelsFeature final : public Feature {
public:
    bool handlesClassOf(const Node& node) const override {
        return dynamic_cast<const LevelsByError*>(&node) != nullptr;
    }

    std::unique_ptr<NodeHandler> handlerFor(const DrawGraph& /*graph*/, DrawNode& entry) override {
        if (isEmpty(entry.extent.box) || static_cast<const LevelsByError*>(entry.node)->errors.empty()) return nullptr;
        return std::make_unique<ErrorLevelsHandler>();
    }
};

}  // namespace

std::unique_ptr<Feature> makeErrorLevelsFeature(const FeatureContext& /*context*/) {
    return std::make_unique<ErrorLevelsFeature>();
}

}  // namespace osgserial::gl
