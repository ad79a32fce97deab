#!/usr/bin/env bash
# Run the tests on other Pythons, and on Windows Python under wine. For Linux.
# The tests in a browser are left to .ci/run, since the browser does not depend on the Python.
#
#   scripts/platforms.sh [3.11] [3.12] [3.13] [3.14] [3.15] [lowest] [wine] [console]      All of them by default.
#
# It needs micromamba, and for the last two wine and tmux (Debian: apt-get install wine wine64 tmux).
# What it downloads, about 4 GB, stays in $PLATFORMS, outside the checkout.
set -euo pipefail
cd "$(dirname "$0")/.."
PLATFORMS=${PLATFORMS:-${XDG_CACHE_HOME:-$HOME/.cache}/hadronize-platforms}
export WINEPREFIX=$PLATFORMS/wine WINEDEBUG=-all
export WINEDLLOVERRIDES=wbemprox=d  # Python's platform module asks WMI, and wine's WMI aborts the process.
unset PYTHONDONTWRITEBYTECODE  # Compiling on every start is very slow under wine.
WINDOWS=$PLATFORMS/windows

linux() {
    [ -d "$PLATFORMS/$1" ] || micromamba create -qy -p "$PLATFORMS/$1" -c conda-forge "python=$1"
    HADRONIZE_VENV=$PLATFORMS/venv-$1 "$PLATFORMS/$1/bin/python" scripts/dev.py test -q -m "not browser"
}

# The oldest Python, with the lowest version of each dependency that pyproject.toml allows.
lowest() {
    [ -d "$PLATFORMS/3.11" ] || micromamba create -qy -p "$PLATFORMS/3.11" -c conda-forge python=3.11
    local bin=$PLATFORMS/venv-lowest/bin
    "$PLATFORMS/3.11/bin/python" -m venv --clear "$PLATFORMS/venv-lowest"
    "$bin/pip" install -q uv
    "$bin/uv" pip install -q --python "$bin/python" --resolution lowest-direct -e ".[test,rl]"
    "$bin/python" -m pytest -q -n auto --dist worksteal
}

set_up_windows() {
    [ -d "$WINDOWS" ] || micromamba create -qy -p "$WINDOWS" --platform win-64 -c conda-forge python=3.12
    [ -d "$WINEPREFIX" ] || { wineboot -i && wine winecfg -v win10; }
    rm -rf "$PLATFORMS/wheel" "$WINDOWS"/Lib/site-packages/hadronize*
    python3 -m pip wheel -q --no-deps --wheel-dir "$PLATFORMS/wheel" .
    python3 -m pip install -q --upgrade --target "$WINDOWS/Lib/site-packages" --platform win_amd64 \
        --python-version 3.12 --only-binary=:all: "$PLATFORMS"/wheel/*.whl colorama pytest pytest-xdist \
        "numpy==2.2.0"  # Later ones call a function that wine 8 lacks.
}

# Python under wine dies if its output goes straight to a Linux file, hence the pipe.
wine_tests() {
    wine "$WINDOWS/python.exe" -m pytest -q -n 2 -p no:cacheprovider </dev/null 2>&1 | cat
}

# A whole game in a console, from the first question on.
console() {
    local home tmux=(tmux -u -L "hadronize-$$")
    home=$(mktemp -d)
    # Wine's console claims to take VT codes and does not, so prompt_toolkit is told to use the older calls.
    cat >"$home/play.py" <<'PYTHON'
import prompt_toolkit.input.win32, prompt_toolkit.output.windows10
prompt_toolkit.output.windows10.is_win_vt100_enabled = lambda: False
prompt_toolkit.input.win32._is_win_vt100_input_enabled = lambda: False
from hadronize.__main__ import main
main()
PYTHON
    "${tmux[@]}" new-session -d -x 80 -y 24 \
        "HADRONIZE_HOME='$home' wine '$WINDOWS/python.exe' '$home/play.py' -s 5 --speed instant; echo exit \$?; sleep 60"
    shows() {
        for _ in $(seq 300); do "${tmux[@]}" capture-pane -p | grep -qE "$1" && return || sleep 0.2; done
        "${tmux[@]}" capture-pane -p && "${tmux[@]}" kill-server && echo "The console never showed: $1" && exit 1
    }
    shows "Quick game" && "${tmux[@]}" send-keys Enter
    shows "Expert" && "${tmux[@]}" send-keys Enter
    shows "If you observe it" && "${tmux[@]}" send-keys Down
    shows "If Bohr observes it" && "${tmux[@]}" capture-pane -p
    for turn in $(seq 1 2 19); do
        shows "turn $turn " && shows "Who observes it" && "${tmux[@]}" send-keys 1
    done
    shows "Bohr won in 20 turns" && shows "t table" && "${tmux[@]}" send-keys q
    shows "Quick game" && "${tmux[@]}" send-keys q
    shows "exit 0"
    "${tmux[@]}" capture-pane -p && "${tmux[@]}" kill-server
    rm -r "$home"
}

[ $# -gt 0 ] || set -- 3.11 3.12 3.13 3.14 3.15 lowest wine console
[[ $* != *wine* && $* != *console* ]] || set_up_windows
for platform in "$@"; do
    echo "== $platform"
    case $platform in
        lowest) lowest ;;
        wine) wine_tests ;;
        console) console ;;
        *) linux "$platform" ;;
    esac
done
