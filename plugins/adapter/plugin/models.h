#pragma once

// glTF and other models, which osgserial reads and writes itself. They pass to and from OpenSceneGraph as a binary
// scene in memory.

#include <memory>
#include <osgDB/ReaderWriter>
#include <string>

#include "handover.h"
#include "library.h"

namespace osgserial::adapter {

/// Throws Error.
ReadResult readModel(Library& library, const std::string& path, const osgDB::Options* options);

/// It comes after the plugins that are loaded already, so an application's own for glTF keeps its files.
class GltfPlugin final : public osgDB::ReaderWriter {
public:
    explicit GltfPlugin(std::shared_ptr<Library> library);

    const char* className() const override { return "glTF through osgserial"; }

    using ReaderWriter::readNode, ReaderWriter::readObject, ReaderWriter::writeNode, ReaderWriter::writeObject;
    ReadResult readNode(const std::string& name, const Options* options) const override;
    ReadResult readObject(const std::string& name, const Options* options) const override;
    WriteResult writeNode(const osg::Node& node, const std::string& path, const Options* options) const override;
    WriteResult writeObject(const osg::Object& object, const std::string& path, const Options* options) const override;

private:
    const std::shared_ptr<Library> library_;
};

}  // namespace osgserial::adapter
