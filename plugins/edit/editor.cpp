#include <osgserial/core/module.h>
#include <osgserial/editing/editor.h>

#include "joining.h"
#include "operations.h"
#include "survey.h"

namespace osgserial::edit {
namespace {

class EditModule final : public Editor {
public:
    Document pickLevel(const Document& scene, const std::filesystem::path& file, int level,
                       const Context& context) const override {
        return joinScene(scene, file, level, context);
    }

    Document joinSurvey(const std::filesystem::path& folder, int level, const Context& context) const override {
        return edit::joinSurvey(folder, level, context);
    }

    Document merge(const std::vector<Document>& parts, const std::filesystem::path& folder,
                   const Context& context) const override {
        return mergeScenes(parts, folder, context);
    }

    double reproject(Document& document, const PointMap& move, const Context& context) const override {
        return edit::reproject(EditedScene(document, context), move);
    }

    void apply(const Edits& edits, Document& document, const Context& context) const override {
        const EditedScene work(document, context);
        if (edits.placement) place(work, *edits.placement);
        if (edits.makeOpaque != MakeOpaque::None) makeOpaque(work, edits.makeOpaque);
        if (edits.overallNormal) setOverallNormals(work);
        if (edits.addMissingColors) addMissingColors(work);
        if (edits.simplify) simplify(work, *edits.simplify);
        if (edits.smooth) smooth(work);
        if (edits.atlas) packAtlas(work, edits.maxTextureSize);
        if (edits.atlas || edits.optimize) shareEqualState(work);
        if (edits.optimize) batchGeometry(work);
        if (edits.maxTextureSize || edits.compressTextures)
            reduceTextures(work, edits.maxTextureSize, edits.compressTextures);
        if (edits.decodeImages) decodeImages(work);
        work.refreshSchema();
    }
};

}  // namespace
}  // namespace osgserial::edit

OSGSERIAL_MODULE(osgserial::edit::Editor, osgserial::edit::EditModule)
