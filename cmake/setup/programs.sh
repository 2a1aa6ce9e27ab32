# shellcheck shell=bash disable=SC2154
# Programs. A suitable one on the PATH is used as it is.

# at_least VERSION COMMAND... tests the first version number that the command prints.
at_least() {
  local wanted=$1 found
  shift
  found=$("$@" 2>/dev/null | grep -Eo '[0-9]+(\.[0-9]+)+' | sed -n 1p) || return
  [[ $(printf '%s\n' "$wanted" "$found" | sort -V | sed -n 1p) == "$wanted" ]]
}

# need_program NAME DESCRIPTION DEBIAN_PACKAGE 'CONDA_PACKAGE...' TEST...
# Makes TEST pass: with what is there, or else with Debian's package, or else with conda-forge's.
need_program() {
  local name=$1 description=$2 debian_package=$3 conda_packages=$4 folder
  shift 4
  wait_for_installing
  "$@" && return
  folder=$(folder_of "$name")
  if [[ ! -e $folder/.ready ]]; then
    [[ -n $debian_package ]] && exclusively from_apt "$debian_package" && hash -r && "$@" && return
    provide "$name" fetch_program "$conda_packages" || die "please install $description"
  fi
  PATH=$folder/bin:$PATH
  "$@" || die "please install $description"
}

fetch_program() {
  local packages name=$2 folder=$3
  read -ra packages <<<"$1"
  from_conda "$folder/prefix" "${packages[@]/%/=$(pin "$name" version)}" &&
    link_programs "$name" "$folder" && return
  [[ $name == nodejs ]] && fetch_node_release "$folder"
}

# A conda prefix holds many other programs, which must not hide the system's.
link_programs() {
  local programs program
  case $1 in
    gxx) programs=(c++ g++ cc gcc) ;;
    cmake) programs=(cmake cpack ctest) ;;
    python) programs=(python3) ;;
    nodejs) programs=(node npm npx) ;;
    clang_tidy) programs=(clang-tidy) ;;
    *) programs=("${1//_/-}") ;;
  esac
  mkdir "$2/bin" || return
  for program in "${programs[@]}"; do ln -s "../prefix/bin/$program" "$2/bin/" || return; done
  # A system without a compiler has no archiver either.
  if [[ $1 == gxx ]]; then ln -s "$2"/prefix/*-conda-*/bin/{ar,ranlib} "$2/bin/"; fi
}

fetch_node_release() {
  local top
  from_release_for_host nodejs &&
    top=$(unpacked_folder_with bin/node) && rm -rf "$1/prefix" && mv "$top" "$1/prefix" &&
    link_programs nodejs "$1"
}

# need_system_package DESCRIPTION 'DEBIAN_PACKAGE...' TEST...
need_system_package() {
  local description=$1 packages
  read -ra packages <<<"$2"
  shift 2
  wait_for_installing
  "$@" && return
  exclusively from_apt "${packages[@]}" && "$@" && return
  die "please install $description (on Debian: apt-get install ${packages[*]})"
}

# compiles SOURCE [OPTION...] tests whether the host's preprocessor accepts some lines.
compiles() {
  local source=$1
  shift
  "${CXX:-c++}" -std=c++20 -x c++ -E "$@" - <<<"$source" >/dev/null 2>&1
}

need_build_tools() {
  need_program cmake "CMake 3.25 or later" cmake cmake at_least 3.25 cmake --version
  need_program ninja Ninja ninja-build ninja have ninja
  need_program python "Python 3.9 or later" python3 python at_least 3.9 python3 --version
  need_program gxx "g++ 12 or clang 16, or later (CXX chooses the compiler)" g++ gxx \
    compiles $'#if __GNUC__ < 12 && __clang_major__ < 16\n#error\n#endif'
}

need_ccache() { need_program ccache ccache ccache ccache have ccache; }

need_font_subsetter() { need_program hb_subset "HarfBuzz's hb-subset" libharfbuzz-bin harfbuzz have hb-subset; }

has_node() { at_least 20.19 node --version && have npm; }
need_node() { need_program nodejs "Node.js 20.19 or later, with npm" "" nodejs has_node; }

has_ruby() { at_least 3.1 ruby --version && ruby -rbigdecimal -rjson -e '' 2>/dev/null; }
has_mlir() {
  have mlir-opt-19 && have FileCheck-19 && have mlir-cpu-runner-19 &&
    [[ -e $(dirname "$(realpath "$(command -v mlir-cpu-runner-19)")")/../lib/libmlir_runner_utils.so.19.1 ]]
}

# What the tests run exported code with, and check MLIR against.
need_target_tools() {
  need_npm_tools
  need_program ruby "Ruby 3.1 or later, with bigdecimal" ruby ruby has_ruby
  need_program nvim "Neovim 0.11 or later" "" nvim at_least 0.11 nvim --version
  need_system_package "the WebAssembly Binary Toolkit" wabt have wat2wasm
  need_system_package "MLIR 19's tools, its runner's libraries and FileCheck" \
    "mlir-19-tools libmlir-19 llvm-19-tools" has_mlir
}

# Finds a major version of an LLVM tool, under Debian's name or the plain one, and stores its name
# in a variable. Other versions format and warn differently.
find_llvm_tool() {
  local variable=$1 tool=$2 major=$3 candidate
  for candidate in "$tool-$major" "$tool"; do
    if [[ $("$candidate" --version 2>/dev/null) == *"version $major."* ]]; then
      printf -v "$variable" %s "$candidate"
      return
    fi
  done
  return 1
}

need_clang_format() {
  local major=${clang_format_version%%.*}
  need_program clang_format "clang-format $major" "clang-format-$major" clang-format \
    find_llvm_tool clang_format clang-format "$major"
}

# Only the clang of the same release writes a precompiled header that clang-tidy can read, so this
# finds the one beside it, and names it in lint_clang.
find_clang_tidy() {
  local major=$1 clang_tidy folder
  find_llvm_tool clang_tidy clang-tidy "$major" || return
  folder=$(dirname "$(realpath "$(command -v "$clang_tidy")")")
  lint_clang=$folder/clang-$major
  [[ -x $lint_clang && -x $folder/clang-scan-deps ]]
}

need_linters() {
  local major=${clang_tidy_version%%.*}
  need_clang_format
  need_program clang_tidy "clang-tidy $major, with its clang and clang-scan-deps" "clang-tidy-$major" \
    "clang-$major clang-tools" find_clang_tidy "$major"
  need_program shellcheck "ShellCheck 0.9 or later" shellcheck shellcheck \
    at_least 0.9 shellcheck --version
  need_program ruff "Ruff $ruff_version or later" "" ruff at_least "$ruff_version" ruff --version
}

# find_clang MAJOR SOURCE [OPTION...] finds a clang that can compile Kumiko and can link a program,
# and names it in `clang`.
find_clang() {
  for clang in "clang++-$1" clang++; do
    at_least 16 "$clang" --version && "$clang" "${@:3}" -x c++ - -o /dev/null <<<"$2" 2>/dev/null && return
  done
  return 1
}

# Lint installs this version anyway.
need_clang() {
  local major=${clang_tidy_version%%.*}
  need_system_package "clang 16 or later" "clang-$major" find_clang "$major" 'int main() {}'
}

# clang compiles sanitized code much faster than g++.
need_sanitizers() {
  local major=${clang_tidy_version%%.*}
  local entry='extern "C" int LLVMFuzzerTestOneInput(const char*, unsigned long) { return 0; }'
  need_system_package "clang 16 or later, with its sanitizers and libFuzzer" \
    "clang-$major libclang-rt-$major-dev llvm-$major" find_clang "$major" "$entry" -fsanitize=fuzzer,address
}

need_actionlint() {
  need_program actionlint "actionlint 1.7 or later" "" actionlint at_least 1.7 actionlint -version
}

has_packaging_tools() { have dpkg-shlibdeps && have file && have desktop-file-validate && have groff; }

need_packaging_tools() {
  need_system_package "dpkg-dev, file, desktop-file-utils and groff" \
    "dpkg-dev file desktop-file-utils groff-base" has_packaging_tools
}

# Installs the npm tools in the cache, and links them where Node looks for packages.
need_npm_tools() {
  need_node
  # shellcheck disable=SC2034
  npm_version=$(cksum <cmake/setup/npm/package-lock.json | cut -d ' ' -f 1)
  provide npm fetch_npm_tools || die "npm could not install cmake/setup/npm/package.json"
  [[ -L node_modules ]] || rm -rf node_modules
  ln -sfn "$(folder_of npm)/node_modules" node_modules
}

fetch_npm_tools() {
  say "Installing Playwright, Puppeteer, ESLint and TypeScript with npm"
  cp cmake/setup/npm/package{,-lock}.json "$2" &&
    (cd "$2" && quietly npm ci --ignore-scripts --no-audit --no-fund)
}

has_browser() {
  local candidate
  for candidate in "${KUMIKO_BROWSER:-}" chromium-headless-shell chromium chromium-browser google-chrome; do
    KUMIKO_BROWSER=$(command -v "$candidate") && export KUMIKO_BROWSER && return
  done
  return 1
}

# The headless shell has no window of its own to set up, so it opens a page in half the time.
need_browser() {
  need_npm_tools
  need_system_package "Chromium, or name a browser in KUMIKO_BROWSER" chromium-headless-shell has_browser
}

has_firefox() {
  local candidate
  for candidate in "${KUMIKO_FIREFOX:-}" firefox-esr firefox; do
    KUMIKO_FIREFOX=$(command -v "$candidate") && export KUMIKO_FIREFOX && return
  done
  return 1
}

has_software_graphics() {
  local libraries
  libraries=$(PATH=$PATH:/sbin ldconfig -p) &&
    [[ $libraries == *libEGL.so.1* && $libraries == *libGLESv2.so.2* ]]
}

# Unlike Chromium, these two have WebGL 2 only with a screen and the system's OpenGL.
need_firefox_and_webkit() {
  need_npm_tools
  need_virtual_screen
  need_system_package "EGL and OpenGL ES" "libegl1 libgles2" has_software_graphics
  need_system_package "Firefox, or name it in KUMIKO_FIREFOX" firefox-esr has_firefox
  need_system_package "WebKitGTK's WebDriver" webkit2gtk-driver have WebKitWebDriver
}

has_virtual_screen() {
  have Xvfb && have xvfb-run && have xauth && have xdotool && have xclip && have import
}

need_virtual_screen() {
  need_system_package "Xvfb, xauth, xdotool, xclip, ImageMagick and Mesa's drivers" \
    "xvfb xauth xdotool xclip imagemagick libgl1-mesa-dri" has_virtual_screen
}
