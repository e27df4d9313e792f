#include "drawing/painter.h"

#include <osgserial/platform/memory.h>
#include <osgserial/scene/texture_state.h>
#include <osgserial/spatial/transforms.h>

#include <cmath>

#include "drawing/shading.h"
#include "drawing/state_applier.h"
#include "drawing/vertex_input.h"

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
bool needsDisplayList(const DrawItem& item, const GpuMesh& mesh, bool isAmongMany) {
    constexpr std::uint64_t mostTrianglesToTellApart = 100'000;
    const Geometry& geometry = *item.geometry;
    if (!geometry.useDisplayList || geometry.useVertexBufferObjects || item.state->hasViewersPolygons) return false;
    const bool showsDiagonals = !isAmongMany && mesh.triangles <= mostTrianglesToTellApart &&
                                std::ranges::count(mesh.calls, glEnum(GL_QUADS), &GpuMesh::Call::mode) > 0;
    return (item.state->hasOutlines || showsDiagonals) &&
           std::ranges::all_of(mesh.calls, [](const GpuMesh::Call& call) { return call.instances == 1; });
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
        resources_.targets.prepare(list_);
        paintStage(list_.stages.front(), {});
        if (resources_.targets.wereUsedTooEarly()) {
            statistics_ = {};
            paintStage(list_.stages.front(), {});
        }
        statistics_.impostors = list_.impostors;
        statistics_.impostorRedraws = list_.impostorRedraws;
        statistics_.tooSmall = list_.tooSmall;
        statistics_.outOfRange = list_.outOfRange;
        statistics_.projection = list_.frustums.front().fittedProjection();
        return statistics_;
    }

private:
    void paintStage(const Stage& stage, std::vector<PlacedAttribute> placed) {
        if (isStackNearlyFull()) throw Error(ErrorCode::OutOfMemory, "cameras are nested too deeply for the stack");
        for (PlacedAttribute& inherited : placed) inherited.modelView = inherited.modelView * stage.fromOuterEye;
        if (stage.purpose == Stage::Purpose::Impostor) placed.front().modelView = {};  // The headlight comes along.
        placed.insert(placed.end(), stage.placed.begin(), stage.placed.end());

        for (const auto& [number, earlier] : stage.before) paintStage(*earlier, placed);
        resources_.targets.drawInto(stage, [&] { paintContent(stage, placed); });
        for (const auto& [number, later] : stage.after) paintStage(*later, placed);
    }

    void paintContent(const Stage& stage, const std::vector<PlacedAttribute>& placed) {
        clear(stage);
        applier_.place(placed);
        hasPlacedObjectPlanes_ = std::ranges::any_of(placed, [](const PlacedAttribute& each) {
            const auto* generator = dynamic_cast<const TexGen*>(each.attribute);
            return generator != nullptr && generator->mode == TexGen::Mode::ObjectLinear;
        });
        paintBin(*stage.bin);
        resetState();
    }

    void resetState() {
        paintBatch();
        applier_.reset();
        state_ = nullptr;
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
        statistics_.drawables += bin.items.size();
        if (!bin.shades.empty()) paintShades(bin.shades);
        for (; inner != bin.inner.end(); ++inner) paintBin(*inner->second);
    }

    /// Each item is drawn in just the way it was before, so that it meets its own depths.
    void paintShades(const std::vector<Shade>& shades) {
        resetState();
        clearShadeMarks();
        for (const Shade& shade : shades) {
            const DrawItem& item = list_.items[shade.item];
            if (shade.shadows->maps.empty() || !item.state->isOn(GlEnum::DepthTest)) continue;
            if (shade_ == nullptr || shade_->state != shade.state || shade_->shadows != shade.shadows) {
                paintBatch();
                shade_ = &shade;
                state_ = nullptr;
            }
            paintItem(item);
        }
        resetState();
        shade_ = nullptr;
        clearShadeMarks();
    }

    void paintItem(const DrawItem& item) {
        const bool mayMove = !item.state->usesObjectCoordinates && !hasPlacedObjectPlanes_;
        if (mayMove && addToBatch(item)) return;
        paintBatch();
        const GpuMesh& mesh = resources_.meshes.meshFor(*item.geometry, mayMove);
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
            (batched_->state != item.state || batched_->frustum != item.frustum || resources_.batcher.isFull()))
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

    void paintMesh(const GpuMesh& mesh, const Matrix& modelView, const DrawItem& item, bool usesDisplayList) {
        if (mesh.calls.empty()) return;
        if (modelView != builtIn_.modelView || state_ == nullptr) glLoadMatrixd(numbersOf(modelView).data());
        builtIn_.modelView = modelView;
        if (item.state != state_ || item.frustum != frustum_) enter(*item.state, *item.frustum);
        if (shade_ != nullptr && program_->name == 0) return;
        setBuiltInUniforms(program_->uniforms, *state_, builtIn_);
        input_.draw(mesh, state_->color, usesDisplayList);
        resources_.backlog.addTriangles(mesh.triangles);

        statistics_.drawCalls += mesh.calls.size();
        statistics_.triangles += mesh.triangles;
        statistics_.lines += mesh.lines;
        statistics_.points += mesh.points;
    }

    void enter(const State& state, const Frustum& frustum) {
        if (std::exchange(frustum_, &frustum) != &frustum)
            loadMatrix(GL_PROJECTION, builtIn_.projection = frustum.fittedProjection());
        const WindowArea<double>& viewport =
            state.viewport != nullptr && !frustum.isFixed() ? state.viewport->area : frustum.viewport();
        setArea(glViewport, viewport);
        if (std::exchange(state_, &state) == &state && shade_ == nullptr) return;
        ++statistics_.stateChanges;
        applier_.apply(shade_ != nullptr ? *shade_->state : state);
        const LinkedProgram& program =
            shade_ != nullptr ? shadingProgramFor(state, resources_.programs) : resources_.programs.programFor(state);
        if (std::exchange(program_, &program) != &program) glUseProgram(program.name);
        setUniforms(program.uniforms, state);
        if (shade_ == nullptr) return;
        applier_.activate(shadowMapUnit);
        setUpShading(program, *shade_->shadows, state, viewport, resources_.textures);
    }

    const DrawList& list_;
    Resources& resources_;
    StateApplier applier_;
    VertexInput input_;
    BuiltInValues builtIn_;
    const State* state_ = nullptr;
    const Frustum* frustum_ = nullptr;
    const LinkedProgram* program_ = nullptr;
    const DrawItem* batched_ = nullptr;  ///< The last that the batcher has taken.
    const Shade* shade_ = nullptr;       ///< Items are being darkened, with its state and shadows.
    bool hasPlacedObjectPlanes_ = false;
    FrameStatistics statistics_;
};

}  // namespace

FrameStatistics paint(const DrawList& list, const View& view, double time, Resources& resources) {
    return Painter(list, view, time, resources).run();
}

}  // namespace osgserial::gl
