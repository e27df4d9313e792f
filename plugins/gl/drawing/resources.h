#pragma once

#include "drawing/batcher.h"
#include "drawing/buffers.h"
#include "drawing/meshes.h"
#include "drawing/programs.h"
#include "drawing/targets.h"
#include "paging/backlog.h"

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
