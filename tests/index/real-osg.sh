#!/bin/bash
# Usage: real-osg.sh OSGSERIAL OSG_CENSUS SURVEY
set -euxo pipefail
osgserial=$1 census=$2
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
mkdir before
cp -r "$3" "before/my site #1"
"$osgserial" index before/my* -o before/plain/site.osgb
"$osgserial" index before/my* -o before/coarse/site.osgb --overview
mv before after

read -r coarsest finest < <("$census" after/my*/Data/*/Tile_+???_+???.osgb)
test "$finest" -gt "$coarsest"
test "$("$census" after/plain/site.osgb)" = "0 $finest"
test "$("$census" after/coarse/site.osgb)" = "1 $finest"
# The roots arrive together with the file that replaces their page.
test "$("$census" after/coarse/site_overview/0.osgb)" = "$coarsest $finest"
