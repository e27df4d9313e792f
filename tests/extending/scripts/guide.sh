#!/usr/bin/env bash
# Follows docs/guides/$1.md in a copy of the samples. The survey's page of HTML is loaded by tests/cesium.
source "${BASH_SOURCE%/*}/common.sh"
export PATH=$BUILD/bin:$PATH
unset OSGSERIAL_PASSWORD OSGSERIAL_KEY_FILE

cp -r "$SOURCE/samples" samples
cd samples
follow_console_blocks "$SOURCE/docs/guides/$1.md"
