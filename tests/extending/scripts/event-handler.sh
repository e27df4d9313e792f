#!/usr/bin/env bash
# What the handler does is in tests/viewer.
source "${BASH_SOURCE%/*}/common.sh"
use_prefix
build_sample event-handler

expect_text "$(osgserial formats --json --plugin build/libturntable.so)" '"turntable"'
