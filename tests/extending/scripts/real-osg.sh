#!/usr/bin/env bash
source "${BASH_SOURCE%/*}/common.sh"
osg=$BUILD/tests/extending/osg_harbor
convert() { "$BUILD/bin/osgserial" convert --plugin "$BUILD/lib/libharbor.so" "$@"; }
export ASAN_OPTIONS=detect_leaks=0 # OpenSceneGraph never frees its registry.

beacon="color 0 1 0, range 1500"
values=([1]="North channel, bell, $beacon" [2]="North channel, flash 0.5 1, flash 2 0, $beacon")

# expect_values VERSION FILE. OpenSceneGraph cannot read XML that lists a domain, so there it is told the version.
expect_values() {
    local found told=
    if [[ $2 == *.osgx ]]; then told=$1; fi
    found=$("$osg" print "$2" "$told") || fail "OpenSceneGraph cannot read $2"
    [[ $found == "${values[$1]}" ]] || fail "OpenSceneGraph finds \"$found\" in $2, not \"${values[$1]}\""
}

# Ours to theirs, from the objects that the sample's program makes.
"$BUILD/bin/make_harbor"
for format in osgb osgt osgx; do
    convert harbor.osgb "ours.$format"
    expect_values 2 "ours.$format"
done

# Theirs to ours. Only a class that was understood can be written in another encoding for OpenSceneGraph to read.
for version in 1 2; do
    for from in osgb osgt osgx; do
        "$osg" write "theirs.$from" "$version"
        for to in osgb osgt osgx; do
            convert "theirs.$from" "$version-$from.$to"
            expect_values "$version" "$version-$from.$to"
        done
    done
done
