#!/usr/bin/env bash
# The sample's own wrapper, with its float turned into a double.
source "${BASH_SOURCE%/*}/common.sh"

sed -e '/#pragma once/d' -e 's/float range/double range/' "$SOURCE/samples/custom-node/beacon.h" >wrong.cpp
expect_failure "the member's type is not the one that this field macro stores" \
    "$CXX" -std=c++20 -fsyntax-only "-I$SOURCE/libserial/"{math,platform,core,scene}/include wrong.cpp
