#!/usr/bin/env bash
source "${BASH_SOURCE%/*}/common.sh"
use_prefix
build_sample custom-compressor
plugin=(--plugin build/libzero_runs.so)

write_scene scene.osgt
osgserial convert scene.osgt plain.osgb
osgserial convert plain.osgb packed.osgb --compress zero-runs "${plugin[@]}"
(($(stat -c %s packed.osgb) < $(stat -c %s plain.osgb))) || fail "the packed file is no smaller"

expect_failure 'the compressor "zero-runs" is not known' osgserial convert packed.osgb back.osgb
osgserial convert packed.osgb back.osgb --compress none "${plugin[@]}"
cmp plain.osgb back.osgb
