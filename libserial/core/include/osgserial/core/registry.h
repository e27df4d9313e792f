#pragma once

#include <osgserial/core/wrapper.h>

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <typeindex>
#include <unordered_map>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

class Compressor;
class Encoding;
class Format;
class ImageCodec;
namespace described {
class ClassLinker;
}

/// One link of a chain.
struct Associate {
    const ObjectWrapper* wrapper = nullptr;
    VersionRange versions;
    std::string_view domain = {};  ///< Whose versions those are; empty for the file's.
};

/// A wrapper with its chain looked up.
struct RegisteredClass {
    const ObjectWrapper* wrapper = nullptr;
    std::vector<Associate> chain;  ///< With the bases that the wrapper leaves out at the end, in no version.
    std::vector<std::string_view> missingAssociates = {};  ///< Named by the chain, but without a wrapper.
};

/// The base of what plugins offer beyond reading and writing, such as a kind of scene manager.
class Service {
public:
    virtual ~Service() = default;
};

/// The classes, formats, compressors, image codecs and services that a program can use. Fill it, then share it as
/// const between any number of threads. Lookups return null for what is not registered.
class Registry {
public:
    /// As in OpenSceneGraph, an associate has no fields until its own wrapper is added. A mistake throws Error.
    void add(const ObjectWrapper& wrapper);
    void add(const ObjectWrapper&& wrapper) = delete;
    void add(std::initializer_list<std::reference_wrapper<const ObjectWrapper>> wrappers);
    /// Content is offered to the latest format first.
    void add(std::shared_ptr<const Format> format);
    void add(std::shared_ptr<const Compressor> compressor);
    void add(std::shared_ptr<const ImageCodec> codec);
    void add(std::shared_ptr<const Service> service);
    /// Lets an application's own extension, such as "vsim", stand for a registered format.
    void addExtension(std::string_view extension, std::string_view format);

    const RegisteredClass* findClass(std::string_view name) const;
    const RegisteredClass* findClass(const std::type_info& type) const;
    /// Prefer this to `typeid`, which shows an object of a described class as its base.
    const RegisteredClass* findClass(const Object& object) const;
    /// By its name or by an extension, in any letter case.
    const Format* findFormat(std::string_view name) const;
    const Encoding* findEncoding(std::string_view name) const;
    const Compressor* findCompressor(std::string_view name) const;

    /// Sorted by name.
    std::vector<const RegisteredClass*> classes() const;
    const std::vector<std::shared_ptr<const Format>>& formats() const { return formats_; }
    /// A format's own, then those added for it.
    std::vector<std::string> extensionsOf(const Format& format) const;
    const std::vector<std::shared_ptr<const Compressor>>& compressors() const { return compressors_; }
    const std::vector<std::shared_ptr<const ImageCodec>>& imageCodecs() const { return imageCodecs_; }
    /// Those that derive from `Kind`, in the order that they were added.
    template <class Kind>
    std::vector<const Kind*> services() const {
        std::vector<const Kind*> found;
        for (const auto& service : services_) {
            if (const auto* typed = dynamic_cast<const Kind*>(service.get())) found.push_back(typed);
        }
        return found;
    }
    /// The current version of each custom domain: the highest that its wrappers declare.
    const std::map<std::string, int>& domains() const { return domains_; }

private:
    friend void addStandardWrappers(Registry& registry);
    friend Registry makeStandardRegistry();
    friend class described::ClassLinker;

    void insert(RegisteredClass registered);
    std::vector<const ObjectWrapper*> classesAwaiting(const ObjectWrapper& associate) const;

    bool checksWrappers_ = true;
    std::unordered_map<std::string_view, RegisteredClass> classes_;
    std::unordered_map<std::type_index, std::string_view> classNames_;
    std::vector<std::shared_ptr<const Format>> formats_;
    std::map<std::string, const Format*> addedExtensions_;
    std::vector<std::shared_ptr<const Compressor>> compressors_;
    std::vector<std::shared_ptr<const ImageCodec>> imageCodecs_;
    std::vector<std::shared_ptr<const Service>> services_;
    std::map<std::string, int> domains_;
};

}  // namespace osgserial
#pragma GCC visibility pop
