# shellcheck shell=bash disable=SC2154
# `./dev package` and `./dev test package`.

packages=$PWD/build/packages
hidden_builds=build/out-of-reach

command_package() {
  need_packaging_tools
  command_build
  local version staging=$packages/staging
  version=$(node --print 'require("./build/wasm/module/package.json").version')
  rm -rf "$packages"
  mkdir -p "$staging"
  say "Packing version $version"

  quietly cpack --config build/native/CPackConfig.cmake -B "$staging"
  mv "$staging"/*.{deb,tar.gz} "$packages"

  (cd build/web && cmake -E tar cf "$packages/kumiko-$version-site.zip" --format=zip -- *)

  cp -R build/wasm/module "$staging/npm"
  mkdir "$staging/npm/cli"
  cp build/wasm/{kumiko.cjs,kumiko.wasm,script_engine.cjs} "$staging/npm/cli"
  cp build/wasm/kumiko "$staging/npm/cli/kumiko.js"
  cp docs/apis.md "$staging/npm/README.md"
  (cd "$staging/npm" && npm pkg set bin.kumiko=cli/kumiko.js &&
    quietly npm pack --pack-destination "$packages")

  rm -rf "$staging"
  say "Made in build/packages:"
  ls -1 "$packages"
}

# A package that still leaned on a build folder would work here and nowhere else.
hide_builds() {
  mkdir "$hidden_builds"
  mv build/{native,wasm,web} "$hidden_builds"
}

# Also undoes a run that was killed.
show_builds() {
  local folder
  [[ -d $hidden_builds ]] || return 0
  for folder in native wasm web; do
    [[ -e build/$folder || ! -e $hidden_builds/$folder ]] || mv "$hidden_builds/$folder" build/
  done
  rm -rf "$hidden_builds"
}

test_package() {
  need_browser
  need_clang
  need_virtual_screen
  command_package
  quietly cmake -S tests/package -B build/package-tests -G Ninja "-DPACKAGES=$packages" "-DCLANG=$clang"
  hide_builds
  count_tests package-tests --test-dir build/package-tests --output-on-failure --no-tests=error
  show_builds
}
