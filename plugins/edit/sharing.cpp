#include <osgserial/core/compared_fields.h>
#include <osgserial/scene/geometry.h>
#include <osgserial/scene/shader.h>
#include <osgserial/scene/texture.h>
#include <osgserial/scene/uniform.h>

#include <algorithm>

#include "operations.h"
#include "sensitivity.h"

namespace osgserial::edit {
namespace {

/// Finds for each object the first that has the same value and refers to the same objects.
class Twins {
public:
    explicit Twins(const EditedScene& work)
        : work_(work), fields_(work.context.registry, work.document, work.document, false) {
        // Most objects are nodes and their arrays, whose holders would cost more than all the rest.
        for (const Ref<Object>& object : objects_) {
            if (const auto uniform = as<Uniform>(object)) holders_.try_emplace(uniform->elements.get());
            if (!as<Node>(object) && !as<Array>(object) && !as<PrimitiveSet>(object))
                holders_.try_emplace(object.get());
        }
        if (holders_.empty()) return;
        for (const Ref<Object>& holder : objects_) {
            for (const Reference& reference : referencesOf(work.context.registry, *holder)) {
                if (const auto held = holders_.find(reference.object.get()); held != holders_.end())
                    held->second.push_back(holder.get());
            }
        }
    }

    /// Those that the scene had at the start, parents first.
    template <class T>
    std::vector<Ref<T>> all() const {
        std::vector<Ref<T>> found;
        for (const Ref<Object>& object : objects_) {
            if (Ref<T> typed = as<T>(object)) found.push_back(std::move(typed));
        }
        return found;
    }

    /// Replaces the object by its first twin of that turn, unless it may change or something other than a Holder knows
    /// it.
    template <class Holder, class T>
    void share(Ref<T>& object, std::size_t turn = 0) {
        if (!object) return;
        const auto [entry, isNew] = replacements_.try_emplace(object, object);
        if (isNew && isConstant(object) && isHeldOnlyBy<Holder>(holders_, *object))
            entry->second = firstTwinOf(object, turn);
        object = std::static_pointer_cast<T>(entry->second);
    }

private:
    bool isConstant(const Ref<Object>& object) const {
        const auto isCallback = [](const Reference& reference) { return reference.field.ends_with("Callback"); };
        const auto references = referencesOf(work_.context.registry, *object);
        // A texture without an image is drawn into.
        const bool isTarget = as<Texture>(object) && references.empty();
        return object->dataVariance != DataVariance::Dynamic && !object->provenance.standsFor && !isTarget &&
               std::ranges::none_of(references, isCallback);
    }

    Ref<Object> firstTwinOf(const Ref<Object>& object, std::size_t turn) {
        const std::string value = valueOf(object);
        std::vector<Ref<Object>>& candidates = byHash_[comparison::hashOf(value) + turn];
        for (const Ref<Object>& candidate : candidates) {
            if (valueOf(candidate) == value) return candidate;
        }
        return candidates.emplace_back(object);
    }

    std::string valueOf(const Ref<Object>& object) {
        std::string value(fields_.classOf(object.get()));
        const auto addNumber = [&](std::size_t number) { value += ' ' + std::to_string(number) + ' '; };
        for (const comparison::ComparedField& field : fields_.of(comparison::ObjectUse{object})) {
            if (!field.appliesTo(*object)) continue;
            fields_.outline(field, *object, outline_);
            addNumber(outline_.isSet ? outline_.items.size() + 1 : 0);
            for (const comparison::Outline::Item& item : outline_.items) addNumber(item.size);
            value += outline_.bytes;
            for (const comparison::ObjectUse& reference : outline_.references) addNumber(reference.identity());
        }
        return value;
    }

    const EditedScene& work_;
    const std::vector<Ref<Object>> objects_ = work_.all<Object>();  ///< Held, so that no address is used twice.
    Holders holders_;
    comparison::ComparedFields fields_;
    comparison::Outline outline_;
    std::unordered_map<comparison::Hash, std::vector<Ref<Object>>> byHash_;
    std::unordered_map<Ref<Object>, Ref<Object>> replacements_;
};

}  // namespace

// From the leaves up, so that twins refer to the very same objects by the time they are compared.
void shareEqualState(const EditedScene& work) {
    Twins twins(work);
    for (const Ref<Texture2D>& texture : twins.all<Texture2D>()) twins.share<Texture>(texture->image);
    for (const Ref<Program>& program : twins.all<Program>()) {
        for (Ref<Shader>& shader : program->shaders) twins.share<Program>(shader);
    }
    for (const Ref<Uniform>& uniform : twins.all<Uniform>()) {
        if (uniform->dataVariance != DataVariance::Dynamic && !uniform->updateCallback && !uniform->eventCallback)
            twins.share<Uniform>(uniform->elements);
    }
    const std::vector<Ref<StateSet>> states = twins.all<StateSet>();
    if (states.empty()) return;
    for (const Ref<StateSet>& state : states) {
        if (state->dataVariance == DataVariance::Dynamic || state->updateCallback || state->eventCallback) continue;
        for (StateSet::AttributeEntry& entry : state->attributes) twins.share<StateSet>(entry.attribute);
        for (auto& unit : state->textureAttributes) {
            for (StateSet::AttributeEntry& entry : unit) twins.share<StateSet>(entry.attribute);
        }
        for (StateSet::UniformEntry& entry : state->uniforms) twins.share<StateSet>(entry.uniform);
    }
    const NodeGraph graph(work.document.root);
    const std::vector<Sensitivity> sensitivities = sensitivitiesOf(graph);
    for (std::size_t position = 0; position < graph.entries.size(); ++position) {
        // OpenSceneGraph draws the users of one state set together, so sharing it changes the order.
        const Sensitivity& sensitivity = sensitivities[position];
        if (!sensitivity.holdsOrdered) twins.share<Node>(graph.entries[position].node->stateSet, sensitivity.turn);
    }
}

}  // namespace osgserial::edit
