#!/usr/bin/env bash
source "${BASH_SOURCE%/*}/common.sh"
use_prefix
build_sample custom-format
export OSGSERIAL_PLUGIN_PATH=build

printf '#points\n1 2 3\n0.1 -4 1e+20\n' >cloud.points
for format in osgb osgt osgx survey; do
    osgserial convert cloud.points "cloud.$format" --verify
    osgserial convert "cloud.$format" "from-$format.points" --verify
    cmp cloud.points "from-$format.points"
done
cmp cloud.survey <(echo "SURVEY 1" && cat cloud.osgb)

printf '#points\n1 2 3\n4 five 6\n' >bad.points
expect_failure 'bad.points:3: expected three numbers, found "4 five 6"' osgserial convert bad.points bad.osgb

write_scene pier.osgt
expect_failure "has no place for the rest of the scene; add --allow-loss" osgserial convert pier.osgt pier.points
[[ ! -e pier.points ]] || fail "a refused conversion left a file"
expect_text "$(osgserial convert pier.osgt pier.points --allow-loss 2>&1)" "warning: pier.points: a list of points"
