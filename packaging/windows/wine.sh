# Sourced, in the checkout's root: `wine` runs a Windows program. Everything is unpacked under
# build/wine, or the folder that HEXDESK_WINE names. Debian 12's own Wine is too old for Qt 6, so
# Debian 13's is used, in an emulator that finds it its own libraries.
TOOLS=${HEXDESK_WINE:-$PWD/build/wine}
PYTHON_VERSION=3.13
export WINEPREFIX=$TOOLS/prefix WINEDEBUG=-all
export WINELOADER=$TOOLS/root/usr/lib/wine/wine64 WINESERVER=$TOOLS/root/usr/lib/wine/wineserver
export WINEDLLOVERRIDES='ucrtbase=n,b;mscoree,mshtml=;winemenubuilder.exe=d;winedbg.exe=d'

# Wine's server crashes when TMPDIR is set, and a program that shows an error waits for ever.
wine() { env -u TMPDIR HOME="$TOOLS/home" LC_ALL=C.UTF-8 timeout 4h "$WINELOADER" "$@" </dev/null; }
wineserver() { env -u TMPDIR HOME="$TOOLS/home" "$WINESERVER" "$@" </dev/null >/dev/null 2>&1; }

apt_of_debian_13() {
    local architecture=$1 state=$TOOLS/apt/$1
    shift
    mkdir -p "$state"/{lists,archives}/partial "$TOOLS/apt/empty"
    : >"$state/status"
    apt-get -qq -o APT::Architecture="$architecture" -o APT::Architectures="$architecture" \
        -o Dir::State::Lists="$state/lists" -o Dir::State::status="$state/status" \
        -o Dir::Cache="$state" -o APT::Sandbox::User="$(id -un)" \
        -o Dir::Etc::sourcelist="$TOOLS/apt/sources.list" \
        -o Dir::Etc::sourceparts="$TOOLS/apt/empty" "$@"
}

# Prints the command that runs a program of Wine's. Box64 is for Arm only, and there it runs Python
# fifteen times as fast as QEMU does.
unpack_emulator() {
    local host packages=(qemu-user) home=$TOOLS/emulator package
    host=$(dpkg --print-architecture)
    if [ "$host" = arm64 ]; then packages=(box64 libc6); fi
    mkdir -p "$home"
    apt_of_debian_13 "$host" update
    (cd "$home" && apt_of_debian_13 "$host" download "${packages[@]}")
    for package in "$home"/*.deb; do dpkg-deb -x "$package" "$home"; done
    if [ "$host" = arm64 ]; then
        local ours=$home/usr/lib/aarch64-linux-gnu wines=$TOOLS/root/usr/lib/x86_64-linux-gnu
        patchelf --set-interpreter "$ours/ld-linux-aarch64.so.1" --force-rpath \
            --set-rpath "$ours:/usr/lib/aarch64-linux-gnu" "$home/usr/bin/box64"
        echo "env BOX64_LOG=0 BOX64_NOBANNER=1 BOX64_AVX=0" \
            "BOX64_DYNAREC_FASTNAN=0 BOX64_DYNAREC_FASTROUND=0 BOX64_DYNAREC_X87DOUBLE=1" \
            "'BOX64_LD_LIBRARY_PATH=$wines:$wines/wine/x86_64-unix' '$home/usr/bin/box64'"
    else
        echo "'$home/usr/bin/qemu-x86_64' -L '$TOOLS/root' -0 \"\$0\""
    fi
}

unpack_wine() {
    local root=$TOOLS/root mirror package emulator program
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p)
    mkdir -p "$root" "$TOOLS"/{home,apt}
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" \
        >"$TOOLS/apt/sources.list"
    apt_of_debian_13 amd64 update
    apt_of_debian_13 amd64 install -y --download-only --no-install-recommends wine64 wine fonts-wine
    for package in "$TOOLS"/apt/amd64/archives/*.deb; do dpkg-deb -x "$package" "$root"; done
    ln -s usr/lib "$root/lib"
    ln -s usr/lib64 "$root/lib64"
    ln -s . "$root/usr/share/wine/wine" # where its server looks, when it is not in /usr

    # What libwine's post-install script would do.
    local zlib=$root/usr/x86_64-w64-mingw32/lib/zlib1.dll
    { head -c 64 "$zlib"; printf 'Wine builtin DLL'; head -c 16 /dev/zero; tail -c +97 "$zlib"; } \
        >"$root/usr/lib/x86_64-linux-gnu/wine/x86_64-windows/zlib1.dll"

    # Wine executes these two again by itself, so each becomes a script that calls the emulator.
    emulator=$(unpack_emulator)
    mv "$WINELOADER" "$WINELOADER.real"
    mv "${WINESERVER}64" "$WINESERVER.real"
    for program in "$WINELOADER" "$WINESERVER"; do
        # shellcheck disable=SC2016
        printf '#!/bin/sh\nexec %s "$0.real" "$@"\n' "$emulator" >"$program"
        chmod +x "$program"
    done
}

unpack_python() {
    micromamba create -qy -p "$TOOLS/python" --platform win-64 -c conda-forge --override-channels \
        "python=$PYTHON_VERSION"
    rm -rf "${TOOLS:?}"/python/{lib,bin} # Linux-style folders, and lib collides with Lib
    micromamba create -qy -p "$TOOLS/poppler" --platform win-64 -c conda-forge --override-channels \
        poppler # the tests read PDFs with it
    python3 -m pip -q install --target "$TOOLS/uv" uv
}

make_prefix() {
    wine wineboot -i
    wineserver -w
    cp "$TOOLS/python/ucrtbase.dll" "$WINEPREFIX/drive_c/windows/system32/" # Wine's lacks crealf
}

set_up_wine() {
    if [ ! -e "$TOOLS/ready-$PYTHON_VERSION" ]; then
        rm -rf "${TOOLS:?}"/{apt,emulator,home,poppler,prefix,python,root,uv,ready-*}
        unpack_wine
        unpack_python
        make_prefix
        touch "$TOOLS/ready-$PYTHON_VERSION"
    fi
    # Not pip, which would choose packages by this machine's system and processor.
    "$TOOLS/uv/bin/uv" pip install -q --python-platform x86_64-pc-windows-msvc \
        --python-version "$PYTHON_VERSION" --only-binary :all: \
        --target "$TOOLS/python/Lib/site-packages" \
        -r pyproject.toml --extra dev -c packaging/requirements.txt
}

start_wine() {
    # QEMU hides the real root, so Z: is of no use there.
    ln -sfn "$TOOLS" "$WINEPREFIX/dosdevices/t:"
    ln -sfn "$(dirname "$PWD")" "$WINEPREFIX/dosdevices/w:"
    wineserver -p
    trap 'wineserver -k; wineserver -w' EXIT
    wine wineboot >/dev/null 2>&1
}

# Wine gives Python no usable handle for a terminal or a file, so it prints into a pipe.
windows_python() {
    unset PYTHONDONTWRITEBYTECODE # compiling is slow in an emulator
    WINEPATH="T:\\python\\Library\\bin;${WINEPATH:-}" wine 'T:\python\python.exe' "$@" 2>&1 | cat
}
