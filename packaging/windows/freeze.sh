#!/bin/bash
# Runs PyInstaller under Wine, into build/windows.
set -euo pipefail
. packaging/windows/wine.sh
set_up_wine
start_wine
windows_python -m PyInstaller -y --log-level=WARN \
    --workpath build/windows --distpath build/windows/dist packaging/hexdesk.spec
