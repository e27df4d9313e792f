// Statements that name another file. OpenSceneGraph loads it at once, and goes on without it if it is missing.

#include <osgserial/assets/legacy_statements.h>
#include <osgserial/core/sources.h>

#include "reader.h"

namespace osgserial::legacy {

bool Reader::imageFile(std::string_view key, Values head, Ref<Image>& image) {
    const Scanner start = scanner_;
    if (!takeHead(key, head)) return false;
    if (!token().isString()) {
        scanner_ = start;
        return false;
    }
    const Token name = scanner_.take();
    if (name.text.empty()) return true;

    const Ref<Image> named = externalImage(name.string());
    const std::optional<std::string> warning = warningIfMissing(*named, finder_);
    if (!warning) {
        image = named;
        return true;
    }
    note(*warning, name.offset);
    const std::size_t statementStart = start.token().offset;
    keepAside(*open_.back().object, std::string(text_.substr(statementStart, name.offset - statementStart)), named);
    return true;
}

std::optional<std::string> Reader::textFile(std::string_view key) {
    const std::size_t offset = token().offset;
    std::string name;
    if (!takeHead(key, {wordOrQuoted(name)})) return std::nullopt;

    std::optional<Bytes> content;
    try {
        if (finder_) content = finder_->read(name, options_.allowOutside);
    } catch (const Error& error) {
        if (error.code() != ErrorCode::NotAllowed) throw;
        failAt(offset, error.diagnostic().message, error.code());
    }
    if (!content) {
        note("the source " + inQuotes(name) + " is missing, so only .osg output will name it", offset);
        keepAside(*open_.back().object, std::string(key) + " " + withQuotes(name));
        return std::nullopt;
    }
    claim(content->size());
    return std::string(asText(*content));
}

}  // namespace osgserial::legacy
