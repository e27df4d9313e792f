#pragma once

#include <osgserial/core/textual_output.h>

#include <utility>

namespace osgserial {

/// The base of an iterator that spells a value for people: one line of tokens, with a space between them.
class SingleLineOutput : public TextualOutputIterator {
public:
    explicit SingleLineOutput(ByteSink& sink) : TextualOutputIterator(sink) {}

    std::string dialect() const override { return {}; }
    void endLine() override {}

protected:
    void put(std::string_view token) {
        beginValue();
        appendEscaped(token);
    }

private:
    bool holdsControlCharacters() const override { return true; }
    void appendEscaped(std::string_view text) override {
        if (!text.empty()) out_.append(text);
    }
    void beginValue() override {
        if (std::exchange(hasValue_, true)) out_.append(' ');
    }

    bool hasValue_ = false;
};

}  // namespace osgserial
