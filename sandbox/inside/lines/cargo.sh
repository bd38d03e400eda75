# Shell functions for running a Cargo workspace's tests on breakages. The caller defines cargo_with.
lines=$ASSAY_OUT/lines
export RUSTC_WRAPPER="$lines/rustc"

# Builds the test programs. In place of running each, it saves how Cargo would have: folder, environment and arguments.
build_programs() {
  # Wraps must not trip the project's lints. Unlike RUSTFLAGS, a wrapper leaves the dependencies' build fresh.
  printf '#!/bin/sh\nexec "$@" --cap-lints allow\n' >"$RUSTC_WRAPPER"
  chmod +x "$RUSTC_WRAPPER"
  cat >"$lines/save" <<'END'
{ export -p; printf 'cd "$PWD" && exec'; for word; do printf " '%s'" "$(printf %s "$word" | sed "s/'/'\\\\''/g")"; done; echo ' "$@"'; } >"$ASSAY_OUT/lines/start-${1##*/}"
END
  printf 0 >"$lines/breakage"
  printf build >"$lines/program"
  rm -f "$lines"/start-*
  host=$(rustc -vV | sed -n 's/^host: //p' | tr 'a-z.-' 'A-Z__')
  export "CARGO_TARGET_${host}_RUNNER=sh $lines/save"
  cargo_with test --message-format=json "$@"
  status=$?
  grep "$(printf '\tbuild ')" "$lines/hits" >>"$lines/built"
  ls "$lines" | grep '^start-'
  return $status
}

# Wraps in a build script or a procedural macro ran in the compiler: they are reached, but cannot be switched.
begin_run() {
  printf %s "$1" >"$lines/program"
  if [ "$(cat "$lines/breakage")" = 0 ]; then cat "$lines/built"; else sed 's/^/-/' "$lines/built"; fi >>"$lines/hits"
}

run_program() {
  begin_run "$1"
  echo "     Running tests ($1)"
  program=$1
  shift
  sh "$lines/start-$program" "$@" 2>&1 </dev/null || echo "error: test failed"
}

# One at a time, so that how much has been printed tells which is running.
run_doctests() {
  begin_run doctests
  RUST_TEST_THREADS=1 cargo_with test --doc --config 'build.rustdocflags=["--cap-lints=allow"]' "$@" \
    >"$lines/printed" 2>&1 </dev/null
  cat "$lines/printed"
}
