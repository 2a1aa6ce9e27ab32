#!/usr/bin/env bash
# cli_test.sh KUMIKO: uses the command line as a script would, in a folder of its own.
# shellcheck disable=SC2016  # Backticks in messages are text.
set -uo pipefail
kumiko=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit 1
failures=0

fail() {
  failures=$((failures + 1))
  printf 'FAILED: %s\n--- out\n%s\n--- err\n%s\n' "$1" "$(head -c 999 out)" "$(head -c 999 err)"
}

# prints TEXT ARGUMENT...: succeeds with just that on standard output.
prints() {
  { "$kumiko" "${@:2}" >out 2>err && [[ $(<out) == "$1" ]]; } || fail "kumiko ${*:2} prints $1"
}

# mentions STREAM TEXT ARGUMENT...: succeeds, and `out` or `err` holds the text.
mentions() {
  { "$kumiko" "${@:3}" >out 2>err && grep -qF -- "$2" "$1"; } || fail "kumiko ${*:3} mentions $2"
}

# refuses STATUS TEXT ARGUMENT...: says why on standard error, and prints no result.
refuses() {
  "$kumiko" "${@:3}" >out 2>err
  { (($? == $1)) && [[ ! -s out ]] && grep -qF -- "$2" err; } ||
    fail "kumiko ${*:3} ends with $1 and says $2"
}

cat >shop.kumi <<'KUMI'
schema do
  input do
    array :prices do decimal :price end
  end
  let :doubled, input.prices.price * 2
  value :total, fn(:sum, doubled)
  value :label, "café
bar"
end
KUMI
echo '{"prices": [0.1, "0.2"]}' >shop.json
results='{"total":"0.6","label":"café\nbar"}'

# Usage.
mentions out "kumiko 0." --version
mentions out golden --help
mentions out lir_04_loop_invcm dump --help
mentions out "const-prop " passes
refuses 2 "a command is needed"
refuses 2 'did you mean `check`' chek shop.kumi
refuses 2 INPUT run shop.kumi
refuses 2 'did you mean `snast`' dump snats shop.kumi
refuses 2 'unknown pass `licn`' opt shop.kumi --passes cse,licn
refuses 2 'did you mean `total`' run shop.kumi shop.json --only totl
refuses 2 "is not LIR" run shop.kumi shop.json --stage nast
refuses 2 "only one file" run - - <shop.kumi

# Running, by either evaluator.
prints "$results" run shop.kumi shop.json
prints "$results" run - shop.json <shop.kumi
prints "$results" run shop.kumi - < <(cat shop.json)
prints "$results" run shop.kumi shop.json --stage final
prints "$results" run shop.kumi shop.json --passes licm,inline,dce
prints '{"doubled":["0.2","0.4"],"total":"0.6"}' run shop.kumi shop.json --only doubled,total
mentions err "instructions executed" run shop.kumi shop.json --stage final --count
mentions out '"evaluate_ms":' bench shop.kumi shop.json --format json
prints "" check shop.kumi

# What a stage prints is what runs.
"$kumiko" dump lir_02_inlined shop.kumi >shop.lir
prints "$(<shop.lir)" opt shop.lir
prints "$results" run shop.lir shop.json --only total,label
sed 's/const 2 /const 3 /' shop.lir >edited.lir
prints '{"total":"0.9"}' run edited.lir shop.json --only total
mentions err "remark:" opt shop.kumi --passes inline --remarks
mentions err '"applied":true' opt shop.kumi --passes inline --remarks --format json

# Files as people save them.
for file in shop.kumi shop.json shop.lir; do
  { printf '\xEF\xBB\xBF' && sed 's/$/\r/; s/^  /\t/' "$file"; } >"windows $file"
  iconv -f UTF-8 -t UTF-16 "$file" >"wide_$file"
done
prints "$results" run "windows shop.kumi" "windows shop.json"
prints "$results" run wide_shop.kumi wide_shop.json
prints "$results" run "windows shop.lir" shop.json --only total,label
iconv -f UTF-8 -t ISO-8859-1 shop.kumi >latin.kumi
refuses 1 "UTF-8" check latin.kumi

# Faults in the user's files.
sed 's/sum, doubled/sum, dubled/' shop.kumi >typo.kumi
refuses 1 "typo.kumi:6:26: error: " check typo.kumi
refuses 1 '"line":6,"column":26' run typo.kumi absent.json --format json
refuses 1 '<stdin>:1:16: error: `prices[1]`' run shop.kumi - <<<'{"prices": [1, true]}'
refuses 1 'in `doubled`' run shop.kumi - <<<'{"prices": [1, null]}'
refuses 1 "cannot read absent.json" run shop.kumi absent.json
refuses 1 "it is a folder" check .
! grep -q $'\e' err || fail "no colour outside a terminal"

# Imports.
mkdir -p library/rates
echo 'schema do input do decimal :net end value :vat, input.net * 0.2 end' \
  >library/rates/retail_tax.kumi
echo 'import :vat, from: Rates::RetailTax schema do input do end value :v, vat(net: 5) end' \
  >buyer.kumi
refuses 1 "rates/retail_tax.kumi" check buyer.kumi
prints '{"v":"1"}' run buyer.kumi shop.json -I elsewhere -I library
cp buyer.kumi library
prints '{"v":"1"}' run library/buyer.kumi shop.json

# Output that cannot be written is an error, not a signal and not a success.
echo 'schema do input do end value :long, "a" * 2000000 end' >long.kumi
if [[ -w /dev/full ]]; then
  "$kumiko" run shop.kumi shop.json >/dev/full 2>err
  { (($? == 1)) && grep -q "cannot write" err; } || fail "a full disk"
fi
"$kumiko" run long.kumi shop.json 2>err | head -c 1 >out
((PIPESTATUS[0] == 1)) || fail "a closed pipe"
[[ $("$kumiko" run long.kumi shop.json | { sleep 1 && wc -c; }) -eq 2000012 ]] ||
  fail "a slow reader gets everything"

# Golden cases.
mkdir -p cases/shop
cp shop.kumi cases/shop/schema.kumi
cp shop.json cases/shop/input.json
refuses 1 "is missing" golden verify cases
prints "golden: 1 recorded, 0 failed" golden update cases
prints "golden: 1 passed, 0 failed" golden verify cases
printf %s '{"total": "0.7", "label": "café\nbar"}' >cases/shop/expected.json
refuses 1 "0.7" golden verify cases
mentions err "replacing the results" golden update cases/shop
sed -i.old 's/doubled/tripled/' cases/shop/expected/nast.txt
refuses 1 "nast.txt:" golden verify cases
refuses 1 "there is no schema.kumi" golden verify library

cat >spread.kumi <<'KUMI'
schema do
  input do
    array :xs do float :x end
    float :k
  end
  let :mean, fn(:sum, input.xs.x * (input.k + 1.0)) / (input.k + 1.0)
  value :gaps, input.xs.x - mean
  value :spread, fn(:sum, gaps * gaps)
end
KUMI
echo '{"xs": [1, 2], "k": 1}' >spread.json
mentions out "input.xs[1] = 2.0" explain spread.kumi spread.json 'gaps[1]'
mentions out "and 1 more" explain spread.kumi spread.json spread --terms 1
refuses 2 "has 2 elements" explain spread.kumi spread.json 'gaps[2]'
mentions err 'needs `mean`, which is ready only' opt spread.kumi --passes inline,cse,fuse --remarks
mentions out "reduction" dump final spread.kumi
for passes in inline,broken-cse inline,broken-fuse broken-inline; do
  refuses 1 "the pass \`${passes#*,}\`" opt spread.kumi --passes "$passes"
  refuses 1 "it is defined here" run spread.kumi spread.json --passes "$passes"
done

((failures == 0))
