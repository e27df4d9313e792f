#include <osgserial/core/value_traits.h>

#include <osgserial/core/remnant.h>
#include <osgserial/platform/memory.h>

namespace osgserial::detail {

void requireStackForValue() {
    if (!isStackNearlyFull()) return;
    throw Error(ErrorCode::Unsupported,
                "the stack is too small for values that are nested this deep; raise it, as with ulimit -s");
}

Ref<Object> weakStandInFor(const InputStream& in, const Ref<Object>& object, Ref<Object> standIn) {
    const Ref<UnknownObject> original = as<UnknownObject>(object);
    if (!original || !standIn) in.fail("this weak reference cannot point to an object of that class");
    standIn->name = original->name;
    // The original owns the stand-in, so the way back must not own.
    standIn->provenance.standsFor = Ref<Object>(Ref<Object>(), original.get());
    return {original, original->weakStandIns.emplace_back(std::move(standIn)).get()};
}

}  // namespace osgserial::detail
