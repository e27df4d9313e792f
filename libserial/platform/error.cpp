#include <osgserial/core/error.h>
#include <osgserial/platform/charset.h>

namespace osgserial {

std::string Diagnostic::toString() const {
    std::string line = file;
    const std::string number = std::to_string(position.value);
    const auto add = [&](const std::string& part) {
        if (!part.empty()) line += (line.empty() ? "" : ": ") + part;
    };
    switch (position.unit) {
        case Position::Unit::None: break;
        case Position::Unit::Line: line += (file.empty() ? "line " : ":") + number; break;
        case Position::Unit::Byte: add("byte " + number); break;
        case Position::Unit::InflatedByte: add("byte " + number + " of the inflated payload"); break;
    }
    add(fieldPath);
    add(message);
    return printable(line);
}

Error::Error(ErrorCode code, Diagnostic diagnostic)
    : code_(code), diagnostic_(std::move(diagnostic)), line_(diagnostic_.toString()) {}

Error Error::inFile(std::string_view file) const {
    Diagnostic located = diagnostic_;
    if (located.file.empty()) located.file = file;
    return {code_, std::move(located)};
}

std::string inQuotes(std::string_view text) {
    constexpr std::size_t longest = 120;
    return '"' + std::string(text.substr(0, longest)) + (text.size() > longest ? "...\"" : "\"");
}

std::string printable(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        const auto byte = static_cast<unsigned char>(text.front());
        const std::size_t length = utf8SequenceLength(text);
        const bool isC1Control = length == 2 && byte == 0xC2 && static_cast<unsigned char>(text[1]) < 0xA0;
        if (length == 0 || byte < 0x20 || byte == 0x7F || isC1Control) {
            constexpr std::string_view digits = "0123456789abcdef";
            shown += {'\\', 'x', digits[byte >> 4], digits[byte & 15]};
            text.remove_prefix(1);
        } else {
            shown += text.substr(0, length);
            text.remove_prefix(length);
        }
    }
    return shown;
}

}  // namespace osgserial
