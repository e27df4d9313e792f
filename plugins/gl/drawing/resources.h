#pragma once

#include "gl/drawing/batcher.h"
#include "gl/drawing/buffers.h"
#include "gl/drawing/meshes.h"
#include "gl/drawing/programs.h"
#include "gl/drawing/targets.h"
#include "gl/paging/backlog.h"

namespace osgserial::gl {

/// All that a scene keeps in OpenGL from frame to frame. Each thing is made when it is first drawn.
struct Resources {
    Resources(SceneFiles& files, Problems& sink)
        : problems(sink), meshes(buffers, sink), batcher(sink), textures(files, buffers, sink), programs(sink) {}

    /// Frees what was made for the object, if anything.
    void forget(const Object& object);

    Problems& problems;
    Buffers buffers;
    Meshes meshes;
    Batcher batcher;
    Textures textures;
    Programs programs;
    Backlog backlog;
    Targets targets{textures, problems};
};

}  // namespace osgserial::gl
