#pragma once

#include <osgserial/core/document.h>
#include <osgserial/core/iterator.h>
#include <osgserial/core/output_buffer.h>

#include <set>
#include <string>
#include <string_view>

#pragma GCC visibility push(default)
namespace osgserial {

/// The base for encodings that spell items as tokens. It makes the tokens; a derived class places them.
class TextualOutputIterator : public OutputIterator {
public:
    bool isBinary() const final { return false; }
    void allowThreads(unsigned threads) final;
    void writeBool(bool value) final { putValue(value ? "TRUE" : "FALSE"); }
    void writeNumbers(NumberType type, const void* numbers, std::size_t count, std::size_t perLine) final;
    void writeHex(NumberType type, std::uint32_t value) final;
    void writeEnum(std::int32_t value, NameTable names) final;
    void writeFlags(std::uint32_t value, NameTable names) final;
    void writeWord(std::string_view word) final;
    void writeString(std::string_view text) final;
    void writeBlob(ByteView bytes) final;
    void writeUnknown(std::string_view content) final;
    void writeRest(std::string_view rest) override { writeUnknown(rest); }
    std::vector<std::string> finish() override;

protected:
    static constexpr std::size_t longestRowSeparator = 256;

    explicit TextualOutputIterator(ByteSink& sink) : out_(sink) {}

    static std::string_view nameOf(ContentType content);

    /// Prepares for a number, bool or string, which the caller then appends.
    virtual void beginValue() = 0;
    /// A word or the name of a value, free of white space.
    virtual void putName(std::string_view name) = 0;
    /// What goes between two lines of numbers: at most `longestRowSeparator` bytes, valid until the next call.
    virtual std::string_view rowSeparator() = 0;
    /// Appends part of a token that may hold any byte that the encoding can.
    virtual void appendEscaped(std::string_view text) = 0;
    virtual bool holdsControlCharacters() const = 0;

    /// The word itself, or if no token can hold it a spelling that only we read back.
    std::string spellWord(std::string_view word);
    void warn(std::string message) { warnings_.insert(std::move(message)); }

    OutputBuffer out_;

private:
    void putValue(std::string_view token);
    bool needsEscape(char c) const;

    std::set<std::string> warnings_;
    unsigned threads_ = 1;
};

}  // namespace osgserial
#pragma GCC visibility pop
