#!/usr/bin/env bash
# The life of an appliance, from install to uninstall. deploy/emulate runs this in a root of its own.
set -euo pipefail
[[ $(cat /etc/debian_chroot) == tableside ]] || exit 2
trap 'echo "FAILED in line $LINENO: $BASH_COMMAND"' ERR
# /sys stays empty: with an x86 machine's, ONNX Runtime for arm64 crashes as it loads. Without, it only warns.
cd /srv/tableside
data=/var/lib/tableside
step() { echo "== $1 (after $SECONDS s)"; }
as() { runuser --user "$1" -- env --chdir "$([[ $1 == owner ]] && echo /home/owner || echo /tmp)" "${@:2}"; }
stored() { find "$data" -type f -exec sha256sum {} + | sort; }
release() { readlink /opt/tableside/current; }

step "What Raspberry Pi OS would bring: a first user, and older libraries from apt"
source deploy/common.sh
printf '#!/bin/sh\nexit 101\n' | install /dev/stdin /usr/sbin/policy-rc.d
install_packages python3-numpy python3-pil python3-gpiozero
getent passwd owner >/dev/null || useradd --create-home --groups sudo owner
chmod 0700 /home/owner
if getent passwd tableside >/dev/null; then userdel tableside; fi
rm -rf "$data" /opt/tableside /var/cache/tableside /home/owner/*

step "Install"
deploy/appliance
systemctl is-enabled tableside.service
complaints=$(systemd-analyze verify /etc/systemd/system/tableside.service 2>&1)
[[ -z $complaints ]]
id tableside
as tableside espeak-ng -q "Your turn."
/opt/tableside/current/bin/python -c \
    'import cv2, numpy, platform as p; print(p.machine(), p.python_version(), numpy.__version__, cv2.__version__)'

step "The owner and the service's user share the games"
install --mode 0644 tests/samples/deck-1-table.jpg /tmp/table.jpg
as tableside tableside play gin --players Ann,Ben --source /tmp/table.jpg --headless
as owner tableside history | grep Ann
as owner tableside backup games.zip
as owner tableside restore games.zip
as tableside tableside play gin --players Cy,Di --source /tmp/table.jpg --headless
as owner tableside history | grep Cy
as owner tableside doctor settings service pins models disk store

step "The service's user may switch off, and no more"
mkdir -p /run/dbus
rm -f /run/dbus/pid
dbus-daemon --system
/usr/lib/polkit-1/polkitd --no-debug &
# shellcheck disable=SC2016
may() { as "$1" sh -c 'pkcheck --process $$ --action-id "$0"' "org.freedesktop.login1.$2" 2>/dev/null; }
for _ in {1..30}; do if may tableside power-off; then break; else sleep 1; fi; done
may tableside power-off
may tableside power-off-multiple-sessions
may tableside reboot && false
may nobody power-off && false

games=$(stored) first=$(release)
step "Install again"
deploy/appliance
[[ $(release) == "$first" && $(stored) == "$games" ]]

step "An upgrade that fails leaves the working release"
echo broken >>pyproject.toml
deploy/appliance 2>/tmp/failure.txt && false
grep 'nothing was replaced' /tmp/failure.txt
sed -i '$d' pyproject.toml
[[ $(release) == "$first" && $(echo /opt/tableside/releases/*) == "$first" && $(stored) == "$games" ]]
tableside --version

step "Upgrade"
sed -i 's/^__version__ = .*/__version__ = "99.0"/' tableside/__init__.py
deploy/appliance
[[ $(tableside --version) == "tableside 99.0" && ! -e $first && $(stored) == "$games" ]]
as owner tableside history | grep Ann

step "The demo, as the service's user"
as tableside tableside demo --headless | tee /tmp/demo.txt
grep -q '^Summary.*1 round' /tmp/demo.txt

step "Uninstall, twice"
games=$(stored)
deploy/appliance uninstall
deploy/appliance uninstall
[[ -z $(find /opt /etc/systemd /etc/polkit-1 /usr/local -name '*tableside*') && $(stored) == "$games" ]]
step "All passed"
