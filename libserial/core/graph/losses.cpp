#include <osgserial/core/losses.h>
#include <osgserial/core/registry.h>
#include <osgserial/core/remnant.h>
#include <osgserial/core/text.h>

namespace osgserial {

void Losses::add(const std::string& kind, std::size_t count, std::string_view example) {
    if (count == 0) return;
    Entry& entry = entries_[kind];
    entry.count += count;
    if (entry.example.empty()) entry.example = names.shown(example);
}

void Losses::add(const Object& object, const std::string& kind, std::string_view example) {
    if (counted_.emplace(&object, kind).second) add(kind, 1, example);
}

void Losses::addClassOf(const Object& object, const Registry& registry) {
    const Object& original = object.provenance.standsFor ? *object.provenance.standsFor : object;
    if (const auto* unknown = dynamic_cast<const UnknownObject*>(&original)) return add(original, unknown->className);
    const RegisteredClass* registered = registry.findClass(original);
    add(original, registered != nullptr ? std::string(registered->wrapper->name) : "objects of unregistered classes");
}

void Losses::report(std::string_view format, const WriteOptions& options) const {
    report("not kept in " + std::string(format), options.strict, options.onWarning);
}

void Losses::report(const ReadOptions& options) const {
    report("not kept in the scene", options.strict, options.onWarning);
}

void Losses::report(const std::string& heading, bool isStrict,
                    const std::function<void(const Warning&)>& onWarning) const {
    if (entries_.empty()) return;
    std::vector<std::string> items;
    for (const auto& [kind, entry] : entries_) {
        const std::string example =
            entry.example.empty() ? "" : (entry.count > 1 ? ", such as " : ": ") + inQuotes(entry.example);
        items.push_back(kind + " (" + std::to_string(entry.count) + example + ")");
    }
    const Diagnostic summary{heading + ": " + join(items, ", ")};
    if (isStrict) throw Error(ErrorCode::WouldLoseData, summary);
    onWarning(summary);
}

}  // namespace osgserial
