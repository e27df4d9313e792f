#!/usr/bin/env bash
# validate_gltf.sh OSGSERIAL EXTENSION [--OPTION=VALUE...] FOLDER...: exports every scene and model in the folders, and
# has the Khronos validator check the results, compressed ones also once decompressed. Exits with 77, which CTest shows
# as skipped, without the npm packages or a folder.
set -euo pipefail

osgserial=$1 extension=$2 options=()
shift 2
while [[ $1 == --* ]]; do
    options+=("$1")
    shift
done
compresses() { [[ ${options[*]} == *--compress-meshes* ]]; }
node -e 'require("gltf-validator")' 2>/dev/null || exit 77
if compresses; then node -e 'require("meshoptimizer"); require("draco3dgltf")' 2>/dev/null || exit 77; fi
for folder in "$@"; do [[ -d $folder ]] || exit 77; done

# These two hold an application's settings, and OpenSceneGraph cannot read them either.
not_scenes=('!' -name default-spaceball.osg '!' -name viewerconfig-2x1.osg)

results=$(mktemp -d)
trap 'rm -rf "$results"' EXIT
count=0
while IFS= read -r -d '' scene; do
    "$osgserial" convert --no-follow "${options[@]}" "$scene" "$results/$((count += 1))-$(basename "$scene").$extension"
done < <(find "$@" -regextype posix-extended -regex '.*\.(osg[btx]?|vsim|nar|gltf|obj|stl|ply|dae|fbx)' "${not_scenes[@]}" -print0)
if compresses; then node "$(dirname "$0")/decompress_gltf.js" "$results"/*.glb; fi
node "$(dirname "$0")/validate_gltf.js" "$results"/*."$extension"
