#pragma once

// What most tests need: the three encodings, scenes spelled as text, and ways to take them there and back.

#include <osgserial/core/compare.h>
#include <osgserial/osgserial.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "support/catch.h"

/// Runs the rest of the test once for each encoding: `const std::string format = EACH_ENCODING;`
#define EACH_ENCODING GENERATE(std::string("osgb"), std::string("osgt"), std::string("osgx"))

namespace osgserial::test {

/// A text file: a header, then `body`.
std::string textFile(std::string_view body, int version = defaultFileVersion);
Document parse(std::string_view file, const ReadOptions& options = {});
/// The same as `parse(textFile(body, version))`.
Document parseBody(std::string_view body, int version = defaultFileVersion);

std::string save(const Document& document, const std::string& format, WriteOptions options = {});
Document roundTrip(const Document& document, const std::string& format, const WriteOptions& options = {});

template <class T>
Ref<T> roundTrip(const Ref<T>& root, const std::string& format, const WriteOptions& options = {}) {
    return as<T>(roundTrip(documentOf(root), format, options).root);
}

/// The differences, one to a line; empty if there are none.
std::string differences(const Document& left, const Document& right, const Registry& registry = standardRegistry());

/// The Error that `action` throws. The test fails if it throws none.
Error errorOf(const std::function<void()>& action);

bool contains(std::string_view text, std::string_view part);

/// Gathers warnings: `ReadOptions{.onWarning = warnings.collector()}`.
struct Warnings {
    std::vector<std::string> lines;
    std::function<void(const Warning&)> collector();
    bool mention(std::string_view part) const;
};

}  // namespace osgserial::test
