// Objects, their IDs, and what to do with words that no class knows.

#include "reader.h"

#include <osgserial/core/object_walk.h>
#include <osgserial/core/registry.h>
#include <osgserial/scene/node.h>

namespace osgserial::legacy {
namespace {

bool isControl(char letter) { return static_cast<unsigned char>(letter) < ' '; }

bool looksLikeClass(std::string_view name) {
    return name.find("::") != std::string_view::npos || ('A' <= name.front() && name.front() <= 'Z');
}

/// A keyword, with its value if that is a name: either of them may be the unknown word.
std::string startOfStatement(const Token& first, const Token& second) {
    const bool hasName = second.kind == Token::Kind::Word && !second.startsLine && second.text.front() >= 'A';
    return std::string(first.text) + (hasName ? " " + std::string(second.text) : "");
}

}  // namespace

Reader::Reader(std::string_view text, const Registry& registry, const ReadOptions& options)
    : Fields(true),
      registry_(registry),
      options_(options),
      text_(text),
      scanner_(text),
      lines_(text),
      trail_(options.limits.maxDepth) {
    if (options.folder) finder_ = FileFinder::forSceneIn(*options.folder, options.sources);
}

Document Reader::read() {
    std::vector<Ref<Object>> roots;
    try {
        for (objects(roots); token().kind != Token::Kind::End; objects(roots)) ignoreStatement();
    } catch (const Error& error) {
        if (error.diagnostic().position.unit != Position::Unit::None) throw;
        failAt(token().offset, error.what(), error.code());
    }

    Document document{.root = chooseRoot(roots)};
    document.header.content = as<Node>(document.root) ? ContentType::Scene : ContentType::Object;
    document.header.version = version_;
    document.omission = omission_;
    deliverNotes();
    return document;
}

Ref<Object> Reader::chooseRoot(const std::vector<Ref<Object>>& objects) {
    if (objects.empty()) {
        Scanner start(text_);
        while (start.token().isInRemark) start.advance();
        failAt(
            start.token().offset,
            "the file holds no object of a class that osgserial knows: it starts with " + inQuotes(start.token().text),
            ErrorCode::Unsupported);
    }
    const auto group = make<Group>();
    group->name = "import group";
    for (const Ref<Object>& each : objects) {
        if (Ref<Node> node = as<Node>(each)) group->children.push_back(std::move(node));
    }
    const std::size_t nodes = group->children.size();
    if (objects.size() > std::max<std::size_t>(nodes, 1))
        leaveOut("what is beside the root, and no node,", text_.size());
    return nodes > 1 ? group : nodes == 1 ? group->children.front() : objects.front();
}

bool Reader::anyObject(std::string_view label, Ref<Object>& member, Test fits) {
    if (token().kind != Token::Kind::Word || (!label.empty() && !token().is(label))) return false;
    const Scanner start = scanner_;
    if (!label.empty()) scanner_.advance();
    Ref<Object> found = token().is("Use") ? takeReference(fits) : takeDefinition(fits);
    if (!found) {
        scanner_ = start;
        return false;
    }
    if (!open_.empty() && as<Node>(found)) {
        Open& parent = open_.back();
        if (parent.awaitedChildren > 0) --parent.awaitedChildren;
        parent.hasNodeAtEndOfFile = token().kind == Token::Kind::End;
    }
    member = std::move(found);
    return true;
}

// An object that is still open would make a cycle, so it cannot be used.
Ref<Object> Reader::takeReference(Test fits) {
    const auto found = identified_.find(scanner_.peek().text);
    if (found == identified_.end() || !found->second.isComplete || !fits(*found->second.object)) return nullptr;
    scanner_.advance();
    scanner_.advance();
    return found->second.object;
}

Ref<Object> Reader::takeDefinition(Test fits) {
    if (token().kind != Token::Kind::Word || scanner_.peek().kind != Token::Kind::Open) return nullptr;
    const ClassTable::Entry* entry = ClassTable::instance().find(token().text);
    if (entry == nullptr || !fits(*entry->prototype)) return nullptr;

    Ref<Object> object = entry->create();
    open_.push_back({object, entry->name});
    scanner_.advance();
    const auto describe = [&] { entry->describe(*this, *object); };
    trail_.within(nullptr, [&] { takeStatements(describe, true); });
    setEnding(true);
    describe();
    setEnding(false);
    scanner_.advance();

    const auto identified = identified_.find(open_.back().id);
    if (identified != identified_.end() && identified->second.object == object) identified->second.isComplete = true;
    open_.pop_back();
    return object;
}

void Reader::takeId() {
    if (!token().is("UniqueID") || !scanner_.peek().isString()) return;
    scanner_.advance();
    open_.back().id = scanner_.take().text;
    identified_[open_.back().id] = {open_.back().object};
}

// Goes from a block's opening brace to its closing one.
void Reader::takeStatements(Body statements, bool mayHaveId) {
    const std::size_t blockOffset = scanner_.take().offset;
    while (token().kind != Token::Kind::Close) {
        if (mayHaveId && lacksOnlyLastBrace()) {
            const std::string problem = "the file ends without its last brace, so it may have been cut";
            if (options_.strict) failAt(text_.size() - 1, problem, ErrorCode::Truncated);
            return note(problem, text_.size() - 1);
        }
        requireMore(blockOffset);
        const std::size_t before = token().offset;
        if (mayHaveId) takeId();
        statements();
        if (token().offset == before) ignoreStatement();
    }
}

// OpenSceneGraph takes any cut file for whole. We do so only if nothing shows that more than the brace is missing.
bool Reader::lacksOnlyLastBrace() const {
    return open_.size() == 1 && open_.front().hasNodeAtEndOfFile && open_.front().awaitedChildren == 0;
}

// As in OpenSceneGraph, this takes one word and a block that follows it. The word after it may be a keyword.
void Reader::ignoreStatement() {
    requireMore(token().offset);
    const Token first = token();
    if (!open_.empty() && first.kind == Token::Kind::Word && std::ranges::any_of(first.text, isControl))
        fail("the file is damaged: found " + inQuotes(first.text));
    if (first.kind != Token::Kind::Open) scanner_.advance();

    const bool isReported = first.isInRemark || (ignoredUpTo_ == first.offset && !first.startsLine);
    const bool hasBlock = token().kind == Token::Kind::Open;
    if (first.is("Use") && token().isString()) {
        const std::string_view id = scanner_.take().text;
        if (!first.isInRemark && !isDefinedBefore(id, first.offset)) {
            failAt(
                first.offset,
                inQuotes(id) + " is used here, but not defined before; if its block was deleted or moved, put it here");
        }
        if (!first.isInRemark)
            leaveOut("the use of " + inQuotes(id) + ", which is no earlier object that fits here,", first.offset);
    } else if (hasBlock && first.kind == Token::Kind::Word && !first.isInRemark && looksLikeClass(first.text)) {
        const bool isKnown = ClassTable::instance().find(first.text) != nullptr;
        const std::string nearest = isKnown ? "" : ClassTable::instance().nearestName(first.text);
        const std::string suggestion = nearest.empty() ? "" : " (did you mean " + nearest + "?)";
        leaveOut((isKnown ? "a misplaced " : "the unknown class ") + inQuotes(first.text) + suggestion, first.offset);
    } else if (!isReported) {
        leaveOut("the unknown statement " + inQuotes(startOfStatement(first, token())), first.offset);
    }
    omitAt(first.isInRemark ? "a comment" : inQuotes(first.text), first.offset);
    if (token().kind == Token::Kind::Open) ignoreBlock();
    ignoredUpTo_ = token().offset;
}

bool Reader::isDefinedBefore(std::string_view id, std::size_t offset) {
    if (idOffsets_.empty()) {
        for (Scanner all(text_); all.token().kind != Token::Kind::End;) {
            if (all.take().is("UniqueID")) idOffsets_.try_emplace(all.token().text, all.token().offset);
        }
    }
    const auto found = idOffsets_.find(id);
    return found != idOffsets_.end() && found->second < offset;
}

void Reader::ignoreBlock() {
    const std::size_t blockOffset = scanner_.take().offset;
    for (std::size_t depth = 1; depth > 0; scanner_.advance()) {
        requireMore(blockOffset);
        if (token().kind == Token::Kind::Open) ++depth;
        if (token().kind == Token::Kind::Close) --depth;
    }
}

void Reader::claim(std::uint64_t bytes) {
    if (bytes > options_.limits.maxInflatedBytes - claimedBytes_) {
        failAt(token().offset,
               "the file's numbers ask for more than " + std::to_string(options_.limits.maxInflatedBytes) +
                   " bytes, which is the limit \"inflated\"",
               ErrorCode::LimitExceeded);
    }
    claimedBytes_ += bytes;
}

bool Reader::leadsTo(const Ref<Object>& from, const Object& target) {
    constexpr std::uint64_t bytesPerVisit = 1024;  // So that a file cannot ask for walks without end.
    bool isFound = false;
    forEachObject(registry_, from, [&](const Ref<Object>& object) {
        claim(bytesPerVisit);
        isFound = isFound || object.get() == &target;
    });
    return isFound;
}

void Reader::derive(Object& object, std::initializer_list<std::string_view> fieldNames) {
    const RegisteredClass* registered = registry_.findClass(object);
    if (registered == nullptr) return;
    for (const Associate& link : registered->chain) {
        for (const Serializer& serializer : link.wrapper->fields) {
            if (serializer.fillWhenAbsent != nullptr && std::ranges::count(fieldNames, serializer.name) > 0)
                serializer.fillWhenAbsent(object);
        }
    }
}

void Reader::note(const std::string& message, std::size_t offset) {
    const std::string place = open_.empty() ? "" : std::string(open_.back().className) + ": ";
    ++notes_.try_emplace(place + message, Note{offset}).first->second.times;
}

void Reader::leaveOut(const std::string& what, std::size_t offset) {
    if (options_.strict) failAt(offset, omissionOf(what).message, ErrorCode::WouldLoseData);
    note(what + " is left out", offset);
    omitAt(what, offset);
}

void Reader::omitAt(const std::string& what, std::size_t offset) {
    if (!omission_) omission_ = omissionOf(what, lines_.positionOf(offset));
}

void Reader::deliverNotes() const {
    std::multimap<std::size_t, std::string> inOrder;
    for (const auto& [message, first] : notes_) {
        inOrder.emplace(first.offset,
                        message + (first.times > 1 ? " (" + std::to_string(first.times) + " times)" : ""));
    }
    for (const auto& [offset, message] : inOrder)
        options_.onWarning({.message = message, .position = lines_.positionOf(offset)});
}

void Reader::requireMore(std::size_t blockOffset) const {
    if (token().kind == Token::Kind::EndInQuotes)
        failAt(token().offset, "the file ends within the string that starts here", ErrorCode::Truncated);
    if (token().kind != Token::Kind::End) return;
    const std::string blockLine = std::to_string(lines_.positionOf(blockOffset).value);
    failAt(text_.size() - 1, "the file ends before the block from line " + blockLine + " is closed",
           ErrorCode::Truncated);
}

void Reader::failAt(std::size_t offset, const std::string& message, ErrorCode code) const {
    throw Error(code, Diagnostic{.message = message,
                                 .position = lines_.positionOf(offset),
                                 .fieldPath = open_.empty() ? "" : std::string(open_.back().className)});
}

}  // namespace osgserial::legacy
