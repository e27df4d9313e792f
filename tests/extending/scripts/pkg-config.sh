#!/usr/bin/env bash
source "${BASH_SOURCE%/*}/common.sh"
use_prefix

# With no other .pc file in sight, as on a machine without the -dev packages of our dependencies.
export PKG_CONFIG_LIBDIR=$prefix/$LIBDIR/pkgconfig PKG_CONFIG_PATH=
[[ "osgserial $(pkg-config --modversion osgserial)" == "$(osgserial --version)" ]] || fail "the versions differ"
read -ra flags <<<"$CXXFLAGS $(pkg-config --cflags --libs osgserial)"
"$CXX" -std=c++20 "$SOURCE/tests/extending/consumer/main.cpp" -o consumer "${flags[@]}" \
    -Wl,-rpath,"$(pkg-config --variable=libdir osgserial)"
expect_conversion ./consumer
