#include "gl/drawing/painter.h"

#include <osgserial/scene/texture_state.h>
#include <osgserial/spatial/transforms.h>

#include <cmath>

#include "gl/drawing/state_applier.h"
#include "gl/drawing/vertex_input.h"

namespace osgserial::gl {
namespace {

/// Puts back what a frame changes, also when it ends in an exception.
class SavedContext {
public:
    SavedContext() {
        glPushAttrib(GL_ALL_ATTRIB_BITS);
        glPushClientAttrib(GL_CLIENT_ALL_ATTRIB_BITS);
        glMatrixMode(GL_MODELVIEW);
    }
    SavedContext(const SavedContext&) = delete;
    SavedContext& operator=(const SavedContext&) = delete;
    ~SavedContext() {
        glUseProgram(0);
        loadMatrix(GL_PROJECTION, {});
        glLoadIdentity();
        glPopClientAttrib();
        glPopAttrib();
        takeErrors();  // A file can hold any number where OpenGL expects one of its constants.
    }
};

void setArea(decltype(glViewport) set, const WindowArea<double>& area) {
    const auto pixels = [](double value) { return static_cast<GLint>(std::fmin(std::fmax(value, -1e6), 1e6)); };
    set(pixels(area.x), pixels(area.y), pixels(area.width), pixels(area.height));
}

/// OpenSceneGraph draws through a display list where the geometry asks for one. That is worth its time only where it
/// shows: a driver may join the list's strips with thin triangles, and split its quads along the other diagonal.
bool needsDisplayList(const DrawItem& item, const Mesh& mesh, bool isAmongMany) {
    constexpr std::uint64_t mostTrianglesToTellApart = 100'000;
    const Geometry& geometry = *item.geometry;
    if (!geometry.useDisplayList || geometry.useVertexBufferObjects || item.state->hasViewersPolygons) return false;
    const bool showsDiagonals = !isAmongMany && mesh.triangles <= mostTrianglesToTellApart &&
                                std::ranges::count(mesh.calls, glEnum(GL_QUADS), &Mesh::Call::mode) > 0;
    return (item.state->hasOutlines || showsDiagonals) &&
           std::ranges::all_of(mesh.calls, [](const Mesh::Call& call) { return call.instances == 1; });
}

class Painter {
public:
    Painter(const DrawList& list, const View& view, double time, Resources& resources)
        : list_(list), resources_(resources), applier_(resources) {
        builtIn_.time = time;
        builtIn_.view = viewMatrixOf(view);
    }

    FrameStatistics run() && {
        const SavedContext saved;
        resources_.batcher.clear();
        paintStage(list_.stages.front(), {});
        applier_.reset();
        statistics_.tooSmall = list_.tooSmall;
        statistics_.outOfRange = list_.outOfRange;
        statistics_.projection = list_.lenses.front().fittedProjection();
        return statistics_;
    }

private:
    void paintStage(const Stage& stage, std::vector<PlacedAttribute> placed) {
        for (PlacedAttribute& inherited : placed) inherited.modelView = inherited.modelView * stage.fromOuterEye;
        placed.insert(placed.end(), stage.placed.begin(), stage.placed.end());

        for (const auto& [number, earlier] : stage.before) paintStage(*earlier, placed);
        applier_.reset();
        state_ = nullptr;
        clear(stage);
        applier_.place(placed);
        hasPlacedObjectPlanes_ = std::ranges::any_of(placed, [](const PlacedAttribute& each) {
            const auto* generator = dynamic_cast<const TexGen*>(each.attribute);
            return generator != nullptr && generator->mode == TexGen::Mode::ObjectLinear;
        });
        paintBin(*stage.bin);
        paintBatch();
        for (const auto& [number, later] : stage.after) paintStage(*later, placed);
    }

    static void clear(const Stage& stage) {
        setArea(glScissor, stage.viewport);
        glEnable(GL_SCISSOR_TEST);
        glClearColor(stage.clearColor.x, stage.clearColor.y, stage.clearColor.z, stage.clearColor.w);
        glClearDepth(stage.clearDepth);
        glClearStencil(stage.clearStencil);
        glClear(stage.clearMask & (GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT));
        glDisable(GL_SCISSOR_TEST);
    }

    void paintBin(const Bin& bin) {
        auto inner = bin.inner.begin();
        for (; inner != bin.inner.end() && inner->first < 0; ++inner) paintBin(*inner->second);
        for (const std::uint32_t position : bin.items) paintItem(list_.items[position]);
        for (; inner != bin.inner.end(); ++inner) paintBin(*inner->second);
    }

    void paintItem(const DrawItem& item) {
        ++statistics_.drawables;
        const bool mayMove = !item.state->usesObjectCoordinates && !hasPlacedObjectPlanes_;
        if (mayMove && addToBatch(item)) return;
        paintBatch();
        const Mesh& mesh = resources_.meshes.meshFor(*item.geometry, mayMove);
        // The product is made in doubles, and is small wherever the eye is near. Only then is it rounded to floats.
        const Matrix modelView =
            mesh.origin == Vec3d() ? item.modelView : Matrix::translation(mesh.origin) * item.modelView;
        paintMesh(mesh, modelView, item, needsDisplayList(item, mesh, hasManyItems()));
    }

    bool hasManyItems() const { return list_.items.size() >= 1000; }

    /// A joined mesh has depths that are rounded differently, so it is used only where the time matters.
    bool addToBatch(const DrawItem& item) {
        if (!hasManyItems() || item.state->hasOutlines) return false;
        if (batched_ != nullptr &&
            (batched_->state != item.state || batched_->lens != item.lens || resources_.batcher.isFull()))
            paintBatch();
        if (!resources_.batcher.add(item)) return false;
        batched_ = &item;
        return true;
    }

    void paintBatch() {
        if (batched_ == nullptr) return;
        paintMesh(resources_.batcher.joined(), {}, *std::exchange(batched_, nullptr), false);
        resources_.batcher.clear();
    }

    void paintMesh(const Mesh& mesh, const Matrix& modelView, const DrawItem& item, bool usesDisplayList) {
        if (mesh.calls.empty()) return;
        if (modelView != builtIn_.modelView || state_ == nullptr) glLoadMatrixd(numbersOf(modelView).data());
        builtIn_.modelView = modelView;
        if (item.state != state_ || item.lens != lens_) enter(*item.state, *item.lens);
        setBuiltInUniforms(program_->uniforms, *state_, builtIn_);
        input_.draw(mesh, state_->color, usesDisplayList);

        statistics_.drawCalls += mesh.calls.size();
        statistics_.triangles += mesh.triangles;
        statistics_.lines += mesh.lines;
        statistics_.points += mesh.points;
    }

    void enter(const State& state, const Lens& lens) {
        if (std::exchange(lens_, &lens) != &lens)
            loadMatrix(GL_PROJECTION, builtIn_.projection = lens.fittedProjection());
        setArea(glViewport, state.viewport != nullptr ? state.viewport->area : lens.viewport());
        if (std::exchange(state_, &state) == &state) return;
        ++statistics_.stateChanges;
        applier_.apply(state);
        const LinkedProgram& program = resources_.programs.programFor(state);
        if (std::exchange(program_, &program) != &program) glUseProgram(program.name);
        setUniforms(program.uniforms, state);
    }

    const DrawList& list_;
    Resources& resources_;
    StateApplier applier_;
    VertexInput input_;
    BuiltInValues builtIn_;
    const State* state_ = nullptr;
    const Lens* lens_ = nullptr;
    const LinkedProgram* program_ = nullptr;
    const DrawItem* batched_ = nullptr;  ///< The last that the batcher has taken.
    bool hasPlacedObjectPlanes_ = false;
    FrameStatistics statistics_;
};

}  // namespace

FrameStatistics paint(const DrawList& list, const View& view, double time, Resources& resources) {
    return Painter(list, view, time, resources).run();
}

}  // namespace osgserial::gl
