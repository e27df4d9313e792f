#pragma once

#include <osgserial/core/encoding.h>

#include <functional>
#include <string>
#include <string_view>

#pragma GCC visibility push(default)
namespace osgserial {

/// The base for encodings that spell items as tokens between white space. It parses the tokens; a derived class
/// supplies the runs of text that hold them, and the structure.
class TextualInputIterator : public InputIterator {
public:
    bool isBinary() const final { return false; }
    bool readBool() final;
    void readNumbers(NumberType type, void* numbers, std::size_t count) final;
    std::uint32_t readHex(NumberType type) final;
    std::int32_t readEnum(NameTable names) final;
    std::uint32_t readFlags(NameTable names) final;
    std::string_view readWord() override;
    std::string_view readString() final;
    void readBlob(Bytes& bytes) final;
    void readLabel(std::string_view label) override;
    bool atString() override { return skipSpaceInRun() && *cursor_ == '"'; }
    std::optional<Diagnostic> omission() const final { return omission_; }

protected:
    explicit TextualInputIterator(const InputSettings& settings)
        : onWarning_(settings.onWarning), threads_(settings.threads) {}

    static bool isSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
    /// Whether the word has the form `library::Class`.
    static bool looksLikeClassName(std::string_view word);

    /// Moves on to the next run of text with setRun(). False at the end of the input.
    virtual bool nextRun() = 0;

    void setRun(std::string_view run);
    /// Whether the current run has another token; the cursor then stands on it.
    bool skipSpaceInRun();
    /// The next token of the current run, or nothing. A quoted string counts as one, with its quotes.
    std::string_view peekInRun();
    /// The next token, from whichever run has one. `expected` is for the message at the end of the input.
    std::string_view takeToken(std::string_view expected);
    /// A token from peekInRun() as unknown content keeps it.
    std::string normalised(std::string_view token) const;
    [[noreturn]] void failOn(std::string_view expected, std::string_view found) const;

    static Diagnostic wrongCountAt(Position position, std::size_t count, bool isTooHigh);

    void warn(std::string message) const;
    /// Notes that `what` is not kept, unless something earlier was not.
    void omit(std::string_view what, Position position);
    bool hasOmission() const { return omission_.has_value(); }
    /// For a copy that another thread uses.
    void workAlone(std::function<void(const Warning&)> onWarning) {
        onWarning_ = std::move(onWarning);
        threads_ = 1;
    }

    ContentType contentTypeNamed(std::string_view name) const;
    /// Reads the values that follow the header's `Version`, `Generator` and `CustomDomain`.
    int readVersion(std::optional<int> layoutVersion);
    void noteGenerator(std::string_view name) { isOurOwn_ = name == "osgserial"; }
    bool isOurOwn() const { return isOurOwn_; }
    Domain readDomain();
    /// A file whose first line ends in CR LF has had all its line ends changed, those in strings too.
    void noteLineEnds(std::string_view file);

    const char* cursor_ = nullptr;
    const char* runEnd_ = nullptr;
    const char* tokenStart_ = nullptr;  ///< Of the token last read or looked at.

private:
    void skipToToken(std::string_view expected);
    const char* endOfString(const char* openingQuote) const;
    template <class T>
    T readAnyNumber();
    std::string_view unescapeString(std::string_view body);

    std::function<void(const Warning&)> onWarning_;
    unsigned threads_;
    std::optional<Diagnostic> omission_;
    std::string scratch_;
    int version_ = 0;
    bool isOurOwn_ = false;
    bool hasCrLf_ = false;
};

}  // namespace osgserial
#pragma GCC visibility pop
