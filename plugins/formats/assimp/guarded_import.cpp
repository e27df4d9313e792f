#include "guarded_import.h"

#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <osgserial/core/error.h>
#include <osgserial/platform/child_process.h>

#include <assimp/IOSystem.hpp>
#include <mutex>

namespace osgserial::assimp {
namespace {

/// A model may name any file, and assimp must open none.
class NoFiles final : public Assimp::IOSystem {
public:
    bool Exists(const char* /*name*/) const override { return false; }
    char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* /*name*/, const char* /*mode*/) override { return nullptr; }
    void Close(Assimp::IOStream* /*file*/) override {}
};

const aiScene* importPlainly(Assimp::Importer& importer, const std::string& format, ByteView file) {
    return importer.ReadFileFromMemory(file.data(), file.size(), aiProcess_ValidateDataStructure, format.c_str());
}

enum ChildStatus { Survived, OutOfMemory };

}  // namespace

std::shared_mutex& assimpMutex() {
    static std::shared_mutex mutex;
    return mutex;
}

const aiScene& importGuarded(Assimp::Importer& importer, const std::string& format, ByteView file,
                             const Limits& limits) {
    importer.SetIOHandler(new NoFiles);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);

    std::unique_lock alone(assimpMutex());
    const ChildProcess trial({.extraBytes = limits.maxInflatedBytes, .processorSeconds = 5 + (file.size() >> 19)}, [&] {
        const bool ranOut = importPlainly(importer, format, file) == nullptr &&
                            std::string_view(importer.GetErrorString()).find("bad_alloc") != std::string_view::npos;
        return ranOut ? OutOfMemory : Survived;
    });
    alone.unlock();
    const std::optional<int> status = trial.wait();
    if (status == OutOfMemory)
        throw Error(ErrorCode::LimitExceeded, "the model grows far beyond its file, which is the limit \"inflated\"");
    if (status != Survived)
        throw Error(ErrorCode::Malformed, "the file is damaged: assimp crashes on it, or never ends");

    const std::shared_lock together(assimpMutex());
    if (const aiScene* scene = importPlainly(importer, format, file); scene != nullptr && scene->mRootNode != nullptr)
        return *scene;
    std::string reason = importer.GetErrorString();
    const std::string standInName = "$$$___magic___$$$." + format;
    if (const std::size_t place = reason.find(standInName); place != std::string::npos)
        reason.replace(place, standInName.size(), format);
    throw Error(ErrorCode::Malformed,
                "assimp cannot read this as " + format + ": " + reason.substr(0, reason.find('\n')));
}

}  // namespace osgserial::assimp
