#!/bin/sh
# Runs a command under a Wayland compositor of its own, which needs no screen. Weston draws into Xvfb, because its
# headless backend has no seat, and without a seat there is no clipboard.
set -eu
command -v weston >/dev/null && command -v xvfb-run >/dev/null || exit 77
[ -n "${NETLENS_IN_XVFB:-}" ] || NETLENS_IN_XVFB=1 exec xvfb-run -a -s '-screen 0 1920x1200x24' sh "$0" "$@"

XDG_RUNTIME_DIR=$(mktemp -d)
export XDG_RUNTIME_DIR
weston --backend=x11-backend.so --use-pixman --no-config --socket=tests --width=1920 --height=1200 --idle-time=0 \
    >"$XDG_RUNTIME_DIR/log" 2>&1 &
weston=$!
trap 'kill $weston; wait; rm -rf "$XDG_RUNTIME_DIR"' EXIT
until [ -S "$XDG_RUNTIME_DIR/tests" ]; do
    kill -0 $weston || { cat "$XDG_RUNTIME_DIR/log" && exit 1; }
    sleep 0.1
done

unset DISPLAY
WAYLAND_DISPLAY=tests QT_QPA_PLATFORM=wayland "$@"
