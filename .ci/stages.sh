# Sourced by `.ci/run` and `.ci/long`: timed stages, and the installs that both need.

stage_times=$(mktemp)
trap 'finish $?' EXIT

# stage NAME COMMAND...: runs the command, and records its wall-clock time and its CPU time (user and system).
# A failure ends the script.
stage() {
    local name=$1 TIMEFORMAT='%0R %0U %0S' usage status wall user system
    shift
    echo "==> $name"
    usage=$(mktemp)
    # Not `|| status=$?`, which would switch off `set -e` inside the command.
    set +e
    { time { (set -e; "$@") 2>&3 3>&-; }; } 3>&2 2>"$usage"
    status=$?
    set -e
    read -r wall user system <"$usage"
    rm "$usage"
    printf '<== %-22s %5d s, %5d s of CPU%s\n' "$name" "$wall" $((user + system)) \
        "$([ $status = 0 ] || echo ': FAILED')" | tee -a "$stage_times"
    return $status
}

# in_background COMMAND...: starts the command, and holds its output back until `wait_for_background`.
in_background() {
    background_log=$(mktemp)
    "$@" >"$background_log" 2>&1 &
    background=$!
}

# Waits for the command that `in_background` started, prints its output, and returns its status.
wait_for_background() {
    local status=0
    wait "$background" || status=$?
    background=
    cat "$background_log"
    rm "$background_log"
    return $status
}

finish() {
    # Even after a failure: `apt-get` must not be cut off.
    [ -z "${background:-}" ] || wait_for_background || true
    echo
    cut -c5- "$stage_times"
    rm "$stage_times"
    echo "$0 $([ "$1" = 0 ] && echo passed || echo FAILED) in $((SECONDS / 60)) min $((SECONDS % 60)) s"
}

install_debian_packages() {
    dpkg -s "$@" >/dev/null 2>&1 && return
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
}

install_python_packages() {
    [ -x target/venv/bin/pip ] || python3 -m venv target/venv
    target/venv/bin/pip install --quiet --disable-pip-version-check --no-compile -r checks/requirements.txt
}

cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt
cargo clippy --version >/dev/null 2>&1 || rustup component add clippy
export PATH=$PWD/target/venv/bin:$PATH
# A cold build takes the least CPU time with no debug information, no incremental state and one codegen unit a crate.
export CARGO_PROFILE_DEV_DEBUG=false CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_CODEGEN_UNITS=1
