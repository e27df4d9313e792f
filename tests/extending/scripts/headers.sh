#!/usr/bin/env bash
# The standard headers are compiled once for all, which takes a third of the time.
source "${BASH_SOURCE%/*}/common.sh"
use_prefix

grep -rhoP '^#include <[a-z_]+>' "$prefix/include" | sort -u >standard.h
"$CXX" -std=c++20 -x c++-header standard.h
find "$prefix/include" -name '*.h' -printf '%P\n' | while read -r header; do
    "$CXX" -std=c++20 -I"$prefix/include" -include standard.h -fsyntax-only -x c++ - <<<"#include <$header>"
done
