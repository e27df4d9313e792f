#pragma once

#include <osgserial/core/compared_fields.h>

#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace osgserial::comparison {

/// Hashes that find an object's counterpart in the other document.
struct Fingerprint {
    ObjectUse reference;  ///< Keeps it alive, since a field may make an array just to write it.
    Hash className = 0;
    Hash label = 0;                 ///< Class and name.
    Hash shallow = 0;               ///< The label and its own values.
    Hash deep = 0;                  ///< Those, and all below it. A reference that closes a cycle counts by its label.
    Hash users = 0;                 ///< The labels of the objects that refer to it.
    std::vector<Hash> values = {};  ///< Of each field that is not at its default.
    std::vector<Fingerprint*> children = {};
    enum class Stage { Named, Opened, Complete } stage = Stage::Named;
};

/// The fingerprints of one document's objects, each made once.
class Fingerprints {
public:
    Fingerprints(ComparedFields& fields, const ObjectUse& root) : fields_(fields) { of(root); }

    const Fingerprint& of(const ObjectUse& reference);
    /// Whether the document has an object with the same content, anywhere.
    bool hasTwinOf(const Fingerprint& print) const { return deepHashes_.contains(print.deep); }

private:
    Fingerprint& entryFor(const ObjectUse& reference);
    void open(Fingerprint& print);

    ComparedFields& fields_;
    Outline outline_;
    std::unordered_map<std::uintptr_t, Fingerprint> prints_;
    std::unordered_set<Hash> deepHashes_;
};

/// Sorted hashes of the object and the nearest of its descendants. A changed object keeps most of them. Objects
/// of different `kind` have none in common.
std::vector<Hash> traitsOf(const Fingerprint& print, Hash kind = 0);

}  // namespace osgserial::comparison
