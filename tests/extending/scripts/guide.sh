#!/usr/bin/env bash
# Follows docs/custom-types.md in an empty folder. A block after a line that ends in "`NAME`:" is saved as NAME. In a
# console block each command must print the lines below it, where there are any, and otherwise succeed.
source "${BASH_SOURCE%/*}/common.sh"
use_prefix

mkdir harbor steps
awk '
    /^```/ { kind = inside ? "" : substr($0, 4); inside = !inside; if (!inside) name = ""; next }
    !inside && NF { name = match($0, /`[A-Za-z_]+\.(h|cpp|txt)`:$/) ? substr($0, RSTART + 1, RLENGTH - 3) : "" }
    inside && name { print >("harbor/" name) }
    kind == "console" && /^\$ / { step = sprintf("steps/%02d", ++count); print substr($0, 3) >(step ".sh"); next }
    kind == "console" { print >(step ".out") }
' "$SOURCE/docs/custom-types.md"
diff -ru harbor "$SOURCE/samples/custom-node" || fail "the guide's code is not the sample's"

cd harbor
for step in ../steps/*.sh; do
    cat "$step"
    if [[ -f ${step%.sh}.out ]]; then
        diff -u "${step%.sh}.out" <(bash "$step" 2>&1) || fail "the guide shows another output"
    else
        bash -e "$step"
    fi
done
