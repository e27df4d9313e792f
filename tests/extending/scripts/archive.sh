#!/usr/bin/env bash
source "${BASH_SOURCE%/*}/common.sh"
use_prefix
build_sample archive

mkdir -p site/Data/Tile_0
osgserial convert "$SOURCE/samples/scenes/island.osgt" site/Data/Tile_0/Tile_0.osgb --images external
osgserial render site -o unpacked.png
tar --format=ustar -cf site.tar site
rm -r site
build/from_archive site.tar site archived.png
cmp archived.png unpacked.png || fail "the archive's picture is not the folder's"

head -c 3000 site.tar >cut.tar
expect_failure "no whole archive" build/from_archive cut.tar site archived.png
