#!/usr/bin/env bash
# Fetches the working tree from a git URL into another project. With --build, also builds, runs and installs that.
source "${BASH_SOURCE%/*}/common.sh"
unset "${!GIT_@}"

mkdir repository
cp -r "$SOURCE"/{CMakeLists.txt,cmake,libserial,plugins,samples,tests,tools,wrappers} repository
git -C repository init -q -b main
git -C repository add .
git -C repository -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit -qm "Add all"

cp -r "$SOURCE/tests/extending/consumer/." .
CXXFLAGS='' "$CMAKE" -B build "-DREPOSITORY=file://$work/repository" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
    -DCMAKE_DISABLE_FIND_PACKAGE_{Catch2,CLI11,OpenGL}=ON --no-warn-unused-cli

if [[ ${1:-} == --build ]]; then
    "$CMAKE" -B build -DOSGSERIAL_INSTALL=ON
    nice "$CMAKE" --build build --target consumer --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
    expect_conversion build/consumer
    "$CMAKE" --install build --prefix installed >/dev/null
    ls installed/lib*/libosgserial.so
    exit
fi

command=$(grep '"command".*consumer.dir/main' build/compile_commands.json)
expect_text "$command" "++20"
if grep -E -e ' -[WOfD]' <<<"$command"; then fail "flags of osgserial reach the parent's sources"; fi
grep -qx 'CMAKE_BUILD_TYPE:STRING=' build/CMakeCache.txt || fail "the parent's build type was changed"
expect_text "$("${CMAKE%/*}/ctest" --test-dir build -N)" "Total Tests: 0"
"$CMAKE" --install build --prefix installed
[[ ! -e installed && ! -e build/CPackConfig.cmake ]] || fail "the parent installs or packs osgserial"
