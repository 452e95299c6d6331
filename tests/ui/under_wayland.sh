#!/bin/sh
# Runs a command under a Wayland compositor of its own, which needs no screen.
set -eu
command -v weston >/dev/null || exit 77
XDG_RUNTIME_DIR=$(mktemp -d)
export XDG_RUNTIME_DIR WAYLAND_DISPLAY=tests QT_QPA_PLATFORM=wayland
unset DISPLAY

weston --backend=headless-backend.so --use-pixman --no-config --socket=tests --width=1920 --height=1200 --idle-time=0 \
    >"$XDG_RUNTIME_DIR/log" 2>&1 &
weston=$!
trap 'kill $weston; wait; rm -rf "$XDG_RUNTIME_DIR"' EXIT
until [ -S "$XDG_RUNTIME_DIR/tests" ]; do
    kill -0 $weston || { cat "$XDG_RUNTIME_DIR/log" && exit 1; }
    sleep 0.1
done
"$@"
