# shellcheck shell=bash
# `./dev bench`.

command_bench() {
  case ${1:-} in
    "")
      bench_commands
      bench_page
      ;;
    commands | page) "bench_$1" ;;
    *) wrong_usage "there is no '$1' benchmark" ;;
  esac
}

bench_page() {
  need_browser
  prepare_wasm
  build wasm kumiko_site
  node tests/browser/benchmark.mjs
}

bench_commands() {
  prepare_native
  build native kumiko_cli
  prepare_wasm
  build wasm kumiko_cli
  local preset
  for preset in native wasm; do
    if [[ -e ../shared/bench/compare.py ]]; then
      say "Timing build/$preset/kumiko beside Kumi's JavaScript"
      python3 ../shared/bench/compare.py "build/$preset/kumiko"
    else
      say "Timing build/$preset/kumiko on generated orders"
      node tests/bench/make_orders.mjs >build/orders.json
      "build/$preset/kumiko" bench tests/bench/orders.kumi build/orders.json
    fi
  done
}
