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

namespace osgserial {

class Compressor;
class Encoding;
class ImageCodec;

/// One link of a chain.
struct Associate {
    const ObjectWrapper* wrapper = nullptr;
    VersionRange versions;
};

/// A wrapper with its chain looked up.
struct RegisteredClass {
    const ObjectWrapper* wrapper = nullptr;
    std::vector<Associate> chain;
};

/// The classes, encodings, compressors and image codecs that reading and writing can use. Fill it, then share it as
/// const between any number of threads. Lookups return null for what is not registered.
class Registry {
public:
    /// Associates must be added before the classes that name them. A mistake in a wrapper throws Error.
    void add(const ObjectWrapper& wrapper);
    void add(const ObjectWrapper&& wrapper) = delete;
    void add(std::initializer_list<std::reference_wrapper<const ObjectWrapper>> wrappers);
    void add(std::shared_ptr<const Encoding> encoding);
    void add(std::shared_ptr<const Compressor> compressor);
    void add(std::shared_ptr<const ImageCodec> codec);
    /// Declares the current version of a custom domain, which new files are written with.
    void addDomain(std::string name, int version);

    const RegisteredClass* findClass(std::string_view name) const;
    const RegisteredClass* findClass(const std::type_info& type) const;
    const Encoding* findEncoding(std::string_view name) const;
    const Compressor* findCompressor(std::string_view name) const;

    /// Sorted by name.
    std::vector<const RegisteredClass*> classes() const;
    const std::vector<std::shared_ptr<const Encoding>>& encodings() const { return encodings_; }
    const std::vector<std::shared_ptr<const Compressor>>& compressors() const { return compressors_; }
    const std::vector<std::shared_ptr<const ImageCodec>>& imageCodecs() const { return imageCodecs_; }
    const std::map<std::string, int>& domains() const { return domains_; }

private:
    std::unordered_map<std::string_view, RegisteredClass> classes_;
    std::unordered_map<std::type_index, std::string_view> classNames_;
    std::vector<std::shared_ptr<const Encoding>> encodings_;
    std::vector<std::shared_ptr<const Compressor>> compressors_;
    std::vector<std::shared_ptr<const ImageCodec>> imageCodecs_;
    std::map<std::string, int> domains_;
};

}  // namespace osgserial
