# shellcheck shell=bash disable=SC2154
# `./dev lint` and `./dev format`.

# Sorts the named files and folders, or else the whole project, into one list for each language.
collect_files() {
  local file paths=()
  cpp_files=() js_files=() shell_files=() workflow_files=()
  for file in "$@"; do
    [[ $file == /* ]] || file=$caller_folder/$file
    [[ -e $file ]] || die "there is no file $file"
    paths+=("$file")
  done
  git rev-parse --git-dir >/dev/null 2>&1 || die "this command needs git, and a git checkout"
  while IFS= read -r -d '' file; do
    [[ -e $file ]] || continue
    case $file in
      *.cpp | *.hpp) cpp_files+=("$file") ;;
      *.js | *.mjs | *.cjs) js_files+=("$file") ;;
      .github/workflows/*.yml) workflow_files+=("$file") ;;
      *.sh | dev | .ci/run) shell_files+=("$file") ;;
    esac
  done < <(git ls-files -z --cached --others --exclude-standard -- "${paths[@]}")
}

command_format() {
  collect_files "$@"
  need_clang_format
  if ((${#cpp_files[@]})); then "$clang_format" -i "${cpp_files[@]}"; fi
}

is_built_in() { grep -qF "\"file\": \"$PWD/$2\"" "build/lint-$1/compile_commands.json"; }

# clang-tidy needs a command for each file, so it has folders in which none are batched.
configure_for_lint() {
  quietly cmake --preset "$1" -B "build/lint-$1" -DKUMIKO_PLAYGROUND=ON -DKUMIKO_UNITY=OFF \
    "-DKUMIKO_SITE_DIR=$PWD/build/lint-$1/site"
}

# tidy PRESET 'EXTRA_OPTION...' FILE...
tidy() {
  local preset=$1 options
  read -ra options <<<"$2"
  shift 2
  (($#)) || return 0
  say "clang-tidy: $# files of build/lint-$preset"
  quietly cmake --build "build/lint-$preset" --target kumiko_unicode_tables &&
    printf '%s\0' "$@" | xargs -0 -n 1 -P "$jobs" "$clang_tidy" --quiet -p "build/lint-$preset" \
      --extra-arg=-Wno-unknown-warning-option "${options[@]/#/--extra-arg=}"
}

# Headers are checked through the sources that include them.
lint_cpp() {
  local file native_files=() wasm_files=()
  say "clang-format: ${#cpp_files[@]} files"
  "$clang_format" --dry-run --Werror "${cpp_files[@]}" || failures+=(clang-format)

  need_desktop
  configure_for_lint native
  for file in "${cpp_files[@]}"; do
    [[ $file == *.cpp ]] || continue
    if is_built_in native "$file"; then native_files+=("$file"); else wasm_files+=("$file"); fi
  done
  tidy native "" "${native_files[@]}" || failures+=(clang-tidy)

  ((${#wasm_files[@]})) || return 0
  need_wasm
  configure_for_lint wasm
  for file in "${wasm_files[@]}"; do
    is_built_in wasm "$file" || die "$file is in no CMake target"
  done
  tidy wasm "$("$(folder_of emscripten)/root/em++" --cflags -fwasm-exceptions)" "${wasm_files[@]}" ||
    failures+=("clang-tidy (WebAssembly)")
}

lint_javascript() {
  need_npm_tools
  say "ESLint: ${#js_files[@]} files"
  node_modules/.bin/eslint --config cmake/lint/eslint.config.mjs --max-warnings 0 \
    "${js_files[@]}" || failures+=(ESLint)
  say "TypeScript: checking the JSDoc types"
  local place
  for place in node web worker; do
    node_modules/.bin/tsc --project "cmake/lint/tsconfig.$place.json" || failures+=("tsc ($place)")
  done
}

command_lint() {
  local failures=()
  collect_files "$@"
  need_build_tools
  need_linters
  if ((${#shell_files[@]})); then
    say "ShellCheck: ${#shell_files[@]} files"
    shellcheck --external-sources "${shell_files[@]}" || failures+=(ShellCheck)
  fi
  if ((${#workflow_files[@]})); then
    need_actionlint
    say "actionlint: ${#workflow_files[@]} files"
    actionlint "${workflow_files[@]}" || failures+=(actionlint)
  fi
  if ((${#js_files[@]})); then lint_javascript; fi
  if ((${#cpp_files[@]})); then lint_cpp; fi
  ((${#failures[@]} == 0)) || die "lint failed: ${failures[*]}"
  say "Lint found nothing"
}
