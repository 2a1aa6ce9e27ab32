#!/usr/bin/env bash
# typing_test.sh PROGRAM: types into the desktop program on the present X display, and reads what
# it shows back through its title and the clipboard.
set -euo pipefail

program=$1
folder=$(mktemp -d)
pid=
trap '[[ -z $pid ]] || kill "$pid" 2>/dev/null; rm -rf "$folder"' EXIT
export SDL_VIDEODRIVER=x11 XDG_STATE_HOME=$folder/state

# eventually WHAT COMMAND...: the program answers in its own time.
eventually() {
  local what=$1 tries
  shift
  for ((tries = 0; tries < 300; tries++)); do
    if "$@"; then
      echo "ok: $what"
      return
    fi
    sleep 0.2
  done
  echo "FAILED: $what" >&2
  exit 1
}

has_title() { xdotool search --onlyvisible --name "$1" >/dev/null; }
has_ended() { ! kill -0 "$pid" 2>/dev/null; }
click() { xdotool mousemove --window "$window" "$1" "$2" click 1; }
copy_button=(401 607)
results_are() {
  click "${copy_button[@]}"
  [[ $(xclip -out -selection clipboard 2>/dev/null | tr -d ' \n') == "$1" ]]
}

status=0
"$program" "$folder/absent.kumi" 2>"$folder/error" || status=$?
[[ $status == 1 ]]
grep -q 'cannot read .*absent.kumi' "$folder/error"
echo "ok: a missing file is refused"

# The schema is saved as on Windows, and imports its neighbour.
printf '%s\n' 'schema do input do integer :x end value :twice, input.x * 2 end' >"$folder/maths.kumi"
printf '\xEF\xBB\xBF' >"$folder/sum.kumi"
printf '%s\r\n' 'import :twice, from: Maths' 'schema do' $'\tinput do integer :n end' \
  $'\tvalue :a, twice(x: input.n)' 'end' >>"$folder/sum.kumi"
echo '{"n": 21}' >"$folder/n.json"

"$program" "$folder/sum.kumi" "$folder/n.json" &
pid=$!
eventually "the files open" has_title '^sum.kumi - No problems'
window=$(xdotool search --onlyvisible --name Kumiko)
xdotool windowfocus --sync "$window"

xdotool key Down Down Down End Return
xdotool type 'value :b, a +'
eventually "an unfinished line is a problem" has_title 'edited.* - 1 problem'
xdotool key ctrl+plus ctrl+minus
xdotool type ' 100'
eventually "typing changes the results" results_are '{"a":42,"b":142}'

printf '{"n": 5}' | xclip -in -selection clipboard >/dev/null 2>&1
click 60 575
xdotool key ctrl+a ctrl+v
eventually "pasting changes the input" results_are '{"a":10,"b":110}'

xdotool key ctrl+q Escape ctrl+z
eventually "closing asks first, and undo works" results_are '{"a":42,"b":142}'
echo '{"n": 300}' >"$folder/n.json"
eventually "a file that changes is reloaded" results_are '{"a":600,"b":700}'

kill -KILL "$pid"
wait "$pid" || true
"$program" &
pid=$!
eventually "the work is back after a crash" has_title '^sum.kumi .edited. - No problems'
window=$(xdotool search --onlyvisible --name Kumiko)
xdotool windowfocus --sync "$window"
xdotool key ctrl+q Return
eventually "saving closes the window" has_ended
grep -q $'value :b, a + 100\r$' "$folder/sum.kumi"
echo "ok: the file is saved, with its line breaks"
wait "$pid"
pid=
