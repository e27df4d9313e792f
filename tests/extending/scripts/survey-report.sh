#!/usr/bin/env bash
source "${BASH_SOURCE%/*}/common.sh"
use_prefix
build_sample survey-report

mkdir -p site/Data/Tile_0
osgserial convert "$SOURCE/samples/scenes/island.osgt" site/Data/Tile_0/Tile_0.osgb
report=$(build/survey-report site report.png)
expect_text "$report" "level 0: 1 tiles"
expect_text "$report" "ground at"
osgserial render site -o command.png
cmp report.png command.png || fail "the library's picture is not the command's"

echo damaged >site/Data/Tile_0/Tile_0_L1.osgb
expect_failure "unreadable" build/survey-report site report.png
