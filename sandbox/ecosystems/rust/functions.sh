# Shell functions for installing and testing a Cargo workspace, whose root is the current folder.
export CARGO_TARGET_DIR="$PWD/target"
status=0

# Uses the toolchain that the argument names, if the operator has it. Any nightly stands in for a dated one.
choose_toolchain() {
  channel=$1
  [ -n "$channel" ] && [ -n "$ASSAY_RUST_TOOLCHAINS" ] || return 0
  for folder in "$ASSAY_RUST_TOOLCHAINS/$channel"[-.]* "$ASSAY_RUST_TOOLCHAINS/${channel%%-*}"-*; do
    [ -x "$folder/bin/cargo" ] && PATH="$folder/bin:$PATH" && return
  done
}

# Cargo takes a replacement for crates.io from a file only. The proxy adds the real login.
use_mirror() {
  [ -n "$ASSAY_CARGO_MIRROR" ] || return 0
  mkdir -p "$HOME/.cargo"
  printf '[source.crates-io]\nreplace-with = "assay"\n[registries.assay]\nindex = "%s"\ntoken = "none"\ncredential-provider = "cargo:token"\n' \
    "$ASSAY_CARGO_MIRROR" >"$HOME/.cargo/config.toml"
}

# Cargo judges a local package by its files' times. With no fingerprint it must compile it again, whatever they say.
forget_local_packages() {
  awk -F '"' '/^name = / { name = $2 } /^source = / { name = "" } /^\r?$/ && name { print name; name = "" } END { if (name) print name }' Cargo.lock |
    while read -r name; do
      find target -maxdepth 4 \( -path "*/.fingerprint/$name-????????????????" -o -path "*/build/$name" \) -prune -exec rm -rf {} +
    done
}

# The caller defines cargo_with, which is cargo with the project's options. Arguments choose targets and tests.
test_targets() {
  cargo_with test --no-run --message-format=json "$@" >>"$ASSAY_OUT/build" && cargo_with test --no-fail-fast "$@" 2>&1 && return
  status=$?
  tail -n 1 "$ASSAY_OUT/build" | grep -q '"success":true'
}

# `cargo test` runs nothing if one target does not compile, so each one that does is run by itself.
test_what_compiles() {
  cargo metadata --no-deps --format-version 1 >"$ASSAY_OUT/metadata"
  cargo_with build "$@" --keep-going --message-format=json >"$ASSAY_OUT/rest"
  cat "$ASSAY_OUT/rest" >>"$ASSAY_OUT/build"
  sed -nE 's/^\{"reason":"compiler-artifact".*"manifest_path":"([^"]*)","target":\{"kind":\["([^"]*)".*"name":"([^"]*)","src_path".*"test":true\},"features".*/\2 \3 \1/p' \
    "$ASSAY_OUT/rest" | sort >"$ASSAY_OUT/built"
  while read -r kind name manifest; do
    case $kind in test | bin | example | bench) target="--$kind=$name" ;; *) target=--lib ;; esac
    cargo_with test --manifest-path "$manifest" --no-run --message-format=json "$target" >>"$ASSAY_OUT/build" </dev/null &&
      cargo_with test --manifest-path "$manifest" "$target" -- $filters 2>&1 </dev/null
  done <"$ASSAY_OUT/built"
}
