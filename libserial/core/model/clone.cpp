// A field is copied by writing it in binary and reading it back, so cloning needs no code for any class. The objects
// in a field do not go through the bytes: each is replaced by its copy on the way.

#include <osgserial/core/clone.h>

#include <osgserial/core/class_layout.h>
#include <osgserial/core/described_values.h>
#include <osgserial/core/dismantle.h>
#include <osgserial/core/encoding.h>
#include <osgserial/core/input_stream.h>
#include <osgserial/core/object_walk.h>
#include <osgserial/core/output_stream.h>
#include <osgserial/core/remnant.h>

#include <algorithm>
#include <unordered_map>

namespace osgserial {
namespace {

struct WrittenField {
    Bytes bytes;  ///< With an index into `objects` for each object.
    std::vector<Ref<Object>> objects;
    std::string loss;  ///< What the version had no place for, if anything.
};

/// Writes one field.
class CloneOutput final : public OutputStream {
public:
    CloneOutput(OutputIterator& iterator, int version, const FileHeader& header)
        : OutputStream(iterator, version), header_(header) {}

    int domainVersion(std::string_view domain) const override { return header_.domainVersion(domain); }
    bool uses(const LayoutVariant& /*variant*/) override { return false; }
    void reportLoss(std::string_view what) override { loss = what; }

    // In the shape of a record, since some fields ask whether an object comes next.
    void writeObject(const Ref<Object>& object) override {
        iterator().writeClassName("osg::Object");
        block([&] { writeArrayId(object); }, BlockKind::Object);
    }
    void writeImageRecord(const Ref<Image>& image) override { writeObject(image); }
    bool writeArrayId(const Ref<Object>& array) override {
        writeCount(objects.size());
        // A field makes a new stand-in when it is given what the old one stood for.
        objects.push_back(array && array->provenance.standsFor ? array->provenance.standsFor : array);
        return false;
    }

    std::vector<Ref<Object>> objects;
    std::string loss;

private:
    const FileHeader& header_;
};

/// Reads what a CloneOutput wrote.
class CloneInput final : public InputStream {
public:
    CloneInput(InputIterator& iterator, int version, const FileHeader& header, std::vector<Ref<Object>>& objects)
        : InputStream(iterator, version), header_(header), objects_(objects) {}

    int domainVersion(std::string_view domain) const override { return header_.domainVersion(domain); }
    bool uses(const LayoutVariant& /*variant*/) override { return false; }
    void found(const LayoutVariant& /*variant*/) override {}

    Ref<Object> readObject() override {
        std::uint32_t index = 0;
        iterator().readWord();
        block([&] { items(index); }, BlockKind::Object);
        return arrayWithId(index);
    }
    Ref<Image> readImageRecord() override { return as<Image>(readObject()); }
    Ref<Object>& arrayWithId(std::uint32_t id) override { return objects_.at(id); }

private:
    const FileHeader& header_;
    std::vector<Ref<Object>>& objects_;
};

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
    explicit Cloner(const Registry& registry)
        : registry_(registry),
          binary_(registry.findEncoding("osgb")),
          header_(newestHeader(registry)),
          layouts_(registry, header_, nullptr, [](const LayoutVariant&) { return ClassLayouts::Variant::Either; }) {
        if (binary_ == nullptr) throw Error(ErrorCode::Misuse, "cloning needs the registry's osgb encoding");
    }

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
                stack.push_back({step.original, copies_[step.original] = newLike(*step.original)});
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
        const WrittenField wanted = withCopies(write(field, original, version)), found = write(field, copy, version);
        return wanted.bytes == found.bytes && wanted.objects == found.objects;
    }

    void copyField(const ClassLayout& layout, const LayoutField& field, const Object& original, Object& copy) {
        switch (field.state(original, copy)) {
            case FieldState::Default: return;
            case FieldState::Unset: return field->codec->unset(field.valueIn(copy));
            case FieldState::Changed: break;
        }
        // A few fields hold more in older versions, such as a particle's drawable.
        int version = lastVersionOf(field);
        WrittenField written = write(field, original, version);
        while (!written.loss.empty() && version > oldestFileVersion) written = write(field, original, --version);
        if (!written.loss.empty()) {
            throw Error(ErrorCode::WouldLoseData,
                        Diagnostic{.message = "cannot clone " + written.loss, .fieldPath = layout.pathOf(field)});
        }
        written = withCopies(std::move(written));
        const OpenedInput opened = binary_->openInput(written.bytes, {.registry = registry_});
        CloneInput in(*opened.iterator, version, header_, written.objects);
        field.read(in, copy);
    }

    WrittenField write(const LayoutField& field, const Object& object, int version) const {
        MemorySink sink;
        const auto iterator = binary_->openOutput(sink, header_, registry_);
        CloneOutput out(*iterator, version, header_);
        field.write(out, object);
        iterator->finish();
        return {std::move(sink.bytes), std::move(out.objects), std::move(out.loss)};
    }

    WrittenField withCopies(WrittenField written) {
        for (Ref<Object>& object : written.objects) object = copyOf(object);
        return written;
    }

    const Registry& registry_;
    const Encoding* binary_;
    FileHeader header_;
    ClassLayouts layouts_;
    std::unordered_map<Ref<Object>, Ref<Object>> copies_;
};

}  // namespace

Ref<Object> detail::cloneGraph(const Registry& registry, const Ref<Object>& root) {
    Cloner cloner(registry);
    try {
        return cloner.copyOf(root);
    } catch (...) {
        cloner.dismantleCopies();
        throw;
    }
}

}  // namespace osgserial
