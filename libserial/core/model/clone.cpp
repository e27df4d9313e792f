#include <osgserial/core/clone.h>

#include <osgserial/core/class_layout.h>
#include <osgserial/core/described_values.h>
#include <osgserial/core/dismantle.h>
#include <osgserial/core/object_walk.h>
#include <osgserial/core/owned_objects.h>
#include <osgserial/core/remnant.h>

#include <algorithm>
#include <unordered_map>

#include "field_copier.h"

namespace osgserial {
namespace {

FileHeader newestHeader(const Registry& registry) {
    FileHeader header;
    header.version = newestFileVersion;
    for (const auto& [name, version] : registry.domains()) header.domains.push_back({name, version});
    return header;
}

int lastVersionOf(const LayoutField& field) {
    return field.link->domain.empty() ? std::clamp(field->versions.last, oldestFileVersion, newestFileVersion)
                                      : newestFileVersion;
}

class Cloner {
public:
    Cloner(const Registry& registry, const Ref<Object>& root)
        : registry_(registry),
          owned_(registry, {root}),
          header_(newestHeader(registry)),
          fields_(registry, header_.domains),
          layouts_(registry, header_, nullptr, [](const LayoutVariant&) { return ClassLayouts::Variant::Either; }) {}

    /// Fills an object after those that it refers to, as a reader does, but without recursion.
    Ref<Object> copyOf(const Ref<Object>& root) {
        if (!root) return nullptr;
        if (const auto known = copies_.find(root); known != copies_.end()) return known->second;
        struct Step {
            Ref<Object> original;
            Ref<Object> copy = {};  ///< Set once the objects that it refers to are on the stack.
        };
        for (std::vector<Step> stack{{root}}; !stack.empty();) {
            const Step step = std::move(stack.back());
            stack.pop_back();
            if (step.copy) {
                fill(*step.original, *step.copy);
            } else if (!copies_.contains(step.original)) {
                stack.push_back({step.original, copies_[step.original] = emptyCopyOf(step.original)});
                for (Reference& reference : referencesOf(registry_, *step.original))
                    stack.push_back({std::move(reference.object)});
            }
        }
        return copies_.at(root);
    }

    /// After a failure, since the copies may hold a cycle.
    void dismantleCopies() const {
        for (const auto& [original, copy] : copies_) {
            if (copy) dismantleObject(registry_, *copy);
        }
    }

private:
    /// A new object of the same class, with all that is no field of a wrapper.
    Ref<Object> newLike(const Object& original) {
        if (const auto* unknown = dynamic_cast<const UnknownObject*>(&original)) return make<UnknownObject>(*unknown);
        const ClassLayout& layout = layouts_.of(original);
        Ref<Object> copy = layout.wrapper->create();
        if (layout.isImage) static_cast<Image&>(*copy) = static_cast<const Image&>(original);
        copy->provenance = original.provenance;
        return copy;
    }

    void fill(const Object& original, Object& copy) {
        copy.provenance.standsFor = copyOf(original.provenance.standsFor);
        if (Ref<Remnant>& remnant = copy.provenance.remnant) {
            remnant = std::make_shared<Remnant>(*remnant);
            for (Remnant::Piece& piece : remnant->pieces) piece.object = copyOf(piece.object);
        }
        if (typeid(original) == typeid(UnknownObject)) {
            copy.userDataContainer = as<UserDataContainer>(copyOf(original.userDataContainer));
            return;
        }
        if (copy.described) {
            copy.described = original.described;
            for (DescribedValue& value : copy.described->values) replaceObjects(value.datum);
        }
        const ClassLayout& layout = layouts_.of(original);
        for (const LayoutField& field : layout.stored) {
            if (!field.isDescribed) copyField(layout, field, original, copy);
        }
        for (const LayoutField& field : layout.superseded) copyField(layout, field, original, copy);
        // The fields of older versions mostly hold the same members again, and less exactly.
        for (const LayoutField& field : layout.outOfRange) {
            if (!field.isDescribed && !isCopied(field, original, copy, *layout.fresh))
                copyField(layout, field, original, copy);
        }
    }

    void replaceObjects(Datum& datum) {
        datum.object = copyOf(datum.object);
        for (Datum& part : datum.parts) replaceObjects(part);
    }

    bool isCopied(const LayoutField& field, const Object& original, const Object& copy, const Object& fresh) {
        if (field.state(original, copy) != FieldState::Changed) return true;
        if (field.state(copy, fresh) != field.state(original, fresh)) return false;
        const int version = lastVersionOf(field);
        const WrittenField wanted = withCopies(fields_.write(field, original, version)),
                           found = fields_.write(field, copy, version);
        return wanted.bytes == found.bytes && wanted.links == found.links;
    }

    void copyField(const ClassLayout& layout, const LayoutField& field, const Object& original, Object& copy) {
        switch (field.state(original, copy)) {
            case FieldState::Default: return;
            case FieldState::Unset: return field->codec->unset(field.valueIn(copy));
            case FieldState::Changed: break;
        }
        // A few fields hold more in older versions, such as a particle's drawable.
        int version = lastVersionOf(field);
        WrittenField written = fields_.write(field, original, version);
        while (!written.loss.empty() && version > oldestFileVersion)
            written = fields_.write(field, original, --version);
        if (!written.loss.empty()) {
            throw Error(ErrorCode::WouldLoseData,
                        Diagnostic{.message = "cannot clone " + written.loss, .fieldPath = layout.pathOf(field)});
        }
        fields_.read(field, withCopies(std::move(written)), copy, version);
    }

    WrittenField withCopies(WrittenField written) {
        for (auto& [object, isWeak] : written.links) object = isWeak ? weakTargetFor(object) : copyOf(object);
        return written;
    }

    /// A target outside the graph stays the same. One within may not have been reached yet, and is then filled later.
    Ref<Object> weakTargetFor(const Ref<Object>& original) {
        if (!original || !owned_.contains(*original)) return original;
        if (const auto known = copies_.find(original); known != copies_.end()) return known->second;
        Ref<Object>& promised = promised_[original];
        if (!promised) promised = newLike(*original);
        return promised;
    }

    Ref<Object> emptyCopyOf(const Ref<Object>& original) {
        const auto promised = promised_.extract(original);
        return promised ? promised.mapped() : newLike(*original);
    }

    const Registry& registry_;
    OwnedObjects owned_;
    FileHeader header_;
    FieldCopier fields_;
    ClassLayouts layouts_;
    std::unordered_map<Ref<Object>, Ref<Object>> copies_;
    std::unordered_map<Ref<Object>, Ref<Object>> promised_;
};

}  // namespace

Ref<Object> detail::cloneGraph(const Registry& registry, const Ref<Object>& root) {
    Cloner cloner(registry, root);
    try {
        return cloner.copyOf(root);
    } catch (...) {
        cloner.dismantleCopies();
        throw;
    }
}

}  // namespace osgserial
