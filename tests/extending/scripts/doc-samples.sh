#!/usr/bin/env bash
# Compiles the cpp blocks of the docs against the public headers; doc-samples.awk says what a block may look like. With
# --osg and its flags it compiles the sources that include OpenSceneGraph's headers, and otherwise all the rest.
source "${BASH_SOURCE%/*}/common.sh"

mapfile -t flags < <(find "$SOURCE"/{libserial,wrappers,plugins} -path '*/include/osgserial' -printf '-I%h\n')
flags+=(-std=c++20 "${@:2}")

for page in "$SOURCE"/README.md "$SOURCE"/{docs,docs/guides,samples}/*.md; do
    folder=./${page#"$SOURCE"/}
    mkdir -p "$folder"
    (cd "$folder" && awk -f "$SOURCE/tests/extending/scripts/doc-samples.awk" "$page")
done

# A fragment may leave out these headers, which are compiled once for all. A whole file has to include its own.
printf '#include <%s>\n' osgserial/osgserial.h cmath cstdio iostream map optional stop_token variant >usual.h
if [[ ${1:-} == --osg ]]; then
    selection=--files-with-matches
else
    selection=--files-without-match
    "$CXX" "${flags[@]}" -x c++-header usual.h -o usual.h.gch
fi
mapfile -t sources < <(grep -rE "$selection" --include='*.cpp' '^ *#include <osg([A-Z][A-Za-z]*)?/' .)
((${#sources[@]} > 0)) || fail "the docs have no such samples"

status=0
for source in "${sources[@]}"; do
    usual=()
    if [[ $source == */fragments.cpp ]]; then usual=(-include usual.h); fi
    "$CXX" "${flags[@]}" "${usual[@]}" -fsyntax-only "$source" || status=1
done
exit $status
