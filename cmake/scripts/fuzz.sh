# shellcheck shell=bash disable=SC2154
# `./dev fuzz`.

# fuzz_target NAME SECONDS. The corpus is kept, so each run goes on from the last.
fuzz_target() {
  local corpus=build/fuzz/corpus/$1 found=build/fuzz/found/$1 log=build/fuzz/$1.log
  say "Fuzzing $1 for $2 seconds; the log is $log"
  if [[ $1 == link ]]; then
    need_node
    node tests/fuzz/link.mjs "$2" 2>&1 | tee "$log"
    return
  fi
  mkdir -p "$corpus" "$found"
  if KUMIKO_FUZZ_TARGET=$1 KUMIKO_FUZZ_SEEDS=$corpus "$fuzzer" "$corpus" -max_total_time="$2" \
    -max_len=4096 -timeout=60 -rss_limit_mb=4096 -artifact_prefix="$found/" >"$log" 2>&1; then
    echo "$1: $(tail -n 1 "$log")"
    return
  fi
  tail -n 40 "$log"
  say "To see it again: KUMIKO_FUZZ_TARGET=$1 $fuzzer $found/FILE"
  say "Once it is fixed, keep the file in tests/fuzz/findings/$1"
  return 1
}

command_fuzz() {
  local fuzzer=build/fuzz/tests/fuzz/kumiko_fuzz seconds=600 chosen="" names name status=0
  if [[ $# -gt 0 && ! $1 =~ ^[0-9] ]]; then chosen=$1 && shift; fi
  if (($#)); then seconds=$1 && shift; fi
  [[ $# == 0 && $seconds =~ ^[1-9][0-9]{0,6}$ ]] ||
    wrong_usage "fuzz takes the name of a parser, a number of seconds, or both"

  need_native
  need_sanitizers
  CXX=$clang configure fuzz
  build fuzz kumiko_fuzz
  mapfile -t names < <("$fuzzer" && echo link)
  [[ -z $chosen || " ${names[*]} " == *" $chosen "* ]] ||
    wrong_usage "there is no parser '$chosen' to fuzz; there are: ${names[*]}"
  for name in ${chosen:-"${names[@]}"}; do fuzz_target "$name" "$seconds" || status=1; done
  return "$status"
}
