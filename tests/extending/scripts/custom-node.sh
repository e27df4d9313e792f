#!/usr/bin/env bash
# Builds the sample, and runs the commands that docs/custom-types.md gives for it.
source "${BASH_SOURCE%/*}/common.sh"
use_prefix

save_named_blocks "$SOURCE/docs/custom-types.md"
save_named_blocks "$SOURCE/docs/guides/your-own-types.md"
for file in beacon.h buoy.h CMakeLists.txt; do
    diff -u "$file" "$SOURCE/samples/custom-node/$file" || fail "the docs' $file is not the sample's"
done

cp -r "$SOURCE/samples/custom-node" harbor
cd harbor
follow_console_blocks "$SOURCE/docs/custom-types.md"
