#pragma once

#include <osgserial/adapter.h>

#include <memory>
#include <osgDB/ReaderWriter>
#include <string>

#include "handover.h"
#include "library.h"

namespace osgserial::adapter {

/// The first of OpenSceneGraph's plugins, so it sees every file that is read by name, below any ReadFileCallback and
/// the object cache. It takes those that are encrypted, compressed or checksummed, and leaves the rest to the others.
class Unpacker final : public osgDB::ReaderWriter, public Adapter {
public:
    explicit Unpacker(std::shared_ptr<Library> library);

    const char* className() const override { return "osgserial's encryption and compression"; }

    void addPassword(const std::string& password) override { library_->keys.add(Secret::password(password)); }
    void addKeyFile(const std::string& path) override { library_->keys.add(Secret::fromKeyFile(path)); }
    void addKey(const unsigned char* bytes, std::size_t size) override {
        library_->keys.add(Secret::key({bytes, size}));
    }
    void describeClasses(const std::string& path) override;

    using ReaderWriter::readObject, ReaderWriter::readNode, ReaderWriter::readImage, ReaderWriter::readHeightField,
        ReaderWriter::readShader, ReaderWriter::readScript, ReaderWriter::openArchive;
    ReadResult readObject(const std::string& name, const Options* options) const override {
        return read(name, options, &ReaderWriter::readObject);
    }
    ReadResult readNode(const std::string& name, const Options* options) const override {
        return read(name, options, &ReaderWriter::readNode);
    }
    ReadResult readImage(const std::string& name, const Options* options) const override {
        return read(name, options, &ReaderWriter::readImage);
    }
    ReadResult readHeightField(const std::string& name, const Options* options) const override {
        return read(name, options, &ReaderWriter::readHeightField);
    }
    ReadResult readShader(const std::string& name, const Options* options) const override {
        return read(name, options, &ReaderWriter::readShader);
    }
    ReadResult readScript(const std::string& name, const Options* options) const override {
        return read(name, options, &ReaderWriter::readScript);
    }
    /// An archive would outlive its stream, so a packed one is refused.
    ReadResult openArchive(const std::string& name, ArchiveStatus status, unsigned /*indexBlockSize*/,
                           const Options* options) const override {
        return status == READ ? read(name, options, nullptr) : ReadResult::FILE_NOT_HANDLED;
    }

private:
    ReadResult read(const std::string& name, const Options* options, StreamReader reader) const;
    ReadResult readFound(const std::string& path, const Options* options, StreamReader reader) const;

    const std::shared_ptr<Library> library_;
};

}  // namespace osgserial::adapter
