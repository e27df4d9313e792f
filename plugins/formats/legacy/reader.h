#pragma once

#include <osgserial/assets/file_finder.h>
#include <osgserial/core/field_trail.h>
#include <osgserial/core/line_counter.h>
#include <osgserial/core/reading.h>

#include <map>

#include "class_table.h"
#include "scanner.h"

namespace osgserial::legacy {

/// Reads one file. Its statements are in reader_statements.cpp, and the files that it names in reader_files.cpp.
class Reader final : public Fields {
public:
    Reader(std::string_view text, const Registry& registry, const ReadOptions& options);

    Document read();

    bool line(std::string_view key, Values values) override;
    bool block(std::string_view key, Values head, Body statements) override;
    bool numbers(std::string_view key, Values head, const NumberList& list) override;
    bool array(std::string_view key, Values head, Ref<Array>& elements) override;
    bool imageFile(std::string_view key, Values head, Ref<Image>& image) override;
    bool setAside(std::string_view key, Values values) override;
    void skip(std::string_view key) override;
    std::optional<std::string> textFile(std::string_view key) override;
    void warn(const std::string& message) override { note(message, token().offset); }
    void omit(const std::string& what) override { omitAt(what, token().offset); }
    void claim(std::uint64_t bytes) override;
    bool leadsTo(const Ref<Object>& from, const Object& target) override;
    void derive(Object& object, std::initializer_list<std::string_view> fieldNames) override;
    void limitFileVersion(int version) override { version_ = std::min(version_, version); }
    [[noreturn]] void fail(const std::string& message) const override { failAt(token().offset, message); }

private:
    struct Identified {
        Ref<Object> object;
        bool isComplete = false;
    };
    /// The object whose block is being read.
    struct Open {
        Ref<Object> object;
        std::string_view className;
        std::string_view id = {};
        std::uint32_t awaitedChildren = 0;  ///< Of the count that the file has stated.
        bool hasNodeAtEndOfFile = false;
    };
    struct Note {
        std::size_t offset = 0;
        std::size_t times = 0;
    };

    const Token& token() const { return scanner_.token(); }
    bool anyObject(std::string_view label, Ref<Object>& member, Test fits) override;
    Ref<Object> takeReference(Test fits);
    Ref<Object> takeDefinition(Test fits);
    void takeId();
    void takeStatements(Body statements, bool mayHaveId);
    bool lacksOnlyLastBrace() const;
    void ignoreStatement();
    void ignoreBlock();
    Ref<Object> chooseRoot(const std::vector<Ref<Object>>& objects);

    /// Takes the key and the values, or nothing. `next` is the kind of token that must follow, if any must.
    bool takeHead(std::string_view key, Values values, std::optional<Token::Kind> next = {});
    bool takeValue(const Value& value, std::string_view key, bool isStored);
    bool takeName(const Value& value, bool isStored);
    bool takeNumber(NumberType type, Value::Style style, void* number);
    std::size_t takeSomeNumbers(const NumberList& list, std::span<std::byte> room);
    void takeNumberBlock(const NumberList& list);

    void note(const std::string& message, std::size_t offset);
    /// A warning, or with ReadOptions::strict an error.
    void leaveOut(const std::string& what, std::size_t offset);
    void omitAt(const std::string& what, std::size_t offset);
    bool isDefinedBefore(std::string_view id, std::size_t offset);
    void deliverNotes() const;
    void requireMore(std::size_t blockOffset) const;
    [[noreturn]] void failAt(std::size_t offset, const std::string& message,
                             ErrorCode code = ErrorCode::Malformed) const;

    const Registry& registry_;
    const ReadOptions& options_;
    std::string_view text_;
    Scanner scanner_;
    LineCounter lines_;
    FieldTrail trail_;
    std::optional<FileFinder> finder_;  ///< Empty if the file has no folder.
    std::vector<Open> open_;
    std::unordered_map<std::string_view, Identified> identified_;
    std::optional<std::uint32_t> statedCount_;  ///< The Count in the head that was taken last.
    std::vector<std::byte> numberBytes_;
    std::map<std::string, Note> notes_;
    std::optional<Diagnostic> omission_;
    std::unordered_map<std::string_view, std::size_t> idOffsets_;  ///< Also of skipped blocks. Made when first needed.
    std::optional<std::size_t> ignoredUpTo_;  ///< The offset of the token after the last one that made no sense.
    std::uint64_t claimedBytes_ = 0;
    int version_ = defaultFileVersion;
};

}  // namespace osgserial::legacy
