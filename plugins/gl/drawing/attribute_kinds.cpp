#include <osgserial/meaning/attribute_families.h>
#include <osgserial/spatial/transforms.h>

#include "attribute_kind.h"
#include "drawing/fixed_function.h"
#include "drawing/resources.h"

namespace osgserial::gl {
namespace {

using Context = const AttributeContext&;

template <class T>
void applyTo(const T& attribute, Context /*context*/) {
    applyValues(attribute);
}

// The painter sets these, since they also depend on the rest of the state and on the camera.
void applyTo(const Program& /*program*/, Context /*context*/) {}
void applyTo(const Viewport& /*viewport*/, Context /*context*/) {}

void applyTo(const Texture& texture, Context context) {
    const Textures::Entry& entry = context.resources.textures.entryFor(texture);
    glBindTexture(entry.target, entry.name);
    context.resources.targets.noteUse(texture, entry);
}

void applyTo(const TexMat& transform, Context context) {
    Matrix matrix = transform.matrix;
    const auto* rectangle = context.state.attribute<TextureRectangle>(context.unit);
    if (transform.scaleByTextureRectangleSize && rectangle != nullptr) {
        const Vec2i size = context.resources.textures.entryFor(*rectangle).size;
        matrix = scalingMatrix({1.0 * size.x, 1.0 * size.y, 1}) * matrix;
    }
    loadMatrix(GL_TEXTURE, matrix);
}

void applyTo(const BufferIndexBinding& binding, Context context) {
    const BufferRange range = context.resources.buffers.holding(binding.bufferData.get());
    if (binding.offset >= range.size || !hasVersion(31)) return;
    const std::size_t rest = range.size - binding.offset;
    const std::size_t size = binding.size > 0 ? std::min<std::size_t>(binding.size, rest) : rest;
    glBindBufferRange(glEnum(binding.target), binding.index, range.buffer, binding.offset,
                      static_cast<GLsizeiptr>(size));
}

void applyAssembly(const AssemblyProgram& program, GLenum target, Context context) {
    if (!epoxy_has_gl_extension("GL_ARB_fragment_program")) return;
    glBindProgramARB(target, context.resources.programs.assemblyFor(program, target));
    for (const auto& [mode, matrix] : program.matrices) {
        if (glEnum(mode) >= GL_MATRIX0_ARB && glEnum(mode) <= GL_MATRIX7_ARB) loadMatrix(glEnum(mode), matrix);
    }
}
void applyTo(const VertexProgram& program, Context context) { applyAssembly(program, GL_VERTEX_PROGRAM_ARB, context); }
void applyTo(const FragmentProgram& program, Context context) {
    applyAssembly(program, GL_FRAGMENT_PROGRAM_ARB, context);
}

/// What OpenSceneGraph applies in the attribute's place when it goes out of force: a new one of its class.
template <class T>
T neutral(const T& attribute) {
    T fresh;
    if constexpr (requires { fresh.number; }) fresh.number = attribute.number;
    if constexpr (requires { fresh.target; }) fresh.target = attribute.target;
    if constexpr (requires { fresh.index; }) fresh.index = attribute.index;
    return fresh;
}

template <class T>
void undoIn(const T& attribute, Context context) {
    applyTo(neutral(attribute), context);
}

void undoIn(const Texture& texture, Context context) {
    glBindTexture(context.resources.textures.entryFor(texture).target, 0);
}
void undoIn(const PointSprite& /*sprite*/, Context /*context*/) {
    glTexEnvi(GL_POINT_SPRITE, GL_COORD_REPLACE, GL_FALSE);
}
void undoIn(const TexEnvCombine& /*combine*/, Context /*context*/) { applyValues(TexEnv()); }
// These have no effect without their mode or their shader.
void undoIn(const VertexProgram& /*program*/, Context /*context*/) {}
void undoIn(const FragmentProgram& /*program*/, Context /*context*/) {}
void undoIn(const BufferIndexBinding& /*binding*/, Context /*context*/) {}

constexpr auto attributeKinds = describeAttributeClasses([]<class T>() {
    return AttributeKind{
        .type = &typeid(T),
        .usesObjectCoordinates = isOneOf<T, Program, VertexProgram, TexGen, Light, ClipPlane>,
        .includes = [](const StateAttribute& any) { return dynamic_cast<const T*>(&any) != nullptr; },
        .apply = [](const StateAttribute& own, Context context) { applyTo(static_cast<const T&>(own), context); },
        .undo = [](const StateAttribute& own, Context context) { undoIn(static_cast<const T&>(own), context); }};
});

}  // namespace

bool hasEffect(const StateKey& key) { return key.family < attributeKinds.size(); }

const AttributeKind& kindOf(const StateKey& key, const StateAttribute& attribute) {
    return attributeKinds[attributeKinds[key.family].includes(attribute) ? key.family : key.family + 1];
}

}  // namespace osgserial::gl
