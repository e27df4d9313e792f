#include "field_copier.h"

#include <osgserial/core/encoding.h>
#include <osgserial/core/input_stream.h>
#include <osgserial/core/output_stream.h>

#include "graph/stand_ins.h"

namespace osgserial {
namespace {

/// Writes one field.
class FieldOutput final : public OutputStream {
public:
    FieldOutput(const Registry& registry, OutputIterator& iterator, int version, const FileHeader& header)
        : OutputStream(iterator, version), registry_(registry), header_(header) {}

    int domainVersion(std::string_view domain) const override { return header_.domainVersion(domain); }
    bool uses(const LayoutVariant& /*variant*/) override { return false; }
    void reportLoss(std::string_view what) override { loss = what; }

    // In the shape of a record, since some fields ask whether an object comes next.
    void writeObject(const Ref<Object>& object) override {
        iterator().writeClassName("osg::Object");
        block([&] { writeArrayId(object); }, BlockKind::Object);
    }
    void writeWeakObject(const Ref<Object>& object) override {
        writeObject(object);
        // A weak reference's stand-in does not own its original. See weakStandInFor().
        links.back() = {Ref<Object>(object, links.back().object.get()), true};
    }
    void writeImageRecord(const Ref<Image>& image) override { writeObject(image); }
    bool writeArrayId(const Ref<Object>& array) override {
        writeCount(links.size());
        // A field makes a new stand-in when it is given what the old one stood for.
        const bool isStandIn = array && array->provenance.standsFor;
        if (isStandIn) requireUnedited(registry_, *array);
        links.push_back({isStandIn ? array->provenance.standsFor : array});
        return false;
    }

    std::vector<WrittenField::Link> links;
    std::string loss;

private:
    const Registry& registry_;
    const FileHeader& header_;
};

/// Reads what a FieldOutput wrote.
class FieldInput final : public InputStream {
public:
    FieldInput(InputIterator& iterator, int version, const FileHeader& header, std::vector<WrittenField::Link>& links)
        : InputStream(iterator, version), header_(header), links_(links) {}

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
    Ref<Object>& arrayWithId(std::uint32_t id) override { return links_.at(id).object; }

private:
    const FileHeader& header_;
    std::vector<WrittenField::Link>& links_;
};

}  // namespace

FieldCopier::FieldCopier(const Registry& registry, std::vector<Domain> domains)
    : registry_(registry), binary_(registry.findEncoding("osgb")) {
    if (binary_ == nullptr) throw Error(ErrorCode::Misuse, "copying a field needs the registry's osgb encoding");
    header_.version = newestFileVersion;
    header_.domains = std::move(domains);
}

WrittenField FieldCopier::write(const LayoutField& field, const Object& object, int version) const {
    MemorySink sink;
    const auto iterator = binary_->openOutput(sink, header_, registry_);
    FieldOutput out(registry_, *iterator, version, header_);
    field.write(out, object);
    iterator->finish();
    return {std::move(sink.bytes), std::move(out.links), std::move(out.loss)};
}

void FieldCopier::read(const LayoutField& field, WrittenField written, Object& object, int version) const {
    const OpenedInput opened = binary_->openInput(written.bytes, {.registry = registry_});
    FieldInput in(*opened.iterator, version, header_, written.links);
    field.read(in, object);
}

bool FieldCopier::isRestored(const LayoutField& unstored, const Object& object, const ClassLayout& layout,
                             int version) const {
    const Ref<Object> readBack = layout.wrapper->create();
    for (const LayoutField& field : layout.stored) {
        const FieldState state = field.state(object, *readBack);
        if (state == FieldState::Unset) field->codec->unset(field.valueIn(*readBack));
        if (state != FieldState::Changed) continue;
        WrittenField written = write(field, object, version);
        // A setter may change the objects that it is given, and these are the scene's.
        if (written.links.empty()) read(field, std::move(written), *readBack, version);
    }
    for (const Serializer* field : layout.upgraded) field->upgrade(*readBack);

    const FieldState state = unstored.state(object, *readBack);
    if (state != FieldState::Changed) return state == FieldState::Default;
    // An optional that is set counts as changed even from itself, so its bytes must tell.
    return unstored.state(*readBack, *readBack) == FieldState::Changed &&
           write(unstored, object, version) == write(unstored, *readBack, version);
}

}  // namespace osgserial
