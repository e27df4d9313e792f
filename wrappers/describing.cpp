#include <osgserial/core/files.h>
#include <osgserial/core/module.h>
#include <osgserial/core/registry.h>
#include <osgserial/wrappers/describer.h>
#include <osgserial/wrappers/describing.h>

#include <algorithm>
#include <iterator>
#include <optional>
#include <string>

namespace osgserial {
namespace fs = std::filesystem;
namespace {

bool awaitsLayout(const FieldDescription& field) { return field.type == "user" || field.type.ends_with('?'); }

/// A name can come twice in a class, for different versions.
FieldDescription* successorOf(const FieldDescription& old, std::vector<FieldDescription>& fields) {
    FieldDescription* found = nullptr;
    for (FieldDescription& field : fields) {
        if (field.name == old.name && (found == nullptr || field.versions.first == old.versions.first)) found = &field;
    }
    return found;
}

void keepHandEdits(const ClassDescription& old, ClassDescription& fresh, std::vector<Diagnostic>& warnings) {
    if (old.domain == fresh.domain) fresh.domainVersion = std::max(fresh.domainVersion, old.domainVersion);
    // Of a class that gave no fresh object, the defaults are the user's.
    const bool keepsDefaults = fresh.isAbstract && !old.isAbstract;
    if (keepsDefaults) {
        fresh.isAbstract = false;
        fresh.base = old.base;
        fresh.defaults = old.defaults;
    }
    for (const FieldDescription& field : old.fields) {
        if (awaitsLayout(field)) continue;
        FieldDescription* successor = successorOf(field, fresh.fields);
        if (successor != nullptr && keepsDefaults) successor->defaultValue = field.defaultValue;
        if (successor != nullptr && awaitsLayout(*successor)) {
            // A field that has turned into a user serializer no longer has its old type.
            if (successor->type == "user" && !field.type.starts_with("user")) continue;
            successor->type = field.type;
            if (successor->defaultValue.empty()) successor->defaultValue = field.defaultValue;
        } else if (field.type.starts_with("user")) {
            warnings.push_back(
                {old.name + "/" + field.name + " is no longer a user serializer, so its layout is gone: " + field.type,
                 old.file});
        }
    }
}

}  // namespace

std::vector<ClassDescription> describeLibraries(const Registry& registry, const std::vector<fs::path>& libraries,
                                                const std::function<void(const Warning&)>& onWarning) {
    const auto& describer = loadModule<Describer>("describe", "describing classes, and comes with osgserial-adapter");
    for (const fs::path& library : libraries) describer.load(library);
    std::vector<ClassDescription> classes = describer.classesBeyond(registry, onWarning);
    if (classes.empty()) {
        throw Error(ErrorCode::Misuse,
                    "these libraries register no wrapper for a class that is new to osgserial; name those that hold "
                    "REGISTER_OBJECT_WRAPPER");
    }
    return classes;
}

std::vector<Diagnostic> saveDescriptions(const Registry& registry, std::vector<ClassDescription> classes,
                                         const fs::path& file) {
    std::vector<Diagnostic> warnings;
    const std::optional<FileVersion> existing = FileVersion::of(file);
    const bool hasContent = existing && existing->size > 0;
    if (hasContent) {
        for (const ClassDescription& old : readClasses(file)) {
            const auto fresh = std::ranges::find(classes, old.name, &ClassDescription::name);
            fresh != classes.end() ? keepHandEdits(old, *fresh, warnings) : classes.push_back(old);
        }
    }
    const std::string text = toText(classes);
    // If the trial fails, a new file is there to be mended, and an old one is as it was.
    if (!hasContent) writeFile(file, asBytes(text));
    Registry trial = registry;
    std::ranges::move(addClasses(trial, parseClasses(text, file.string())), std::back_inserter(warnings));
    if (hasContent) writeFile(file, asBytes(text));
    return warnings;
}

}  // namespace osgserial
