#!/usr/bin/env bash
# Installs, moves the prefix and checks it. The tests that use it follow, and then `install.sh --remove`.
source "${BASH_SOURCE%/*}/common.sh"

if [[ -L $prefix_link ]]; then rm -rf "$(readlink "$prefix_link")" "$prefix_link"; fi
[[ ${1:-} == --remove ]] && exit

"$CMAKE" --install "$BUILD" --prefix "$work/first" >/dev/null
ln -s "$(mktemp -d)" "$prefix_link"
use_prefix
mv first/* "$prefix"

expect_conversion osgserial convert
osgserial keygen key # Needs the cipher module, which is found from the library.
libraries=$(ldd "$prefix/bin/osgserial")
expect_text "$libraries" "=> $prefix/"
if grep -E 'lib(GL|EGL|OpenGL|X11|osg[A-Z.])' <<<"$libraries"; then fail "the command needs a graphics library"; fi
if grep -rlIF -e "$work" -e "$SOURCE/" -e "$BUILD/" "$prefix"; then fail "these files name a folder that is gone"; fi

# The library exports what its headers declare, and nothing of the standard library's or its own private code.
symbols=$(nm --dynamic --defined-only "$prefix/$LIBDIR/libosgserial.so")
expect_text "$symbols" _ZN9osgserial8readNode
if grep -E ' _ZN?K?(St|9osgserial(11GraphReader|11GraphWriter|10OutputFile|10NodeRecord|6paging))' <<<"$symbols"; then
    fail "these symbols are private"
fi

# Only the adapter's two parts link OpenSceneGraph.
find "$prefix" -type f \( -name '*.so*' -o -perm -u+x \) ! -name osgdb_osgserial.so ! -name describe.so | while read -r file; do
    if readelf --dynamic "$file" | grep -E 'NEEDED.*lib(osg[A-Z.]|OpenThreads)'; then fail "$file links OpenSceneGraph"; fi
done

# A header may include only the standard library and other installed headers. The adapter's is for OpenSceneGraph's users.
[[ $(ls "$prefix/include") == osgserial ]] || fail "headers lie outside include/osgserial"
grep -rhoP --exclude=adapter.h '^#include [<"]\K[^>"]*[./][^>"]*' "$prefix/include" | sort -u | while read -r header; do
    [[ -f $prefix/include/$header ]] || fail "a public header includes $header, which is not installed"
done
