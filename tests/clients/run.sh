#!/bin/sh
# Drives `corrigo serve` with LanguageTool's Python clients, which it installs on first use.
# Usage: tests/clients/run.sh PATH/TO/corrigo
set -eu

binary=${1:?usage: $0 PATH/TO/corrigo}
here=$(dirname "$0")
venv=${XDG_CACHE_HOME:-$HOME/.cache}/corrigo/clients-venv

if ! cmp -s "$here/requirements.txt" "$venv/installed.txt"; then
    python3 -m venv --clear "$venv"
    "$venv/bin/pip" install --quiet --disable-pip-version-check -r "$here/requirements.txt"
    cp "$here/requirements.txt" "$venv/installed.txt"
fi
CORRIGO=$binary exec "$venv/bin/python" -B "$here/test_clients.py"
