#!/usr/bin/env bash
# Makes all of the manual's pictures again.
set -euo pipefail
cd "$(dirname "$0")/../.."
./run install imagemagick
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# Usage: picture NAME SCENE FLAG...
picture() {
    ./run render "assets/$2.glb" --size 960x540 --output "$scratch/$1.png" "${@:3}" >/dev/null
    convert "$scratch/$1.png" -quality 85 -strip "docs/pictures/$1.jpg"
}

floor=(--from '-7.2,0.75,-0.2' --to '-2,0.35,-0.1')
picture box gallery "${floor[@]}" --classic
picture depth gallery "${floor[@]}"
picture pool-fault pool_crate --classic --tier nearest
picture pool-default pool_crate
docs/pictures/window.sh
