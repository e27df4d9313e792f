#include "refusal.h"

#include <osgserial/core/encryption.h>

#include <mutex>
#include <osgDB/Registry>
#include <utility>

namespace osgserial::adapter {
namespace {

thread_local std::string hiddenFile;
thread_local ReadScope* innermostScope = nullptr;

class FileHider final : public osgDB::FindFileCallback {
public:
    explicit FileHider(osgDB::FindFileCallback* next) : next_(next != nullptr ? next : new osgDB::FindFileCallback) {}

    std::string findDataFile(const std::string& name, const osgDB::Options* options,
                             osgDB::CaseSensitivity sensitivity) override {
        std::string found = next_->findDataFile(name, options, sensitivity);
        if (found == hiddenFile) found.clear();
        return found;
    }

    std::string findLibraryFile(const std::string& name, const osgDB::Options* options,
                                osgDB::CaseSensitivity sensitivity) override {
        return next_->findLibraryFile(name, options, sensitivity);
    }

private:
    const osg::ref_ptr<osgDB::FindFileCallback> next_;
};

void installIn(auto& owner) {
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    osgDB::FindFileCallback* const current = owner.getFindFileCallback();
    if (dynamic_cast<FileHider*>(current) == nullptr) owner.setFindFileCallback(new FileHider(current));
}

}  // namespace

void installFileHider(const osgDB::Options* options) {
    if (options != nullptr && options->getFindFileCallback() != nullptr) {
        installIn(const_cast<osgDB::Options&>(*options));
    } else {
        installIn(*osgDB::Registry::instance());
    }
}

ReadScope::ReadScope() : outer_(std::exchange(innermostScope, this)) { hiddenFile.clear(); }

ReadScope::~ReadScope() { innermostScope = outer_; }

void ReadScope::refuse(const std::string& path, const osgDB::Options* options, const Error& error) {
    installFileHider(options);
    hiddenFile = path;
    if (outer_ != nullptr && !outer_->nestedRefusal_ && isAboutSecret(error)) outer_->nestedRefusal_ = error;
}

void ReadScope::requireNestedReads() const {
    if (nestedRefusal_) throw Error(*nestedRefusal_);
}

}  // namespace osgserial::adapter
