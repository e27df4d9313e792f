#!/usr/bin/env bash
# validate_gltf.sh OSGSERIAL EXTENSION FOLDER...: exports every scene and model in the folders, and has the Khronos
# validator check the results. Exits with 77, which CTest shows as skipped, without the validator or a folder.
set -euo pipefail

osgserial=$1 extension=$2
node -e 'require("gltf-validator")' 2>/dev/null || exit 77
for folder in "${@:3}"; do [[ -d $folder ]] || exit 77; done

# These two hold an application's settings, and OpenSceneGraph cannot read them either.
not_scenes=('!' -name default-spaceball.osg '!' -name viewerconfig-2x1.osg)

results=$(mktemp -d)
trap 'rm -rf "$results"' EXIT
count=0
while IFS= read -r -d '' scene; do
    "$osgserial" convert --no-follow "$scene" "$results/$((count += 1))-$(basename "$scene").$extension"
done < <(find "${@:3}" -regextype posix-extended -regex '.*\.(osg[btx]?|vsim|nar|gltf|obj|stl|ply|dae|fbx)' "${not_scenes[@]}" -print0)
node "$(dirname "$0")/validate_gltf.js" "$results"/*."$extension"
