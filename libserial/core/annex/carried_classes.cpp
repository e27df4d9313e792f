#include "carried_classes.h"

#include <osgserial/core/class_layout.h>
#include <osgserial/core/dismantle.h>
#include <osgserial/core/registry.h>
#include <osgserial/core/writing.h>

#include <algorithm>
#include <utility>

#include "dialect.h"

namespace osgserial::annex {
namespace {

Bytes inDialect(const Registry& registry, const Document& document, const Dialect& dialect,
                const ReadOptions& options) {
    RemnantOrigin origin = dialect.originIn(document);
    const Document restored{.root = document.root,
                            .header = std::move(origin.header),
                            .format = dialect.encoding,
                            .layoutVariants = std::move(origin.layoutVariants),
                            .highestId = document.highestId,
                            .origins = document.origins};
    return writeToMemory(registry, restored,
                         {.schema = options.schema, .threads = options.threads, .limits = options.limits});
}

void takeScene(const Registry& registry, Document& document, Document typed) {
    dismantle(registry, std::exchange(document.root, std::move(typed.root)));
    document.origins = std::move(typed.origins);
    document.highestId = std::max(document.highestId, typed.highestId);
    if (typed.header.version == document.header.version) document.layoutVariants.merge(typed.layoutVariants);
}

}  // namespace

void openCarriedClasses(const Registry& registry, Document& document, const std::set<std::string>& dialects,
                        const ReadOptions& options, const RecordReader& read, WarningLog& warnings) {
    ReadOptions reading = options;
    reading.folder.reset();  // The side copies of images have been taken in.
    for (const std::string& stated : dialects) {
        const Dialect dialect(stated);
        reading.dropUnknown = options.dropUnknown && stated == *dialects.rbegin();
        // Positions would be those of a file that nobody sees.
        try {
            WarningLog heard;
            const Bytes file = inDialect(registry, document, dialect, options);
            takeScene(registry, document, read(*registry.findEncoding(dialect.encoding), file, reading, heard));
            heard.deliver({}, [&](Warning warning) {
                warning.position = {};
                if (!isOpenSceneGraphClass(warning.fieldPath)) warnings.add(std::move(warning));
            });
        } catch (const Error& error) {
            Diagnostic problem{.message = "what the annex carries from " + stated +
                                          " cannot be opened with its wrappers: " + error.diagnostic().message,
                               .fieldPath = error.diagnostic().fieldPath};
            if (options.dropUnknown) {
                dismantle(registry, document.root);
                throw Error(error.code(), std::move(problem));
            }
            problem.message += "; it is kept as unknown content";
            warnings.add(std::move(problem));
        }
    }
    if (options.dropUnknown && !dialects.empty()) document.rest.reset();
}

}  // namespace osgserial::annex
