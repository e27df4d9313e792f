#!/usr/bin/env bash
# Follows docs/guides/survey-to-web-map.md. Its page of HTML is loaded by tests/cesium.
source "${BASH_SOURCE%/*}/common.sh"
export PATH=$BUILD/bin:$PATH

cp -r "$SOURCE/samples/survey" .
follow_console_blocks "$SOURCE/docs/guides/survey-to-web-map.md"
