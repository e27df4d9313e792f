#!/usr/bin/env bash
# Compiles one wrong field at a time. Each must give a single error, in a screenful, that names the way on.
source "${BASH_SOURCE%/*}/common.sh"

cat >boat.h <<'END'
#include <osgserial/core/values.h>
#include <osgserial/scene/node.h>
#include <map>
struct Oar { float length; };
struct Boat : osgserial::Node {
    double range;
    Oar oar;
    std::vector<Oar> oars;
    std::optional<Oar> spare;
    std::map<std::string, std::vector<Oar*>> racks;
    std::vector<float> depths;
};
constexpr auto plain = [](auto& io, auto& value) { io.line(value); };
constexpr auto copies = [](auto& io, auto& values) { io.list(values, [&](auto value) { io.line(value); }); };
END
compile=("$CXX" -std=c++20 "-I$SOURCE/libserial/"{math,platform,core,scene}/include)
"${compile[@]}" -x c++-header boat.h

# expect_one_error FIELD MESSAGE
expect_one_error() {
    local output
    if output=$("${compile[@]}" -include boat.h -fsyntax-only -x c++ - 2>&1 <<END
OSGSERIAL_WRAPPER(boat, Boat, "x::Boat", "osg::Object osg::Node x::Boat", $1);
const void* used = &boat;
END
    ); then fail "this should not compile: $1"; fi
    expect_text "$output" "$2"
    (($(grep -c 'error:' <<<"$output") == 1 && $(wc -l <<<"$output") < 60)) || fail "too much for $1: $output"
}

expect_one_error 'OSGSERIAL_FLOAT(Range, range)' "the member's type is not the one that this field macro stores"
expect_one_error 'OSGSERIAL_MAP(Oar, oar)' "use OSGSERIAL_VALUE"
expect_one_error 'OSGSERIAL_LIST(Oars, oars)' "has no =="
expect_one_error 'OSGSERIAL_USER(Spare, spare, plain)' "no item of a stream"
expect_one_error 'OSGSERIAL_VALUE(Racks, racks)' "this type cannot be stored"
expect_one_error 'OSGSERIAL_USER(Depths, depths, copies)' "takes its element by copy"
