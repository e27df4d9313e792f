#pragma once

#include <exchange/model.h>
#include <osgserial/core/losses.h>
#include <osgserial/core/module_format.h>

namespace osgserial::exchange {

/// A model in its file's own coordinates, and what the file says about them.
struct FileModel {
    Model model;
    std::optional<Matrix> toZUp = {};  ///< Empty: the file has the axes of its format.
    double metresPerUnit = 1;
};

/// The way between a scene and a model, the axes and the unit, and the summary of losses.
class ModelModule : public FormatModule {
public:
    Document read(std::string_view format, ByteView file, const Registry& registry,
                  const ReadOptions& options) const final;
    void write(std::string_view format, const Document& document, Destination& destination, const Registry& registry,
               const WriteOptions& options) const final;

private:
    virtual bool hasYUp(std::string_view /*format*/) const { return true; }
    /// Whether it holds a copy of a mesh for each instance.
    virtual bool flattens(std::string_view /*format*/) const { return false; }
    virtual FileModel readModel(std::string_view format, ByteView file, const ReadOptions& options,
                                Losses& losses) const = 0;
    virtual void writeModel(std::string_view format, Model model, Destination& destination, const Registry& registry,
                            const WriteOptions& options, Losses& losses) const = 0;
};

}  // namespace osgserial::exchange
