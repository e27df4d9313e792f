#include <osgserial/core/chains.h>
#include <osgserial/core/class_layout.h>
#include <osgserial/core/compressor.h>
#include <osgserial/core/encoding.h>
#include <osgserial/core/error.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/core/registry.h>
#include <osgserial/core/text.h>

#include <algorithm>

#include "field_checks.h"

namespace osgserial {
namespace {

[[noreturn]] void refuse(const ObjectWrapper& wrapper, const std::string& reason) {
    throw Error(ErrorCode::Misuse, "cannot register " + std::string(wrapper.name) + ": " + reason);
}

template <class T>
const T& required(const std::shared_ptr<const T>& addition) {
    if (!addition) throw Error(ErrorCode::Misuse, "cannot register a null pointer");
    return *addition;
}

template <class Plugin>
const Plugin* findByName(const std::vector<std::shared_ptr<const Plugin>>& plugins, std::string_view name) {
    for (const auto& plugin : plugins) {
        if (plugin->name() == name) return plugin.get();
    }
    return nullptr;
}

template <class Plugin>
void addByName(std::vector<std::shared_ptr<const Plugin>>& plugins, std::shared_ptr<const Plugin> plugin) {
    if (findByName(plugins, required(plugin).name()) != nullptr) {
        throw Error(ErrorCode::Misuse, "cannot register " + inQuotes(plugin->name()) + " twice; choose another name");
    }
    plugins.push_back(std::move(plugin));
}

void requireFreeExtension(const Registry& registry, std::string_view extension) {
    if (const Format* owner = registry.findFormat(extension)) {
        throw Error(ErrorCode::Misuse, "the extension " + inQuotes(extension) + " already stands for " +
                                           std::string(owner->name()) + "; choose another");
    }
}

bool hasSpace(std::string_view name) { return name.find_first_of(" \t\r\n") != std::string_view::npos; }

void checkNames(const Registry& registry, const ObjectWrapper& wrapper) {
    if (wrapper.name.find("::") == std::string_view::npos || hasSpace(wrapper.name)) {
        refuse(wrapper, "a class name has the form library::Class, without spaces");
    }
    if (registry.findClass(wrapper.name) != nullptr) refuse(wrapper, "that name is taken; choose another");
    if (const RegisteredClass* other = registry.findClass(*wrapper.type)) {
        refuse(wrapper,
               "its C++ type is already stored as " + std::string(other->wrapper->name) + "; derive a type of its own");
    }
}

void checkVersions(const ObjectWrapper& wrapper) {
    if (hasSpace(wrapper.domain)) refuse(wrapper, "the name of a domain cannot have spaces");
    const auto isBeforeAnyFile = [](int version) { return 0 < version && version < oldestFileVersion; };
    for (const Serializer& field : wrapper.fields) {
        const VersionRange versions = field.versions;
        if (!wrapper.domain.empty() && versions.first > wrapper.domainVersion) {
            refuse(wrapper, std::string(field.name) + " starts at version " + std::to_string(versions.first) +
                                ", so raise the version in inDomain() to that");
        }
        if (wrapper.domain.empty() && (isBeforeAnyFile(versions.first) || isBeforeAnyFile(versions.last)) &&
            !isOpenSceneGraphClass(wrapper.name)) {
            refuse(wrapper, "the versions of " + std::string(field.name) +
                                " are no file versions; to count your own, add .inDomain(name, version)");
        }
    }
}

RegisteredClass resolve(const Registry& registry, const ObjectWrapper& wrapper, bool checks) {
    try {
        RegisteredClass registered = resolveChain(registry, wrapper, checks);
        if (checks) checkFields(registered);
        return registered;
    } catch (const Error& error) {
        refuse(wrapper, error.diagnostic().message);
    }
}

}  // namespace

void Registry::add(const ObjectWrapper& wrapper) {
    if (checksWrappers_) {
        checkNames(*this, wrapper);
        checkVersions(wrapper);
    }
    const std::vector<const ObjectWrapper*> waiting =
        checksWrappers_ ? classesAwaiting(wrapper) : std::vector<const ObjectWrapper*>();
    if (waiting.empty()) return insert(resolve(*this, wrapper, checksWrappers_));

    Registry completed = *this;  // So that a refusal changes nothing.
    completed.insert(resolve(*this, wrapper, true));
    for (const ObjectWrapper* other : waiting) completed.insert(resolve(completed, *other, true));
    for (auto& [name, registered] : completed.classes_) insert(std::move(registered));
}

std::vector<const ObjectWrapper*> Registry::classesAwaiting(const ObjectWrapper& associate) const {
    std::vector<const ObjectWrapper*> waiting;
    for (const auto& [name, registered] : classes_) {
        if (std::ranges::count(registered.missingAssociates, associate.name) == 0) continue;
        if (registered.wrapper->isDescribed || associate.isDescribed)
            refuse(associate, "the chain of " + std::string(name) + " names it, so add it before that class");
        waiting.push_back(registered.wrapper);
    }
    return waiting;
}

void Registry::insert(RegisteredClass registered) {
    const ObjectWrapper& wrapper = *registered.wrapper;
    classes_.insert_or_assign(wrapper.name, std::move(registered));
    if (!wrapper.isDescribed) classNames_.emplace(*wrapper.type, wrapper.name);
    if (wrapper.domain.empty()) return;
    int& current = domains_[std::string(wrapper.domain)];
    current = std::max(current, wrapper.domainVersion);
}

void Registry::add(std::initializer_list<std::reference_wrapper<const ObjectWrapper>> wrappers) {
    for (const ObjectWrapper& wrapper : wrappers) add(wrapper);
}

void Registry::add(std::shared_ptr<const Format> format) {
    requireFreeExtension(*this, required(format).name());
    for (const std::string_view extension : format->extensions()) {
        if (extension != lowerCase(extension) || extension.starts_with('.'))
            throw Error(ErrorCode::Misuse,
                        "give the extension " + inQuotes(extension) + " in lower case, without a dot");
        // A variant such as ply-text is chosen by its name, and the extension goes on meaning the earlier format.
        if (!format->name().starts_with(std::string(extension) + "-")) requireFreeExtension(*this, extension);
    }
    addByName(formats_, std::move(format));
}

void Registry::add(std::shared_ptr<const Compressor> compressor) {
    const std::string_view name = required(compressor).name();
    if (name.empty() || name == "0" || name == "none")
        throw Error(ErrorCode::Misuse, inQuotes(name) + " stands for no compressor; choose another name");
    addByName(compressors_, std::move(compressor));
}

void Registry::add(std::shared_ptr<const ImageCodec> codec) { addByName(imageCodecs_, std::move(codec)); }

void Registry::add(std::shared_ptr<const Service> service) {
    required(service);
    services_.push_back(std::move(service));
}

void Registry::addExtension(std::string_view extension, std::string_view format) {
    if (extension.starts_with('.')) extension.remove_prefix(1);
    if (extension.empty() || extension.find_first_of("./") != std::string_view::npos)
        throw Error(ErrorCode::Misuse, inQuotes(extension) + " is no extension; give what follows a name's last dot");
    requireFreeExtension(*this, extension);
    const Format* meant = findFormat(format);
    if (meant == nullptr)
        throw Error(ErrorCode::Misuse, "no format is called " + inQuotes(format) + "; add it before its extensions");
    addedExtensions_.emplace(lowerCase(extension), meant);
}

const RegisteredClass* Registry::findClass(std::string_view name) const {
    const auto found = classes_.find(name);
    return found == classes_.end() ? nullptr : &found->second;
}

const RegisteredClass* Registry::findClass(const std::type_info& type) const {
    const auto found = classNames_.find(type);
    return found == classNames_.end() ? nullptr : findClass(found->second);
}

const RegisteredClass* Registry::findClass(const Object& object) const {
    const ObjectWrapper* described = detail::describedWrapperOf(object);
    if (described == nullptr) return findClass(typeid(object));
    const RegisteredClass* registered = findClass(described->name);
    return registered != nullptr && registered->wrapper == described ? registered : nullptr;
}

const Format* Registry::findFormat(std::string_view name) const {
    const std::string wanted = lowerCase(name);
    for (const auto& format : formats_) {
        if (lowerCase(format->name()) == wanted || std::ranges::count(extensionsOf(*format), wanted) > 0)
            return format.get();
    }
    return nullptr;
}

const Encoding* Registry::findEncoding(std::string_view name) const {
    return dynamic_cast<const Encoding*>(findFormat(name));
}

std::vector<std::string> Registry::extensionsOf(const Format& format) const {
    std::vector<std::string> extensions(format.extensions().begin(), format.extensions().end());
    for (const auto& [extension, meant] : addedExtensions_) {
        if (meant == &format) extensions.push_back(extension);
    }
    return extensions;
}

const Compressor* Registry::findCompressor(std::string_view name) const { return findByName(compressors_, name); }

std::vector<const RegisteredClass*> Registry::classes() const {
    std::vector<const RegisteredClass*> sorted;
    sorted.reserve(classes_.size());
    for (const auto& entry : classes_) sorted.push_back(&entry.second);
    std::ranges::sort(sorted, {}, [](const RegisteredClass* each) { return each->wrapper->name; });
    return sorted;
}

}  // namespace osgserial
