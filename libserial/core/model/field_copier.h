#pragma once

#include <osgserial/core/bytes.h>
#include <osgserial/core/class_layout.h>

#include <string>
#include <vector>

namespace osgserial {

struct WrittenField {
    struct Link {
        Ref<Object> object;
        bool isWeak = false;
        bool operator==(const Link&) const = default;
    };

    Bytes bytes;  ///< With an index into `links` for each object.
    std::vector<Link> links;
    std::string loss;  ///< What the version had no place for, if anything.

    bool operator==(const WrittenField&) const = default;
};

/// Moves a field from one object to another by writing it in binary and reading it back, which needs no code for any
/// class. The objects in the field do not go through the bytes, so the caller can replace them on the way.
class FieldCopier {
public:
    /// Throws Error if the registry lacks the osgb encoding.
    FieldCopier(const Registry& registry, std::vector<Domain> domains);

    WrittenField write(const LayoutField& field, const Object& object, int version) const;
    void read(const LayoutField& field, WrittenField written, Object& object, int version) const;

    /// Whether a reader arrives at the object's value of a field that the layout does not store, through the setters
    /// and upgrades of those that it does.
    bool isRestored(const LayoutField& unstored, const Object& object, const ClassLayout& layout, int version) const;

private:
    const Registry& registry_;
    const Encoding* binary_;
    FileHeader header_;
};

}  // namespace osgserial
