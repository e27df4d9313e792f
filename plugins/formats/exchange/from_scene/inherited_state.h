#pragma once

#include <osgserial/scene/state_set.h>

#include <map>
#include <optional>
#include <typeindex>

#include <exchange/model.h>
#include <osgserial/core/losses.h>

namespace osgserial::exchange {

/// The modes and attributes in force at a node.
class InheritedState {
public:
    static constexpr std::size_t noUnit = SIZE_MAX;

    InheritedState with(const StateSet& set) const;

    /// Empty if nothing has set it.
    std::optional<bool> mode(GlEnum mode, std::size_t unit = noUnit) const;
    bool isOn(GlEnum which, std::size_t unit = noUnit) const { return mode(which, unit).value_or(false); }

    template <class T>
    const T* attribute(std::size_t unit = noUnit) const {
        const auto found = attributes_.find({typeid(T), unit});
        return found == attributes_.end() ? nullptr : static_cast<const T*>(found->second.value);
    }

    std::size_t unitCount = 0;
    ModelMaterial::RenderBin bin;

private:
    template <class T>
    struct Setting {
        T value{};
        std::uint32_t flags = 0;
    };

    void take(const std::vector<StateSet::ModeEntry>& entries, std::size_t unit);
    void take(const std::vector<StateSet::AttributeEntry>& entries, std::size_t unit);

    std::map<std::pair<GlEnum, std::size_t>, Setting<bool>> modes_;
    std::map<std::pair<std::type_index, std::size_t>, Setting<const StateAttribute*>> attributes_;
};

/// Adds what no material has a place for.
void addLossesOf(const StateSet& set, const Registry& registry, Losses& losses);

}  // namespace osgserial::exchange
