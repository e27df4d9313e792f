#pragma once

#include "edited_scene.h"

namespace osgserial::edit {

/// Puts a transform above the scene, so that no coordinate is rounded.
void place(const EditedScene& work, const Placement& placement);
/// Returns the largest error of a part that had to be moved as a whole.
double reproject(const EditedScene& work, const PointMap& move);

void makeOpaque(const EditedScene& work, MakeOpaque which);
void setOverallNormals(const EditedScene& work);
void addMissingColors(const EditedScene& work);

void simplify(const EditedScene& work, double ratio);
void smooth(const EditedScene& work);

void shareEqualState(const EditedScene& work);
/// Merges the meshes that are drawn with the same state sets.
void batchGeometry(const EditedScene& work);

/// Puts small textures into a few pages, which have no side longer than `maxSize`.
void packAtlas(const EditedScene& work, std::optional<int> maxSize);
void reduceTextures(const EditedScene& work, std::optional<int> maxSize, std::optional<TextureCompression> compression);
void decodeImages(const EditedScene& work);

}  // namespace osgserial::edit
