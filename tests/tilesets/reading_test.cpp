#include <osgserial/core/format.h>
#include "support/scenes.h"

namespace osgserial::test {

TEST_CASE("a tileset is told from a glTF by the members of its top object") {
    const Format& format = *standardRegistry().findFormat("3dtiles");
    CHECK(format.recognises(asBytes(R"({"asset": {"version": "1.1"}, "root" : {}})")));
    CHECK_FALSE(format.recognises(asBytes(R"({"asset": {"version": "2.0"}, "extras": {"root": 1}, "x": "root"})")));
}

}  // namespace osgserial::test
