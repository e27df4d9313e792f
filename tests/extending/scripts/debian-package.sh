#!/usr/bin/env bash
# debian-package.sh CPACK
source "${BASH_SOURCE%/*}/common.sh"

"$1" --config "$BUILD/CPackConfig.cmake" -B "$work"
depends=$(dpkg-deb --field osgserial_*.deb Depends)
for package in libc6 libstdc++6 libdeflate libpugixml libpng libjpeg libssl libzstd; do expect_text "$depends" "$package"; done
if grep -E -e '-dev|libgl|libx11|openscenegraph' <<<"$depends"; then fail "the package depends on too much"; fi

dpkg-deb -x osgserial_*.deb root
expect_conversion root/usr/bin/osgserial convert
ls root/usr/include/osgserial/osgserial.h root/usr/share/man/man1/osgserial.1.gz \
    root/usr/share/zsh/vendor-completions/_osgserial "root/usr/$LIBDIR/cmake/osgserial/osgserialConfig.cmake"

# The viewer is a package of its own. Once that is there, it gets as far as looking for the display.
expect_failure "it is not installed" env DISPLAY=nonsense root/usr/bin/osgserial view
if [[ -f $BUILD/lib/osgserial/viewer ]]; then
    depends=$(dpkg-deb --field osgserial-viewer_*.deb Depends)
    for package in "osgserial (=" libglfw3 libfontconfig libgl1; do expect_text "$depends" "$package"; done
    dpkg-deb -x osgserial-viewer_*.deb root
    expect_failure "cannot open a window" env -u WAYLAND_DISPLAY DISPLAY=nonsense root/usr/bin/osgserial view
fi

# So is the adapter. Once that is there, OpenSceneGraph reads what we compress.
expect_failure osgserial-adapter root/usr/bin/osgserial describe libferry.so -o ferry.classes
if [[ -f $BUILD/lib/osgserial/describe.so ]]; then
    depends=$(dpkg-deb --field osgserial-adapter_*.deb Depends)
    for package in "osgserial (=" libopenscenegraph; do expect_text "$depends" "$package"; done
    dpkg-deb -x osgserial-adapter_*.deb root
    ls root/usr/include/osgserial/adapter.h
    root/usr/bin/osgserial describe "$BUILD/tests/adapter/libferry.so" -o ferry.classes
    root/usr/bin/osgserial convert in.osgt small.osgb --compress zstd
    beside_its_own=$(echo "$PWD/root$(pkg-config --variable=libdir openscenegraph-osgDB)"/osgPlugins-*)
    LD_LIBRARY_PATH=$PWD/root/usr/$LIBDIR OSG_LIBRARY_PATH=$beside_its_own osgconv -l osgdb_osgserial.so small.osgb theirs.osgt
    expect_text "$(<theirs.osgt)" pier
fi
