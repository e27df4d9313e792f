#!/usr/bin/env bash
# The sizes of compressed glTF beside gltfpack's at the same precision, as a Markdown table.
#
#   tests/benchmarks/web-size.sh build/bin/osgserial SCENE...
#
# The scenes must not be animated or have instances, so that the one scale in gltfpack's file is the step of its grid.
set -euo pipefail

osgserial=${1:?give the path of osgserial, and then scenes or surveys}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

size_after() {
    "$osgserial" convert "$1" "$scratch/ours.glb" "${@:2}" 2>"$scratch/messages" || { cat "$scratch/messages" >&2 && exit 2; }
    stat --format %s "$scratch/ours.glb"
}

echo "| Scene | Bits | Precision | Plain | gltfpack -cc | meshopt | draco |"
echo "|---|---|---|---|---|---|---|"
for scene in "${@:2}"; do
    plain=$(size_after "$scene")
    mv "$scratch/ours.glb" "$scratch/plain.glb"
    for bits in 14 16; do
        gltfpack -cc -vp "$bits" -i "$scratch/plain.glb" -o "$scratch/theirs.glb" >&2
        step=$(grep -aoP '"translation":\[[^]]*\],"scale":\[\K[^,]+' "$scratch/theirs.glb" | sed -n 1p)
        # A vertex can be half a cell's diagonal from the grid.
        precision=$(awk -v step="$step" 'BEGIN { printf "%.3g", step * sqrt(3) / 2 }')
        meshopt=$(size_after "$scene" --compress-meshes meshopt --precision "$precision")
        draco=$(size_after "$scene" --compress-meshes draco --precision "$precision")
        echo "| $(basename "$scene") | $bits | $precision | $plain | $(stat --format %s "$scratch/theirs.glb") | $meshopt | $draco |"
    done
done
