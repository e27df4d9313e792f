#pragma once

#include <osgserial/core/described_values.h>
#include <osgserial/core/registry.h>
#include <osgserial/wrappers/descriptions.h>

#include <deque>
#include <functional>
#include <memory>
#include <vector>

#include "default_reader.h"
#include "value_type.h"

namespace osgserial::described {

/// The wrapper of one description, and all that it points to. Registries and objects share its ownership.
class DescribedClass final : public Service, public std::enable_shared_from_this<DescribedClass> {
public:
    /// A link of the chain. `described` is null for a wrapper in C++.
    struct Link {
        const ObjectWrapper* wrapper = nullptr;
        const DescribedClass* described = nullptr;
        VersionRange versions = {};
    };

    /// Makes the class's own fields. This and link() throw Error, with the line but not the file.
    DescribedClass(ClassDescription description, DefaultReader defaultReader);
    DescribedClass(const DescribedClass&) = delete;
    DescribedClass& operator=(const DescribedClass&) = delete;

    /// Makes its objects instances of the C++ type of `base`, with the values of all the links.
    RegisteredClass link(const ObjectWrapper& base, const std::vector<Link>& links);

    const ClassDescription& description() const { return description_; }
    const ObjectWrapper& wrapper() const { return wrapper_; }
    /// The first field that lacks a layout or a type; null if there is none.
    const FieldDescription* incompleteField() const;

private:
    /// A link whose fields this class stores in its own way.
    struct AdaptedLink {
        ObjectWrapper wrapper;
        std::vector<Serializer> fields;
    };
    struct Assignment {
        Serializer field;
        std::string_view value;
    };

    void addField(const FieldDescription& field);
    void readDefault(std::string_view text, std::size_t line, const ValueCodec& codec, void* value) const;
    AdaptedLink& adapt(Associate& link);
    void keepInCompanion(Associate& link);
    void spellOutShadowedFields(std::vector<Associate>& chain);
    void applyDefault(const InheritedDefault& given, const std::vector<Associate>& chain, Object& sample);
    Ref<Object> create() const;

    const ClassDescription description_;
    DefaultReader defaultReader_;
    ObjectWrapper wrapper_;
    std::deque<ValueType> types_;
    std::vector<Serializer> fields_;
    std::vector<DescribedValue> ownValues_;
    std::deque<std::function<void*(Object&)>> locators_;
    std::deque<AdaptedLink> adaptedLinks_;

    // What a new object is made of.
    const ObjectWrapper* base_ = nullptr;
    std::vector<DescribedValue> values_;
    std::vector<const ObjectWrapper*> companions_;
    std::vector<Assignment> assignments_;
    const std::function<Ref<Object>()> factory_ = [this] { return create(); };
};

}  // namespace osgserial::described
