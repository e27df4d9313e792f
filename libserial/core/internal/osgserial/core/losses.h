#pragma once

#include <osgserial/core/object.h>
#include <osgserial/core/reading.h>
#include <osgserial/core/writing.h>

#include <map>
#include <set>
#include <string>

#pragma GCC visibility push(default)
namespace osgserial {

/// What a conversion leaves out, by kind and count, for one summary.
class Losses {
public:
    /// `kind` is a plural, or a class name. The summary shows the first `example`, and hides a count of 0.
    void add(const std::string& kind, std::size_t count = 1, std::string_view example = {});
    /// Counts the object once, however many instances it has.
    void add(const Object& object, const std::string& kind, std::string_view example = {});
    void addClassOf(const Object& object, const Registry& registry);

    /// A warning, or with `options.strict` an Error.
    void report(std::string_view format, const WriteOptions& options) const;
    void report(const ReadOptions& options) const;

    /// How the examples are spelled.
    NameEncoding names;

private:
    struct Entry {
        std::size_t count = 0;
        std::string example;
    };

    void report(const std::string& heading, bool isStrict, const std::function<void(const Warning&)>& onWarning) const;

    std::map<std::string, Entry> entries_;
    std::set<std::pair<const Object*, std::string>> counted_;
};

}  // namespace osgserial
#pragma GCC visibility pop
