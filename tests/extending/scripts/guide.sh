#!/usr/bin/env bash
# Follows docs/custom-types.md in an empty folder. A block after a line that ends in "`NAME`:" is saved as NAME.
source "${BASH_SOURCE%/*}/common.sh"
use_prefix

mkdir harbor
awk '
    /^```/ { inside = !inside; if (!inside) name = ""; next }
    !inside && NF { name = match($0, /`[A-Za-z_]+\.(h|cpp|txt)`:$/) ? substr($0, RSTART + 1, RLENGTH - 3) : "" }
    inside && name { print >("harbor/" name) }
' "$SOURCE/docs/custom-types.md"
diff -ru harbor "$SOURCE/samples/custom-node" || fail "the guide's code is not the sample's"

cd harbor
follow_console_blocks "$SOURCE/docs/custom-types.md"
