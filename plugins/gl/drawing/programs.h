#pragma once

#include <osgserial/scene/shader.h>

#include <map>

#include "collecting/state_tree.h"
#include "drawing/uniforms.h"

namespace osgserial::gl {

struct LinkedProgram {
    GLuint name = 0;  ///< 0 stands for the fixed-function pipeline.
    std::vector<ActiveUniform> uniforms = {};
};

class Programs {
public:
    explicit Programs(Problems& problems) : problems_(problems) {}
    Programs(const Programs&) = delete;
    Programs& operator=(const Programs&) = delete;
    ~Programs();

    /// The state's Program, built with the state's defines. One that fails gives way to the fixed-function pipeline.
    const LinkedProgram& programFor(const State& state);

    /// The same with another fragment shader, which lives as long as this. Its name is 0 if it cannot be built.
    const LinkedProgram& programFor(const State& state, const Shader& fragments);

    /// A VertexProgram or FragmentProgram for that target. The first time, this binds it.
    GLuint assemblyFor(const AssemblyProgram& program, GLenum target);

    /// Does nothing unless the object is a Program or an AssemblyProgram.
    void forget(const Object& object);
    /// For when the StateTree has been cleared.
    void forgetStates() { byState_.clear(); }

    /// Whether any program so far reads one of the built-in uniforms for the time.
    bool followTime() const;

private:
    const LinkedProgram& variantOf(const Program& program, const State& state, const Shader* fragments);
    LinkedProgram link(const Program& program, const State& state, const Shader* fragments);
    bool attach(const Shader& shader, const State& state, GLuint program, const std::string& label);

    Problems& problems_;
    const LinkedProgram fixedFunction_{};
    const Program noShaders_{};
    std::unordered_map<const State*, const LinkedProgram*> byState_;
    std::map<std::pair<const Program*, std::string>, LinkedProgram> linked_;  ///< By program and variant.
    std::map<const AssemblyProgram*, GLuint> assembled_;
};

}  // namespace osgserial::gl
