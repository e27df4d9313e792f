#include "save_guard.h"

#include <mutex>
#include <osgDB/Registry>
#include <utility>

namespace osgserial::adapter {
namespace {

class SaveGuard final : public osgDB::WriteFileCallback {
public:
    using Options = osgDB::Options;
    using WriteResult = osgDB::ReaderWriter::WriteResult;

    SaveGuard(std::shared_ptr<Library> library, WriteFileCallback* next)
        : library_(std::move(library)), next_(next != nullptr ? next : new WriteFileCallback) {}

    WriteResult writeObject(const osg::Object& object, const std::string& path, const Options* options) override {
        return save(&WriteFileCallback::writeObject, object, path, options);
    }
    WriteResult writeNode(const osg::Node& node, const std::string& path, const Options* options) override {
        return save(&WriteFileCallback::writeNode, node, path, options);
    }
    WriteResult writeImage(const osg::Image& image, const std::string& path, const Options* options) override {
        return save(&WriteFileCallback::writeImage, image, path, options);
    }
    WriteResult writeHeightField(const osg::HeightField& field, const std::string& path,
                                 const Options* options) override {
        return save(&WriteFileCallback::writeHeightField, field, path, options);
    }
    WriteResult writeShader(const osg::Shader& shader, const std::string& path, const Options* options) override {
        return save(&WriteFileCallback::writeShader, shader, path, options);
    }
    WriteResult writeScript(const osg::Script& script, const std::string& path, const Options* options) override {
        return save(&WriteFileCallback::writeScript, script, path, options);
    }

private:
    WriteResult save(auto write, const auto& content, const std::string& path, const Options* options) {
        try {
            library_->keys.admitPlainOutput(path);
        } catch (const Error& error) {
            return std::string(error.what());
        }
        return (*next_.*write)(content, path, options);
    }

    const std::shared_ptr<Library> library_;
    const osg::ref_ptr<WriteFileCallback> next_;
};

}  // namespace

void installSaveGuard(const std::shared_ptr<Library>& library) {
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    osgDB::Registry& registry = *osgDB::Registry::instance();
    osgDB::WriteFileCallback* const current = registry.getWriteFileCallback();
    if (dynamic_cast<SaveGuard*>(current) == nullptr) registry.setWriteFileCallback(new SaveGuard(library, current));
}

}  // namespace osgserial::adapter
