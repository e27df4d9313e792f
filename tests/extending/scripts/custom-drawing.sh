#!/usr/bin/env bash
source "${BASH_SOURCE%/*}/common.sh"
use_prefix
build_sample custom-drawing

expect_text "$(osgserial render farm.osgt -o blank.png 2>&1)" 'the unknown class "wind::Turbine" is not drawn'
warnings=$(osgserial render farm.osgt -o farm.png --plugin build/libwind_farm.so 2>&1)
[[ -z $warnings ]] || fail "with the plugin, all should be drawn: $warnings"
if cmp -s blank.png farm.png; then fail "the plugin drew nothing"; fi
