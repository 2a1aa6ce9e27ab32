# shellcheck shell=bash disable=SC2154
# `./dev lint` and `./dev format`.

# Sorts the named files and folders, or else the whole project, into one list for each language.
collect_files() {
  local file paths=()
  cpp_files=() js_files=() shell_files=() python_files=() workflow_files=()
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
      *.py) python_files+=("$file") ;;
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

# tidy PRESET 'EXTRA_FLAG...' checks those of `sources` that the preset builds, and leaves the others.
tidy() {
  local folder=build/lint-$1 others
  say "clang-tidy: ${#sources[@]} files, in $folder"
  quietly cmake --preset "$1" -B "$folder" -DKUMIKO_PLAYGROUND=ON -DKUMIKO_UNITY=ON \
    -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON "-DKUMIKO_SITE_DIR=$PWD/$folder/site"
  quietly cmake --build "$folder" --target kumiko_unicode_tables
  others=$(GLIBC_TUNABLES=$huge_pages node cmake/lint/tidy.mjs "$lint_clang" "$folder" "$jobs" \
    "$2" "${sources[@]}") || failures+=("clang-tidy ($1)")
  mapfile -t sources < <(printf %s "$others")
}

# Headers are checked through the sources that include them.
lint_cpp() {
  local file sources=()
  say "clang-format: ${#cpp_files[@]} files"
  "$clang_format" --dry-run --Werror "${cpp_files[@]}" || failures+=(clang-format)

  for file in "${cpp_files[@]}"; do
    if [[ $file == *.cpp ]]; then sources+=("$file"); fi
  done
  ((${#sources[@]})) || return 0
  need_node
  need_desktop
  tidy native ""

  ((${#sources[@]})) || return 0
  need_wasm
  tidy wasm "$("$(folder_of emscripten)/root/em++" --cflags -fwasm-exceptions)"
  ((${#sources[@]} == 0)) || die "no CMake target has ${sources[*]}"
}

lint_javascript() {
  need_npm_tools
  say "ESLint: ${#js_files[@]} files"
  node_modules/.bin/eslint --config cmake/lint/eslint.config.mjs --max-warnings 0 \
    "${js_files[@]}" || failures+=(ESLint)
  say "TypeScript: checking the JSDoc types"
  local place
  for place in node sandbox web worker; do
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
  if ((${#python_files[@]})); then
    say "Ruff: ${#python_files[@]} files"
    ruff check --no-cache --quiet --target-version py312 --select E,F,B,I,UP,ANN --line-length 120 \
      "${python_files[@]}" || failures+=(Ruff)
  fi
  if ((${#workflow_files[@]})); then
    need_actionlint
    say "actionlint: ${#workflow_files[@]} files"
    actionlint "${workflow_files[@]}" || failures+=(actionlint)
  fi
  if ((${#js_files[@]})); then lint_javascript; fi
  if ((${#cpp_files[@]})); then lint_cpp; fi
  if (($# == 0)); then
    say "Checking that clang-tidy finds planted faults"
    KUMIKO_CLANG=$lint_clang quietly node --test tests/toolchain/tidy_test.mjs || failures+=(tidy_test.mjs)
  fi
  ((${#failures[@]} == 0)) || die "lint failed: ${failures[*]}"
  say "Lint found nothing"
}
