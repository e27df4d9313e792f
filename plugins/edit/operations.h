#pragma once

#include "workpiece.h"

namespace osgserial::edit {

/// Puts a transform above the scene, so that no coordinate is rounded.
void place(const Workpiece& work, const Placement& placement);

void makeOpaque(const Workpiece& work, MakeOpaque which);
void setOverallNormals(const Workpiece& work);
void addMissingColors(const Workpiece& work);

void simplify(const Workpiece& work, double ratio);
void smooth(const Workpiece& work);

void shareEqualState(const Workpiece& work);
/// Merges the meshes that are drawn with the same state sets.
void batchGeometry(const Workpiece& work);

void reduceTextures(const Workpiece& work, std::optional<int> maxSize, std::optional<TextureCompression> compression);
void decodeImages(const Workpiece& work);

}  // namespace osgserial::edit
