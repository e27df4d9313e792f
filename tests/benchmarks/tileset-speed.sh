#!/usr/bin/env bash
# The time and peak memory of writing 3D Tiles without coarser levels, beside converting the same tiles to .glb one by one,
# as a Markdown table. The status is 1 if the tileset takes over 1.5 times as long. Needs GNU time.
#
#   tests/benchmarks/tileset-speed.sh build/bin SCRATCH_FOLDER
set -euo pipefail

bin=$(readlink -f "${1:?give the folder of osgserial and make-survey, and a scratch folder}")
cd "${2:?give a scratch folder}"

# The seconds and kilobytes of the quickest of seven runs.
cost_of() {
    for _ in {1..7}; do
        rm -rf out
        /usr/bin/time --format '%e %M' --output cost "$bin/osgserial" convert survey out "$@" >messages 2>&1 ||
            { cat messages >&2 && exit 2; }
        cat cost
    done | sort -n | sed -n 1p
}

status=0
echo "| Top tiles | Files | Input | \`--to glb\` | \`--to 3dtiles --no-overview\` | Ratio |"
echo "|---|---|---|---|---|---|"
for side in 6 16; do
    rm -rf survey
    "$bin/make-survey" survey --tiles "$side,$side" --offset 4000,3000 --cells 48 --texels 256 --compress none
    plain=$(cost_of --to glb)
    tiles=$(cost_of --to 3dtiles --no-overview)
    echo "$((side * side)) $(find survey -name '*.osgb' | wc -l) $(du -sb survey | cut -f1) $plain $tiles" | awk '{
        printf "| %d | %d | %.0f MB | %.2f s, %.0f MB | %.2f s, %.0f MB | %.2f |\n",
            $1, $2, $3 / 1e6, $4, $5 * 1024 / 1e6, $6, $7 * 1024 / 1e6, $6 / $4
        exit $6 > 1.5 * $4
    }' || status=1
done
exit $status
