#!/usr/bin/env bash
# Peak memory of the commands on folders of 1,000 and 10,000 tiles, as a Markdown table. Needs GNU time.
#
#   tests/benchmarks/folder-memory.sh build/bin/osgserial
set -euo pipefail

osgserial=$(readlink -f "${1:?give the path of osgserial}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

vertices=$(seq 1500 | awk '{ printf "%d.25 ", $1 * 7919 % 1000 }')

# One flat folder, which is the hardest case. Tile N has 500 vertices and names the tiles 2N and 2N + 1, so half of all
# names lead to missing files.
make_survey() {
    mkdir text
    for ((n = 1; n <= $1; n++)); do
        echo "#Ascii Scene
#Version 161
#Generator osgserial 0
osg::PagedLOD { UniqueID 1 RangeList 3 { 0 1  1 2  1 2 } DatabasePath FALSE
  RangeDataList 3 { \"\" \"Tile_$((2 * n)).osgt\" \"Tile_$((2 * n + 1)).osgt\" } PriorityList 3 { 0 1  0 1  0 1 }
  Children 1 { osg::Geometry { UniqueID 2 VertexArray TRUE { osg::Vec3Array { UniqueID 3 vector 500 { $vertices } } } } }
}" >"text/Tile_$n.osgt"
    done
    "$osgserial" convert text "$1" --to osgb >/dev/null 2>&1
    rm -r text
}

# The median of three runs, in MB.
peak() {
    for _ in 1 2 3; do
        rm -rf out
        /usr/bin/time --quiet --format %M --output used "$osgserial" "$@" --jobs 2 >/dev/null 2>&1 || (($? == 1))
        cat used
    done | sort -n | awk 'NR == 2 { printf "%.1f MB", $1 * 1024 / 1e6 }'
}

make_survey 1000
make_survey 10000
echo "| Command | 1,000 tiles | 10,000 tiles |"
echo "|---|---|---|"
for command in "convert IN out --compress zlib" "convert IN out --to osgt" "convert IN/Tile_1.osgb out --recursive" \
    "info IN" "check IN" "diff IN IN"; do
    row="| \`$command\` |"
    for tiles in 1000 10000; do
        read -ra words <<<"${command//IN/$tiles}"
        row+=" $(peak "${words[@]}") |"
    done
    echo "$row"
done
