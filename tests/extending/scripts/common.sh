# shellcheck shell=bash
# Sourced by each script test, which then runs in an empty folder outside the checkout. CTest sets SOURCE, BUILD,
# LIBDIR, CMAKE, CXX and CXXFLAGS.
set -euo pipefail
unset OSGSERIAL_PLUGIN_PATH LD_LIBRARY_PATH DESTDIR

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# install.sh leaves a link to the prefix here.
prefix_link=$BUILD/tests/extending/prefix

fail() {
    echo "$*" >&2
    exit 1
}

# expect_text TEXT PART
expect_text() { [[ $1 == *"$2"* ]] || fail "expected \"$2\" in: $1"; }

# expect_failure MESSAGE COMMAND...
expect_failure() {
    local output
    if output=$("${@:2}" 2>&1); then fail "this should have failed: ${*:2}"; fi
    expect_text "$output" "$1"
}

# Puts the installed package where a user would have it.
use_prefix() {
    prefix=$(readlink "$prefix_link")
    export PATH=$prefix/bin:${CMAKE%/*}:$PATH CMAKE_PREFIX_PATH=$prefix
}

build_sample() {
    cp -r "$SOURCE/samples/$1/." .
    "$CMAKE" -B build
    "$CMAKE" --build build
}

# Saves each block of a page that comes after a line ending in "`NAME`:" as the file NAME.
save_named_blocks() {
    awk '
        /^```/ { inside = !inside; if (!inside) name = ""; next }
        !inside && NF { name = match($0, /`[A-Za-z_]+\.(h|cpp|txt|classes)`:$/) ? substr($0, RSTART + 1, RLENGTH - 3) : "" }
        inside && name { print >name }
    ' "$1"
}

# Runs the commands in a page's console blocks. Each must print the lines below it, where there are any, and otherwise
# succeed.
follow_console_blocks() {
    local step
    mkdir "$work/steps"
    awk -v folder="$work/steps" '
        /^```/ { inside = $0 == "```console"; next }
        inside && /^\$ / { step = sprintf("%s/%02d", folder, ++count); print substr($0, 3) >(step ".sh"); next }
        inside { print >(step ".out") }
    ' "$1"
    for step in "$work"/steps/*.sh; do
        cat "$step"
        if [[ -f ${step%.sh}.out ]]; then
            diff -u "${step%.sh}.out" <(bash "$step" 2>&1) || fail "the guide shows another output"
        else
            bash -e "$step"
        fi
    done
}

write_scene() {
    printf '#Ascii Scene\n#Version 161\n#Generator OpenSceneGraph 3.6.5\nosg::Group { UniqueID 1 Name "pier" }\n' >"$1"
}

# expect_conversion COMMAND..., which is given IN and OUT
expect_conversion() {
    write_scene in.osgt
    "$@" in.osgt middle.osgb
    "$@" middle.osgb out.osgx
    expect_text "$(<out.osgx)" '<Name attribute="&quot;pier&quot;"'
}

commands() { osgserial --help | sed -n '/^Commands:/I,/^$/s/^  \([a-z][a-z-]*\) .*/\1/p'; }

options_of() { osgserial "$1" --help | sed -n 's/^ \{2,6\}\(-[a-z], *\)\?\(--[A-Za-z0-9-]*\).*/\2/p'; }
