#pragma once

#include <osgserial/core/field_trail.h>
#include <osgserial/core/format.h>
#include <osgserial/core/losses.h>
#include <osgserial/core/output_buffer.h>

#include <set>
#include <unordered_set>

#include "class_table.h"

namespace osgserial::legacy {

/// Writes one file. Its statements are in writer_statements.cpp.
class Writer final : public Fields {
public:
    Writer(const Document& document, Destination& destination, const Registry& registry, const WriteOptions& options);

    void write();

    bool line(std::string_view key, Values values) override;
    bool block(std::string_view key, Values head, Body statements) override;
    bool numbers(std::string_view key, Values head, const NumberList& list) override;
    bool array(std::string_view key, Values head, Ref<Array>& elements) override;
    bool imageFile(std::string_view key, Values head, Ref<Image>& image) override;
    void warn(const std::string& message) override { warnings_.insert(message); }
    void claim(std::uint64_t bytes) override;
    void lose(std::string_view kind, std::size_t count = 1) override { losses_.add(std::string(kind), count); }
    [[noreturn]] void fail(const std::string& message) const override {
        throw Error(ErrorCode::Unsupported, Diagnostic{.message = message, .fieldPath = std::string(className_)});
    }

private:
    void findSharedObjects();
    bool anyObject(std::string_view label, Ref<Object>& member, Test fits) override;
    bool canWrite(const Object* object, Test fits) const override { return classFor(object, fits) != nullptr; }
    /// The object's class, or for a node the nearest of its bases that the format has and that fits.
    const ClassTable::Entry* classFor(const Object* object, Test fits) const;
    /// A new ID if the object is shared, and otherwise none.
    std::string assignId(const Ref<Object>& object, std::string_view className);
    void writeContent(const Ref<Object>& object, const ClassTable::Entry& entry);
    void writeRemnant(const Object& object);
    void markHeld(const void* member) override { held_.push_back(member); }
    /// Lists the fields that differ from `fresh`, and whose members are not in `held_` from `firstHeld` on.
    void loseUnheldFields(const Object& object, const Object& fresh, std::size_t firstHeld);
    const std::string& fileNameOf(const Ref<Image>& image);

    /// Starts a line. False, with nothing written, if a value has no spelling.
    bool writeHead(std::string_view key, Values values);
    bool writeValue(const Value& value);
    void writeNumbers(NumberType type, Value::Style style, const void* first, std::size_t count);
    void writeWord(std::string_view word);
    void writeBlock(Body statements);
    void writeNumberBlock(const NumberList& list);
    void endLine();

    const Document& document_;
    Destination& destination_;
    const Registry& registry_;
    const WriteOptions& options_;
    OutputBuffer out_;
    std::string line_;  ///< Without its indentation.
    std::size_t level_ = 0;
    FieldTrail trail_;
    std::string_view className_;  ///< Of the innermost object, for messages.
    std::unordered_set<const Object*> shared_;
    std::unordered_map<const Object*, std::string> ids_;
    std::unordered_set<const Object*> open_;
    std::unordered_map<const Image*, std::string> fileNames_;

    std::vector<const void*> held_;
    Losses losses_;
    std::set<std::string> warnings_;
};

}  // namespace osgserial::legacy
