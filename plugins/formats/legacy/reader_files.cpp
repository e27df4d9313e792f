// Statements that name another file. OpenSceneGraph loads it at once, and goes on without it if it is missing.

#include <osgserial/core/remnant.h>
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

    const auto named = make<Image>();
    named->storage = Image::Storage::External;
    named->fileName = name.string();
    const bool isUrl = named->fileName.find("://") != std::string::npos;
    if (!finder_ || isUrl || finder_->find(named->fileName)) {
        image = named;
        return true;
    }
    note("the image " + finder_->quoted(named->fileName) +
             " is missing, so only .osg output will name it; put it beside the file or in OSG_FILE_PATH",
         name.offset);
    const std::size_t statementStart = start.token().offset;
    keepAside(std::string(text_.substr(statementStart, name.offset - statementStart)), named);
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
        keepAside(std::string(key) + " " + withQuotes(name), nullptr);
        return std::nullopt;
    }
    claim(content->size());
    return std::string(asText(*content));
}

void Reader::keepAside(std::string statement, Ref<Image> image) {
    Ref<Remnant>& remnant = open_.back().object->provenance.remnant;
    if (!remnant) remnant = std::make_shared<Remnant>(Remnant{std::string(remnantDialect), {}});
    const bool isImage = image != nullptr;
    remnant->pieces.push_back({std::move(statement), std::move(image), isImage});
}

}  // namespace osgserial::legacy
