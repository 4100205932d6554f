#!/bin/bash
# Runs the tests under Wine, with the Python and Qt that ship. The arguments are pytest's.
set -euo pipefail
. packaging/windows/wine.sh
set_up_wine
start_wine
WINEPATH='T:\poppler\Library\bin' windows_python -m pytest "$@"
