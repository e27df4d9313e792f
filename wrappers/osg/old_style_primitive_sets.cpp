#include "old_style.h"

#include <optional>
#include <typeinfo>

#include "blank_objects.h"

namespace osgserial {
namespace {

using Mode = PrimitiveSet::Mode;

enum class RecordType { Arrays = 50, ArrayLengths, ElementsUByte, ElementsUShort, ElementsUInt };

constexpr int firstVersionWithInstances = 97;

constexpr auto recordTypes = names<RecordType>({
    {"DrawArrays", RecordType::Arrays},
    {"DrawArraysLength", RecordType::ArrayLengths},
    {"DrawElementsUByte", RecordType::ElementsUByte},
    {"DrawElementsUShort", RecordType::ElementsUShort},
    {"DrawElementsUInt", RecordType::ElementsUInt},
});

// Every release reads the names with _EXT, but only those from 3.4 the names without.
constexpr auto oldStyleModes = names<Mode>({
    {"GL_POINTS", Mode::Points},
    {"GL_LINES", Mode::Lines},
    {"GL_LINE_LOOP", Mode::LineLoop},
    {"GL_LINE_STRIP", Mode::LineStrip},
    {"GL_TRIANGLES", Mode::Triangles},
    {"GL_TRIANGLE_STRIP", Mode::TriangleStrip},
    {"GL_TRIANGLE_FAN", Mode::TriangleFan},
    {"GL_QUADS", Mode::Quads},
    {"GL_QUAD_STRIP", Mode::QuadStrip},
    {"GL_POLYGON", Mode::Polygon},
    {"GL_LINES_ADJACENCY_EXT", Mode::LinesAdjacency},
    {"GL_LINE_STRIP_ADJACENCY_EXT", Mode::LineStripAdjacency},
    {"GL_TRIANGLES_ADJACENCY_EXT", Mode::TrianglesAdjacency},
    {"GL_TRIANGLE_STRIP_ADJACENCY_EXT", Mode::TriangleStripAdjacency},
    {"GL_PATCHES", Mode::Patches},
    {"GL_LINES_ADJACENCY", Mode::LinesAdjacency},
    {"GL_LINE_STRIP_ADJACENCY", Mode::LineStripAdjacency},
    {"GL_TRIANGLES_ADJACENCY", Mode::TrianglesAdjacency},
    {"GL_TRIANGLE_STRIP_ADJACENCY", Mode::TriangleStripAdjacency},
});

/// Calls `action` with a null pointer to the class of that record. False if there is no such record.
template <class Action>
bool withClassOf(RecordType type, const Action& action) {
    switch (type) {
        case RecordType::Arrays: action(static_cast<DrawArrays*>(nullptr)); return true;
        case RecordType::ArrayLengths: action(static_cast<DrawArrayLengths*>(nullptr)); return true;
        case RecordType::ElementsUByte: action(static_cast<DrawElementsUByte*>(nullptr)); return true;
        case RecordType::ElementsUShort: action(static_cast<DrawElementsUShort*>(nullptr)); return true;
        case RecordType::ElementsUInt: action(static_cast<DrawElementsUInt*>(nullptr)); return true;
    }
    return false;
}

std::optional<RecordType> recordTypeOf(const PrimitiveSet& primitives) {
    std::optional<RecordType> found;
    for (const NamedValue& each : recordTypes) {
        const auto type = static_cast<RecordType>(each.value);
        withClassOf(type, [&]<class Class>(Class*) {
            if (typeid(primitives) == typeid(Class) && !primitives.described) found = type;
        });
    }
    return found;
}

template <class Class>
void recordBody(auto& io, Class& primitives) {
    io.items(named(primitives.mode, oldStyleModes));
    if (io.version() >= firstVersionWithInstances) io.items(primitives.numInstances);
    if constexpr (MaybeConst<Class, DrawArrays>) {
        io.line(primitives.first, primitives.count);
    } else if constexpr (MaybeConst<Class, DrawArrayLengths>) {
        io.items(primitives.first);
        io.numbers(primitives.lengths, 4);
    } else {
        io.numbers(primitives.indices, 4);
    }
}

}  // namespace

bool hasOldStyleRecord(const PrimitiveSet* primitives) { return primitives != nullptr && recordTypeOf(*primitives); }

void oldStylePrimitiveSet(InputStream& in, Ref<PrimitiveSet>& primitives) {
    RecordType type{};
    in.items(named(type, recordTypes));
    const bool exists = withClassOf(type, [&]<class Class>(Class*) {
        const auto record = make<Class>();
        recordBody(in, *record);
        primitives = record;
    });
    if (!exists) in.fail("primitive set type " + std::to_string(static_cast<int>(type)) + " does not exist");
}

void oldStylePrimitiveSet(OutputStream& out, const Ref<PrimitiveSet>& primitives) {
    if (!hasOldStyleRecord(primitives.get()))
        throw Error(ErrorCode::Misuse, "this primitive set has no old-style record");
    const bool hasHints = primitives->dataVariance != DataVariance::Unspecified || primitives->bufferObject ||
                          primitives->userDataContainer;
    if (!isAnonymous(*primitives) || hasBufferSettings(*primitives) || (hasHints && !out.isForTargetVersion())) {
        out.reportLoss("a primitive set's name, data variance, user data or buffer object");
    }
    if (primitives->numInstances != 0 && out.version() < firstVersionWithInstances) out.reportLoss("NumInstances");

    const RecordType type = *recordTypeOf(*primitives);
    out.items(named(type, recordTypes));
    withClassOf(type, [&]<class Class>(Class*) { recordBody(out, static_cast<const Class&>(*primitives)); });
}

}  // namespace osgserial
