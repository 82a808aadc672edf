#!/usr/bin/env bash
# ./build.sh          builds the static site into web/dist
# ./build.sh serve    builds it, and serves it on 127.0.0.1
# ./build.sh test     runs every check and test
# ./build.sh bench    times every feature, and prints a Markdown table
set -euo pipefail
cd "$(dirname "$0")"

# A cold build of burn is long, so its results outlive the checkout.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/corrigo
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$cache/target}
native=$CARGO_TARGET_DIR/release
wasm_cache=$cache/wasm
source scripts/install.sh

# Always the whole workspace: `-p` would choose other features, and build burn again.
workspace() { cargo "$1" --locked --release --workspace "${@:2}"; }

wasm() {
  PATH=$wasm_path CARGO_TARGET_DIR=$wasm_cache \
    cargo "$1" --locked --target wasm32-unknown-unknown -p corrigo-wasm "${@:2}"
}

# engine NAME PROFILE FEATURES
engine() {
  wasm build --profile "$2" --features "$3"
  "$native/corrigo-bindgen" "$wasm_cache/wasm32-unknown-unknown/$2/corrigo_wasm.wasm" "web/generated/$1"
}

language_model() {
  local folder=$cache/language-model
  if [[ -e $folder/bundle.json ]] || "$native/language-model" distilbert/distilgpt2 "$folder"; then
    cp -r "$folder" web/generated/language-model
  else
    echo "The language model could not be fetched: this site corrects text but cannot score it." >&2
  fi
}

site() {
  install_build_tools
  workspace build
  rm -rf web/generated
  engine cpu release ""
  engine relaxed release relaxed-simd
  engine gpu small gpu
  cp -r models/corrigo web/generated/model
  language_model
  npm run build
}

check_and_test() {
  install_test_tools
  cargo fmt --all --check
  site
  CARGO_TARGET_DIR=$cache/clippy workspace clippy --all-targets -- -D warnings
  wasm_cache=$cache/clippy wasm clippy --release --features relaxed-simd -- -D warnings
  npm run lint
  workspace test
  PATH=$wasm_path CARGO_TARGET_DIR=$wasm_cache crates/kernel/test-wasm.sh --release
  tests/clients/run.sh "$native/corrigo"
  CORRIGO_BIN=$native/corrigo npm test
}

bench() {
  install_test_tools
  site
  CORRIGO_BINARIES=$native npx playwright test --config bench --output target/bench --reporter dot
}

case ${1:-site} in
  site) site ;;
  serve) site; exec npm run serve ;;
  test) check_and_test ;;
  bench) bench ;;
  *) sed -n '2,5s/^# //p' "$0" >&2 && exit 2 ;;
esac
