#!/bin/sh
# Points the desktop entry below the folder DATA at PROGRAM, which the desktop's PATH need not reach, and refreshes
# the desktop's caches there. With no PROGRAM it only refreshes them.
# usage: register.sh DATA [PROGRAM]
set -eu
data=$1

if [ $# -gt 1 ]; then
    program=$(printf '%s\n' "$2" | sed 's/%/%%/g')
    # Quotes go only where they must: xdg-open does not understand them.
    case $program in *[\ \"\'\\\>\<~\|\&\;\$*?#\(\)\`]*)
        program=\"$(printf '%s\n' "$program" | sed -e 's/["`$\]/\\&/g' -e 's/\\/\\\\/g')\" ;;
    esac
    file=${DESTDIR:-}$data/applications/netlens.desktop
    entry=$(cat "$file")
    printf '%s\n' "${entry%%Exec=*}Exec=$program --reuse-window${entry##* --reuse-window}" >"$file"
fi

# For a staged installation this is the package manager's job.
[ -z "${DESTDIR:-}" ] || exit 0
# An icon cache that is older than its folder is ignored.
touch -c "$data/icons/hicolor"
if ! { update-mime-database "$data/mime" && update-desktop-database "$data/applications"; }; then
    echo "Double-clicking will not open netlens: update-mime-database (from shared-mime-info) or" \
        "update-desktop-database (from desktop-file-utils) is missing or has failed." >&2
    exit 1
fi
