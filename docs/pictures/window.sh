#!/usr/bin/env bash
# Takes the editor's screenshots again, on an X server of its own. Needs xvfb, xdotool and imagemagick.
# Usage: docs/pictures/window.sh [PROGRAM]
set -euo pipefail
pictures=$(cd "$(dirname "$0")" && pwd)
program=${1:-$pictures/../../build/mirrorbox}

work=$(mktemp -d)
server='' editor=''
trap 'kill $editor $server 2>/dev/null; wait; rm -rf "$work"' EXIT
export XDG_STATE_HOME=$work
unset WAYLAND_DISPLAY

mkfifo "$work/display"
Xvfb -displayfd 3 -screen 0 1440x810x24 -nolisten tcp -noreset 3>"$work/display" 2>/dev/null &
server=$!
read -r number <"$work/display"
export DISPLAY=:$number

# The editor uses no CPU once its picture is final.
settle() {
    local before after=-1
    until [[ ${before:-} == "$after" ]]; do
        before=$after
        sleep 2
        after=$(awk '{ print int(($14 + $15) / 5) }' "/proc/$editor/stat")
    done
}

# Sends its arguments to xdotool, then rests the pointer where it raises no tooltip.
use() {
    xdotool "$@" mousemove 900 797
    settle
}

shoot() {
    import -window root -quality 80 -strip "$pictures/$1.jpg"
}

"$program" --size 1440x810 --device llvmpipe &
editor=$!
settle

use mousemove 80 107 click 1
shoot editor

use key Escape mousemove 620 680 click 1
shoot editor-inspect

use key Escape key ctrl+9
shoot editor-error

use key ctrl+1 key x
shoot editor-split

use key x key t mousemove 80 203 click 1 key Delete mousemove 80 107 click 1
shoot editor-plan

xdotool key ctrl+z mousemove 358 16 click 1 mousemove 390 82 click 1 search --sync --name pool_crate >/dev/null
use key space mousemove 690 708 click 1
shoot editor-story
