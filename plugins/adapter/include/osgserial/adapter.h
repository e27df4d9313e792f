#pragma once

// For programs on the real OpenSceneGraph; see docs/adapter.md. They need this header alone, and do not link osgserial.

#include <osgDB/Registry>
#include <string>

#pragma GCC visibility push(default)
namespace osgserial {

/// The plugin osgdb_osgserial.so. Any thread may call it, also while others read.
class Adapter {
public:
    /// Loads the plugin if need be. Null if OpenSceneGraph cannot find it.
    static Adapter* load() {
        return dynamic_cast<Adapter*>(osgDB::Registry::instance()->getReaderWriterForExtension("osgserial"));
    }

    /// Each adds a secret to those that the whole process reads with. They throw a std::exception if it is no secret.
    virtual void addPassword(const std::string& password) = 0;
    virtual void addKeyFile(const std::string& path) = 0;
    /// The 32 bytes of a key.
    virtual void addKey(const unsigned char* bytes, std::size_t size) = 0;

    /// Does what `osgserial describe` does, for the wrappers that this program has now. It forks, so call it before
    /// other threads start. Throws a std::exception.
    virtual void describeClasses(const std::string& path) = 0;

protected:
    ~Adapter() = default;
};

}  // namespace osgserial
#pragma GCC visibility pop
