// A program on the real OpenSceneGraph, with the classes of ferry.h. It does its arguments in order, and ends with
// status 1 if a read or write failed.
//
//     fleet FILE            writes a scene with its classes
//     print FILE            prints the scene, an image or a shader as OpenSceneGraph's text
//     page FILE             pages in all below the file, and prints how much that is
//     copy FILE FILE        reads the one and writes the other
//     password TEXT, keyfile FILE, describe FILE     call the adapter
//     options TEXT          takes new Options with this string
//     callbacks WHERE       installs callbacks of its own, in the "registry" or the "options"
//     cache                 turns on the object cache
//     scrypts               prints how often scrypt has run

#include <dlfcn.h>
#include <osgserial/adapter.h>

#include <atomic>
#include <deque>
#include <iostream>
#include <osgDB/FileNameUtils>

#include "ferry.h"
#include "osg_paging.h"

namespace {

std::atomic<int> scryptRuns = 0;

struct Announcer : osgDB::ReadFileCallback {
    osgDB::ReaderWriter::ReadResult readNode(const std::string& name, const osgDB::Options* options) override {
        std::cerr << "asked for " + osgDB::getSimpleFileName(name) + "\n";
        return ReadFileCallback::readNode(name, options);
    }
};

class Application {
public:
    Application(int argc, char** argv) : words_(argv + 1, argv + argc) {}

    int run() {
        while (!words_.empty()) perform(nextWord());
        return hasFailed_ ? 1 : 0;
    }

private:
    std::string nextWord() {
        std::string word = words_.at(0);
        words_.pop_front();
        return word;
    }

    void perform(const std::string& action) {
        if (action == "fleet") write(*ferry::makeFleet(), nextWord());
        if (action == "print") print(nextWord());
        if (action == "password") adapter_->addPassword(nextWord());
        if (action == "keyfile") adapter_->addKeyFile(nextWord());
        if (action == "describe") adapter_->describeClasses(nextWord());
        if (action == "options") options_ = new osgDB::Options(nextWord());
        if (action == "callbacks") nextWord() == "registry" ? setCallbacks(osg_) : setCallbacks(*options_);
        if (action == "cache") options_->setObjectCacheHint(osgDB::Options::CACHE_ALL);
        if (action == "scrypts") std::cout << "scrypt ran " << scryptRuns << " times\n";
        if (action != "page" && action != "copy") return;

        const osg::ref_ptr<osg::Object> root = checked(osg_.readNode(nextWord(), options_.get()));
        if (action == "copy") {
            const std::string output = nextWord();
            if (root) write(*root->asNode(), output);
        } else if (root) {
            const osgserial::test::PagedContent content = osgserial::test::pageIn(*root->asNode(), 3);
            std::cout << content.drawables << " drawables, " << content.textureBytes << " bytes of textures\n";
        }
    }

    static void setCallbacks(auto& owner) {
        owner.setReadFileCallback(new Announcer);
        owner.setFindFileCallback(new osgDB::FindFileCallback);
    }

    osg::ref_ptr<osg::Object> checked(osgDB::ReaderWriter::ReadResult result) {
        if (!result.validObject()) fail(result.statusMessage());
        if (result.loadedFromCache()) std::cerr << "from the cache\n";
        return result.getObject();
    }

    void print(const std::string& file) {
        const std::string extension = osgDB::getFileExtension(file);
        const osg::ref_ptr<osg::Object> object = checked(extension == "png"    ? osg_.readImage(file, options_.get())
                                                         : extension == "frag" ? osg_.readShader(file, options_.get())
                                                                               : osg_.readNode(file, options_.get()));
        if (!object) return;
        const osg::ref_ptr<osgDB::Options> text =
            new osgDB::Options("fileType=Ascii WriteImageHint=IncludeData CustomDomains=ferry:2");
        const osgDB::ReaderWriter& writer = *osg_.getReaderWriterForExtension("osgt");
        const osg::Image* image = object->asImage();
        image != nullptr ? writer.writeImage(*image, std::cout, text.get())
                         : writer.writeObject(*object, std::cout, text.get());
    }

    void write(const osg::Node& node, const std::string& file) {
        const osgDB::ReaderWriter::WriteResult result = osg_.writeNode(node, file, options_.get());
        if (!result.success()) fail(result.statusMessage());
    }

    void fail(const std::string& message) {
        std::cerr << message << "\n";
        hasFailed_ = true;
    }

    std::deque<std::string> words_;
    osgDB::Registry& osg_ = *osgDB::Registry::instance();
    osgserial::Adapter* adapter_ = osgserial::Adapter::load();
    osg::ref_ptr<osgDB::Options> options_ = new osgDB::Options("CustomDomains=ferry:2");
    bool hasFailed_ = false;
};

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): it stands in front of OpenSSL's.
extern "C" int EVP_PBE_scrypt(const char* password, std::size_t passwordSize, const unsigned char* salt,
                              std::size_t saltSize, std::uint64_t n, std::uint64_t r, std::uint64_t p,
                              std::uint64_t memory, unsigned char* key, std::size_t keySize) {
    ++scryptRuns;
    void* const real = ::dlsym(::dlopen(OSGSERIAL_LIBCRYPTO, RTLD_LAZY), "EVP_PBE_scrypt");
    return reinterpret_cast<decltype(&EVP_PBE_scrypt)>(real)(password, passwordSize, salt, saltSize, n, r, p, memory,
                                                             key, keySize);
}

int main(int argc, char** argv) try { return Application(argc, argv).run(); } catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    return 1;
}
