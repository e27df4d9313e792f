#!/bin/bash
# Arguments: the osgserial command, osg_yard, and the description of its classes.
set -euxo pipefail
osgserial=$1 yard=$2 classes=$3
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
convert() { "$osgserial" convert --classes "$classes" "$@"; }

for version in 100 130 148 161; do
    for domain in 1 2; do
        theirs=osg-$version-$domain.osgb
        "$yard" write $theirs "CustomDomains=yard:$domain TargetFileVersion=$version"
        for format in osgb osgt osgx; do
            convert $theirs ours.$format --verify
            convert ours.$format back.osgb
            cmp $theirs back.osgb
        done
    done
done

for version in 130 148; do
    convert osg-161-2.osgb older.osgb --target-version $version --allow-loss
    cmp osg-$version-2.osgb older.osgb
done

"$yard" write theirs.osgt CustomDomains=yard:2
convert theirs.osgt from-text.osgb --target-version 161
cmp osg-161-2.osgb from-text.osgb

# The application gets the same scene from our text as from its own binary.
convert osg-161-2.osgb ours.osgt
"$yard" copy ours.osgt via-text.osgb CustomDomains=yard:2
"$yard" copy osg-161-2.osgb via-binary.osgb CustomDomains=yard:2
cmp via-text.osgb via-binary.osgb
