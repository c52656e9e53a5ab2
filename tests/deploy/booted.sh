#!/usr/bin/env bash
# The life of the image, from its first boot through four updates. deploy/emulate boots it twice with this.
set -Eeuo pipefail
[[ $(systemd-detect-virt) == qemu && -e /etc/systemd/system/booted.service ]] || exit 2
trap 'echo "FAILED in line $LINENO: $BASH_COMMAND"' ERR
data=/var/lib/tableside notes=/srv/notes
step() { echo "== $1 (after $(cut -d. -f1 /proc/uptime) s)"; }
soon() {
    for _ in $(seq "${tries:-40}"); do if "$@"; then return; else sleep 2; fi; done
    false
}
never() { if "$@"; then false; fi; }
shown() { systemctl show --value --property "$1" "${2:-tableside}"; }
is() { [[ $(shown ActiveState "$1") =~ ^($2)$ ]]; }
# As the service's user, and with its view of the files.
as_service() {
    nsenter --target "$(shown MainPID)" --mount setpriv --reuid tableside --regid tableside --init-groups --no-new-privs \
        env --chdir /tmp TABLESIDE_SERVICE=1 "$@"
}
python() { as_service /opt/tableside/current/bin/python -c "$@"; }
# Runs the code behind the pages of Settings.
settings() {
    python "from datetime import datetime
from tableside.device import clock, network, system, wifi
system = system.System()
wifi = wifi.Wifi(system)
$1"
}
games() {
    python "import sqlite3; store = sqlite3.connect('$data/tableside.sqlite3')
print(*store.execute('PRAGMA user_version'), *store.iterdump())" | sha256sum
}
stick() { findmnt --noheadings --output TARGET --types "$1" | grep /media/tableside/; }
ask_for() {
    python "import sys, pathlib; from tableside.device.updates import *
install(next(u for u in updates_on(pathlib.Path(sys.argv[1])) if u.version == '$1')); print(last_outcome())" "$(stick vfat)"
}
ends_as() {
    tries=900 soon is tableside-update 'inactive|failed'
    tries=900 soon is tableside active
    python 'from tableside.device.updates import last_outcome; print(last_outcome())'
    [[ $(</opt/tableside/outcome) == "$1" && $(games) == "$(<$notes/games)" && ! -e $data/ruined ]]
    [[ $(echo /opt/tableside/releases/*) == "$(readlink /opt/tableside/current)" ]]
}
old_release_runs() { [[ $(readlink /opt/tableside/current) == "$(<$notes/release)" ]]; }

check_start() {
    step "The service is up"
    is tableside active
    [[ $(shown NRestarts) == 0 ]]
    systemd-analyze verify /etc/systemd/system/tableside{,-update,-recover}.service
    never grep . <(systemctl --failed --no-legend)
}

check_shut() {
    step "No password, and no open port"
    never grep -qv '^[^:]*:[!*]\+:' /etc/shadow
    ss --no-header --listening --tcp --udp --vsock --processes >/tmp/ports
    never grep . /tmp/ports
}

check_words() {
    step "Speech, and fonts"
    for voice in en de fr es nl; do as_service espeak-ng -q -x -v "$voice" 7; done
    for script in ru ar he hi zh-cn; do fc-list ":lang=$script" | grep . >/dev/null; done
}

check_sticks() {
    step "Sticks are mounted, written, pulled and put back"
    for kind in vfat exfat ntfs3; do
        soon stick "$kind"
        as_service sh -c 'echo whole >"$0/Zoë.txt" && sync "$0/Zoë.txt"' "$(stick "$kind")"
    done
    for port in /sys/bus/usb/devices/?-?/authorized; do echo 0 >"$port"; done
    soon eval '! grep -q /media/tableside/ "/proc/$(shown MainPID)/mounts"'
    for port in /sys/bus/usb/devices/?-?/authorized; do echo 1 >"$port"; done
    for kind in vfat exfat ntfs3; do
        soon stick "$kind"
        as_service grep whole "$(stick "$kind")/Zoë.txt"
    done
}

check_clock() {
    step "The clock"
    # An emulated systemd reloads too slowly for Settings, which waits 25 s, so the slow switch is made first.
    as_service timedatectl set-ntp false || soon is systemd-timesyncd inactive
    settings 'clock.set_zone(system, "Europe/Paris"); clock.set_clock(system, datetime(2040, 1, 2, 3, 4))'
    [[ $(date +%F%Z) == 2040-01-02CET ]]
}

check_wifi() {
    step "Wi-Fi, between two simulated radios"
    printf '#!/bin/sh\necho "$@" >/run/country\n' | install /dev/stdin /usr/bin/raspi-config
    as_service systemctl start tableside-wifi-country@FR.service
    [[ $(</run/country) == "nonint do_wifi_country FR" ]]
    modprobe mac80211_hwsim
    as_service nmcli radio wifi off
    as_service nmcli radio wifi on
    soon eval '[[ $(nmcli --terse device | grep -c wlan.:wifi:disconnected) == 2 ]]'
    settings 'network.make_wifi("12345678"); assert network.is_own_wifi(network.own_address()); network.end_wifi()'
    nmcli device wifi hotspot ifname wlan1 ssid Home password ' a\b c:d '
    soon eval 'as_service nmcli --terse device wifi list ifname wlan0 --rescan yes | grep Home'
    # The emulated router is now and then too slow for its own handshake.
    tries=3 soon settings 'wifi.join(next(each for each in wifi.networks() if each.name == "Home"), r" a\b c:d ")'
    [[ $(grep -lr ^psk= /etc/NetworkManager/system-connections) == */Wi-Fi* ]]
    settings 'wifi.forget("Home")'
}

check_rights() {
    step "The service's user may switch off, and do no more"
    as_service busctl call org.freedesktop.login1 /org/freedesktop/login1 org.freedesktop.login1.Manager CanPowerOff | grep yes
    never as_service systemctl --no-ask-password start tableside-recover.service
    never as_service systemctl --no-ask-password restart tableside-update.service
    never as_service touch /opt/tableside/current/bin/tableside
}

first_boot() {
    # A boot takes long, so one failure does not hide the next.
    for check in start shut words sticks clock wifi rights; do
        "check_$check" &
        wait $! || touch /srv/failed
    done

    step "Games are stored"
    as_service tableside restore /srv/tests/samples/backup-1.zip
    mkdir $notes
    games >$notes/games
    readlink /opt/tableside/current >$notes/release
    shown InvocationID >$notes/run

    step "An update that was copied only in part is refused, and play goes on"
    ask_for 97.0
    ends_as damaged
    [[ $(shown InvocationID) == "$(<$notes/run)" ]]

    step "An update that ruins the games and crashes is taken back"
    ask_for 98.0
    tries=900 soon test -e $data/ruined
    ends_as failed
    old_release_runs

    step "The same update again"
    ask_for 98.0
    tries=900 soon test -e $data/ruined
    step "The power is cut"
    sleep 1
    echo b >/proc/sysrq-trigger # resets at once, and writes nothing more
}

second_boot() {
    step "The old release is back"
    ends_as interrupted
    old_release_runs

    step "A good update"
    soon stick vfat
    ask_for 99.0
    ends_as installed
    [[ $(as_service tableside --version) == "tableside 99.0" ]]
    [[ ! -e /srv/failed ]]
    step "All passed"
}

if [[ -d $notes ]]; then second_boot; else first_boot; fi
