# shellcheck shell=bash
# The per-user cache: one folder for each pinned dependency, filled once and shared by all clones.

cache=${KUMIKO_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/kumiko}
if [[ $cache != /* ]]; then cache=$PWD/$cache; fi
export KUMIKO_CACHE=$cache

say() { printf '==> %s\n' "$*" >&2; }
die() {
  printf 'dev: %s\n' "$*" >&2
  exit 1
}
have() { command -v "$1" >/dev/null; }

# Runs a command, and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) && return
  printf '%s\n' "$output" >&2
  return 1
}

# pin NAME FIELD prints NAME_FIELD of pins.sh.
pin() {
  local variable=$1_$2
  printf '%s' "${!variable}"
}

folder_of() { printf '%s' "$cache/$1-$(pin "$1" version)"; }

# Runs a command in a subshell while no other `dev` is installing anything.
exclusively() {
  mkdir -p "$cache" || die "cannot make $cache; set KUMIKO_CACHE to a folder that you can write"
  (
    if have flock && ! flock --nonblock 9; then
      say "Waiting for another ./dev to finish installing"
      flock 9
    fi
    "$@"
  ) 9>"$cache/lock"
}

# A package that another `dev` has half installed could pass for a whole one.
wait_for_installing() { exclusively true; }

# provide NAME COMMAND... fills NAME's folder by running `COMMAND... NAME FOLDER`, unless that was
# done before. The command may use the empty folder $scratch. Callers test the status, which turns
# `set -e` off, so such a command must chain its steps with &&.
provide() {
  [[ -e $(folder_of "$1")/.ready ]] || exclusively fill_folder "$@"
}

fill_folder() {
  local name=$1 folder
  folder=$(folder_of "$name")
  shift
  [[ -e $folder/.ready ]] && return
  scratch=$cache/scratch
  # An interrupted attempt has no stamp, and starts again from nothing.
  rm -rf "$folder" "$scratch" && mkdir -p "$folder" "$scratch" &&
    "$@" "$name" "$folder" && touch "$folder/.ready" && rm -rf "$scratch"
}
