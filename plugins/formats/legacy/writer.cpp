// Objects, their IDs, and the account of what is lost.

#include "writer.h"

#include <osgserial/assets/assets.h>
#include <osgserial/core/object_walk.h>
#include <osgserial/core/registry.h>
#include <osgserial/core/remnant.h>
#include <osgserial/scene/node.h>

#include <utility>

#include "scanner.h"

namespace osgserial::legacy {

Writer::Writer(const Document& document, Destination& destination, const Registry& registry,
               const WriteOptions& options)
    : Fields(false),
      document_(document),
      destination_(destination),
      registry_(registry),
      options_(options),
      out_(destination.sink),
      trail_(options.limits.maxDepth) {}

void Writer::write() {
    Ref<Object> root = document_.root;
    // An Image block holds no picture.
    const Object& plain = *root;
    if (typeid(plain) == typeid(Image) || !canWrite(&plain, &detail::isInstance<Object>)) {
        const RegisteredClass* registered = registry_.findClass(plain);
        fail("the root is " + (registered != nullptr ? std::string(registered->wrapper->name) : "of an unknown class") +
             ", which an .osg file cannot hold; write .osgt instead");
    }
    findSharedObjects();
    object(root);
    out_.flush();
    if (document_.rest) lose("what followed the root");
    losses_.report("osg", options_);
    for (const std::string& message : warnings_) options_.onWarning({message});
}

void Writer::findSharedObjects() {
    std::unordered_set<const Object*> seen;
    forEachObject(registry_, document_.root, [&](const Ref<Object>& holder) {
        for (const Reference& reference : referencesOf(registry_, *holder)) {
            if (!seen.insert(reference.object.get()).second) shared_.insert(reference.object.get());
        }
    });
}

const ClassTable::Entry* Writer::classFor(const Object* object, Test fits) const {
    if (object == nullptr || open_.contains(object)) return nullptr;
    if (const ClassTable::Entry* own = ClassTable::instance().find(typeid(*object))) return own;

    const RegisteredClass* registered = registry_.findClass(*object);
    if (registered == nullptr || !detail::isInstance<Node>(*object)) return nullptr;
    const ClassTable::Entry* nearest = nullptr;
    for (const Associate& link : registered->chain) {
        const ClassTable::Entry* base = ClassTable::instance().find(*link.wrapper->type);
        if (base != nullptr && fits(*base->prototype) && link.wrapper->isInstance(*object)) nearest = base;
    }
    return nearest;
}

bool Writer::anyObject(std::string_view label, Ref<Object>& member, Test fits) {
    if (!member) return false;
    const Object& plain = *member;
    if (open_.contains(&plain)) {
        lose("references that close a cycle");
        return false;
    }
    const ClassTable::Entry* entry = classFor(&plain, fits);
    const bool isOwnClass = entry != nullptr && entry == ClassTable::instance().find(typeid(plain));
    if (!isOwnClass || plain.described || plain.provenance.standsFor) losses_.addClassOf(plain, registry_);
    if (entry == nullptr) return false;

    writeWord(label);
    if (const auto id = ids_.find(&plain); id != ids_.end()) {
        writeWord("Use " + id->second);
        endLine();
    } else {
        writeWord(entry->name);
        writeBlock([&] { trail_.within(nullptr, [&] { writeContent(member, *entry); }); });
    }
    return true;
}

std::string Writer::assignId(const Ref<Object>& object, std::string_view className) {
    if (!shared_.contains(object.get())) return {};
    const std::string id = std::string(className.substr(className.rfind(':') + 1)) + "_" + std::to_string(ids_.size());
    return ids_[object.get()] = id;
}

void Writer::writeContent(const Ref<Object>& object, const ClassTable::Entry& entry) {
    if (std::string id = assignId(object, entry.name); !id.empty()) field("UniqueID", word(id));
    const std::size_t firstHeld = held_.size();
    open_.insert(object.get());
    const std::string_view outer = std::exchange(className_, entry.name);
    entry.describe(*this, *object);
    className_ = outer;
    open_.erase(object.get());
    writeRemnant(*object);
    loseUnheldFields(*object, *entry.prototype, firstHeld);
    held_.resize(firstHeld);
}

// It may have come through a file of another kind, so only its words and strings are passed on.
void Writer::writeRemnant(const Object& object) {
    const Ref<Remnant>& remnant = object.provenance.remnant;
    if (!remnant) return;
    if (remnant->dialect != legacyDialect) return lose("unknown fields");
    for (const Remnant::Piece& piece : remnant->pieces) {
        for (Scanner scanner(piece.content); scanner.token().isString(); scanner.advance()) {
            const Token& token = scanner.token();
            writeWord(token.kind == Token::Kind::Word ? token.string() : withQuotes(token.string()));
        }
        if (const Ref<Image> image = as<Image>(piece.object)) writeWord(withQuotes(fileNameOf(image)));
        endLine();
    }
}

// The wrappers know every member that a scene can have.
void Writer::loseUnheldFields(const Object& object, const Object& fresh, std::size_t firstHeld) {
    const RegisteredClass* registered = registry_.findClass(typeid(fresh));
    if (registered == nullptr) return;
    for (const Associate& link : registered->chain) {
        for (const Serializer& serializer : link.wrapper->fields) {
            const void* member = serializer.valueIn(object);
            const bool spansMembers = member == &object;
            if (spansMembers || std::ranges::count(std::span(held_).subspan(firstHeld), member) > 0) continue;
            if (serializer.state(object, fresh) != FieldState::Changed) continue;
            lose(std::string(link.wrapper->name) + "/" + std::string(serializer.name));
            markHeld(member);
        }
    }
}

// An embedded image becomes a side file.
const std::string& Writer::fileNameOf(const Ref<Image>& image) {
    if (image->data.empty()) return image->fileName;
    const auto [entry, isNew] = fileNames_.try_emplace(image.get(), image->fileName);
    if (!isNew) return entry->second;

    if (destination_.path.empty()) {
        lose("embedded images, since only output to a file can have side files");
        return entry->second;
    }
    const auto copy = make<Image>(*image);
    copy->userDataContainer = nullptr;
    copy->bufferObject = nullptr;
    copy->provenance = {};
    externaliseImages(registry_, copy, destination_.path.parent_path(), destination_.sideFiles, {FileFinder({})});
    if (!copy->data.empty()) lose("images whose pixels no image file holds exactly");
    return entry->second = copy->fileName;
}

void Writer::claim(std::uint64_t bytes) {
    if (bytes <= options_.limits.maxInflatedBytes) return;
    throw Error(ErrorCode::LimitExceeded, "a geometry would grow beyond the limit \"inflated\"");
}

}  // namespace osgserial::legacy
