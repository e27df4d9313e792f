#include "text_input.h"

#include <algorithm>
#include <cstring>
#include <functional>

namespace osgserial::osgt {
namespace {

bool startsWithLetter(std::string_view token) { return (token.front() | 0x20) >= 'a' && (token.front() | 0x20) <= 'z'; }

}  // namespace

OpenedInput TextInput::open(std::string_view file, const InputSettings& settings) {
    auto in = std::make_unique<TextInput>(file, settings);
    OpenedInput opened;
    in->readLabel(firstToken);
    opened.header.content = in->contentTypeNamed(in->takeToken("the content type"));
    in->readLabel("#Version");
    opened.header.version = in->readVersion(settings.layoutVersion);
    in->readLabel("#Generator");
    opened.generator = in->takeToken("the generator");
    in->noteGenerator(opened.generator);
    opened.generator.append(" ").append(in->takeToken("the generator's version"));
    opened.promisesAnnex = opened.generator.ends_with(annexMark);
    while (in->peekInRun() == "#CustomDomain") {
        in->readWord();
        opened.header.domains.push_back(in->readDomain());
    }
    opened.iterator = std::move(in);
    return opened;
}

TextInput::TextInput(std::string_view file, const InputSettings& settings)
    : TextualInputIterator(settings), file_(file), lines_(file) {
    setRun(file);
    noteLineEnds(file);
}

void TextInput::openBlock(BlockKind /*kind*/) {
    readLabel("{");
    blockStarts_.push_back(static_cast<std::size_t>(tokenStart_ - file_.data()));
}

void TextInput::closeBlock(BlockKind /*kind*/) {
    const std::string_view token = takeToken("}");
    if (token != "}") {
        fail(ErrorCode::Malformed, "expected }, found " + inQuotes(token) + "; the block that opens on line " +
                                       std::to_string(lines_.positionOf(blockStarts_.back()).value) +
                                       " holds more than its layout allows");
    }
    blockStarts_.pop_back();
}

void TextInput::checkCount(std::size_t count, bool expectsMore) {
    if (!skipSpaceInRun() || (*cursor_ == '}' && atBlockEnd()) != expectsMore || (expectsMore && shortList_)) return;
    const std::size_t endOfCount = file_.find_last_not_of(" \t\r\n", blockStarts_.back() - 1);
    Diagnostic problem = wrongCountAt(lines_.positionOf(endOfCount), count, expectsMore);
    if (!expectsMore) {
        problem.message += ", or lacks its } on line " + std::to_string(position().value);
        throw Error(ErrorCode::Malformed, std::move(problem));
    }
    // A } can also be a name in the list. If it is not, an error must follow.
    shortList_ = std::move(problem);
}

std::array<std::string_view, 3> TextInput::peekThree() {
    skipSpaceInRun();
    const char* const start = cursor_;
    std::array<std::string_view, 3> tokens;
    for (std::string_view& token : tokens) {
        token = peekInRun();
        cursor_ += token.size();
    }
    cursor_ = tokenStart_ = start;
    return tokens;
}

bool TextInput::atObject() {
    if (!looksLikeClassName(peekInRun())) return false;
    const auto tokens = peekThree();
    return tokens[1] == "{" && tokens[2] == "UniqueID";
}

std::string_view TextInput::peekLabel() {
    const std::string_view token = peekInRun();
    return token == "}" ? std::string_view() : token;
}

std::string_view TextInput::peekInnerLabel() {
    const auto tokens = peekThree();
    return tokens[1] == "{" ? tokens[2] : tokens[1];
}

std::string_view TextInput::peekWord() {
    const char* const lastToken = tokenStart_;
    const std::string_view word = peekLabel();
    tokenStart_ = lastToken;
    return word;
}

bool TextInput::startsLine(std::string_view token) const {
    const char* at = token.data();
    while (at[-1] != '\n' && isSpace(at[-1])) --at;
    return at[-1] == '\n';
}

// An unknown field runs until the next line that starts with a word, or in a file without lines the next known field.
// Its content is normalised, so that it is the same however often it is saved.
void TextInput::readUnknown(UnknownContentSink& sink) {
    const bool hasOwnLine = startsLine(peekInRun());
    bool isLineOpen = false;
    const auto endLine = [&] { sink.content(std::exchange(isLineOpen, false) ? "\n" : ""); };

    std::size_t depth = 0;
    for (bool isFirst = true;; isFirst = false) {
        const std::string_view token = peekInRun();
        if (token.empty()) fail(ErrorCode::Truncated, "the file ends where } should follow");
        const bool isNewLine = startsLine(token);
        const bool startsNextField =
            isNewLine || !isLineOpen ? startsWithLetter(token) : !hasOwnLine && sink.isFieldName(token);
        if (depth == 0 && !isFirst && (token == "}" || startsNextField)) return endLine();

        if (isNewLine || token == "}") endLine();
        const bool isImageRecord = token == "ClassName" && peekThree()[2] == "UniqueID";
        if (isImageRecord ? sink.imageRecord() : atObject() && sink.object()) {
            isLineOpen = false;
            continue;
        }
        sink.content((std::exchange(isLineOpen, true) ? " " : "") + normalised(token));
        cursor_ += token.size();
        if (token == "{") ++depth;
        if (token == "}") --depth;
        if (token == "{" || token == "}") endLine();
    }
}

std::string TextInput::readRest() {
    if (!skipSpaceInRun()) return {};
    return normalised({std::exchange(cursor_, runEnd_), runEnd_});
}

std::uint64_t TextInput::offset() {
    skipSpaceInRun();
    return static_cast<std::uint64_t>(cursor_ - file_.data());
}

// The objects of one list are indented alike.
std::optional<std::uint64_t> TextInput::guessLaterObject(std::uint64_t start, std::uint64_t distance) const {
    const std::size_t lineBreak = file_.find_last_not_of(" \t", start - 1);
    if (file_[lineBreak] != '\n' || start + distance >= file_.size()) return std::nullopt;
    const std::string indentation(file_.substr(lineBreak, start - lineBreak));
    const std::string wanted = indentation + "osg";
    const std::string_view ahead = file_.substr(start + distance, 4 * distance);
    const auto found =
        std::search(ahead.begin(), ahead.end(), std::boyer_moore_horspool_searcher(wanted.begin(), wanted.end()));
    if (found == ahead.end()) return std::nullopt;
    return &*found + indentation.size() - file_.data();
}

std::unique_ptr<InputIterator> TextInput::branch() const {
    auto branch = std::make_unique<TextInput>(*this);
    branch->lines_ = LineCounter();
    branch->workAlone([](const Warning& warning) { throw Error(ErrorCode::Malformed, warning); });
    return branch;
}

}  // namespace osgserial::osgt
