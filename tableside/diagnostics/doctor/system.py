"""Checks of the service, and of the Pi's supply and heat."""

from tableside.diagnostics.doctor.finding import Finding, Status
from tableside.diagnostics.doctor.machine import Machine, text_of

DEVICE_GROUPS = ("video", "render", "input", "gpio", "audio")
HOT_DEGREES = 80  # where a Pi begins to slow itself
_LOG = "`journalctl -u tableside` says why."


def service(machine: Machine) -> Finding:
    if not machine.has_service:
        return Finding(Status.SKIP, "Tableside does not start on boot here; deploy/appliance sets that up.")
    groups = (line.split(":") for line in text_of(machine.root / "etc/group").splitlines())
    lacking = [row[0] for row in groups if row[0] in DEVICE_GROUPS and "tableside" not in row[-1].split(",")]
    if lacking:
        remedy = f"Run `sudo usermod -aG {','.join(lacking)} tableside`, and reboot."
        return Finding(Status.FAIL, f"The service's user is not in {', '.join(lacking)}.", remedy)
    state, restarts = machine.service.get("ActiveState", "inactive"), machine.service.get("NRestarts", "0")
    if state == "inactive":
        return Finding(Status.WARN, "The service is stopped.", "Run `sudo systemctl start tableside`.")
    if state == "activating" and restarts == "0":
        return Finding(Status.WARN, "The service is still starting.", "Check again in a minute.")
    if state != "active":
        return Finding(Status.FAIL, "The service does not come up.", f"Mend what else fails here; {_LOG}")
    if machine.service.get("UnitFileState") != "enabled":
        remedy = "Run `sudo systemctl enable tableside`."
        return Finding(Status.WARN, "The service runs, but will not start on boot.", remedy)
    if restarts != "0":
        return Finding(Status.WARN, f"The service runs, after restart number {restarts}.", _LOG)
    return Finding(Status.OK, "The service runs, and starts on boot.")


def power(machine: Machine) -> Finding:
    if not machine.is_pi:
        return Finding(Status.SKIP, "Supply and heat are checked only on a Pi.")
    for sensor in machine.root.glob("sys/class/hwmon/*"):
        if text_of(sensor / "name") == "rpi_volt" and text_of(sensor / "in0_lcrit_alarm") == "1":
            remedy = "Use the official supply: 15 W for a Pi 4, 27 W for a Pi 5."
            return Finding(Status.FAIL, "The supply's voltage is too low.", remedy)
    millidegrees = text_of(machine.root / "sys/class/thermal/thermal_zone0/temp")
    if not millidegrees.isdecimal():
        return Finding(Status.SKIP, "This Pi does not report its temperature.")
    degrees = int(millidegrees) // 1000
    if degrees >= HOT_DEGREES:
        remedy = "Fit a heat sink or a fan, or open the case."
        return Finding(Status.WARN, f"The Pi is at {degrees} °C, and slows itself down.", remedy)
    return Finding(Status.OK, f"The Pi is at {degrees} °C, and reports no low voltage.")
