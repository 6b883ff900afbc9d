"""Print random runs as perf stat does, and check that perfstat2tsv gives them back."""
import random
import subprocess
import sys

LOCALES = [("", "."), (",", "."), (".", ","), ("\u202f", ","), ("\u2019", "."), ("", ",")]
EVENTS = [("task-clock", "msec"), ("cycles:u", ""), ("power/energy-pkg/", "Joules"),
          ("cpu_atom/branches/", ""), ("cpu/event=0x3c,umask=0x1/", ""), ("l2_rqsts.miss", ""),
          ("uncore_imc/data_reads/", "MiB"), ("sched:sched_switch", ""), ("duration_time", "ns"),
          ("9p:9p_client_req", ""), ("msr/tsc,percore/", ""), ("cpu/mem-loads,ldlat=30/P", ""),
          ("2nd_clock:uk", "msec")]
PLACES = [[""], ["CPU0", "CPU11"], ["S0", "S1"], ["S0-D0-C0", "S0-D0-C1"], ["a.out-71", "b c-72"],
          ["Thread-1 (work)-5666", "a, b #2-7", "12 x-13", "5,6-7,8-14", "#1-15",
           '"q" {;:-16', "a-1 5 b-17"]]
NOISE = ["", "step 12 of 40", "1,2,3", "residual: 0.001 (50.0%)", "42", "$ perf stat ./a.out"]


def decimal(pick, whole_digits, decimals):
    whole = str(pick.randrange(10 ** pick.randint(1, whole_digits)))
    return whole + (f".{pick.randrange(10 ** decimals):0{decimals}}" if decimals else "")


def local(number, group, point):
    whole, dot, fraction = number.partition(".")
    return f"{int(whole):,}".replace(",", group) + point * len(dot) + fraction


def show(form, locale, row):
    time, place, running, variance, event, value, unit = row
    running, variance = running.replace(".", locale[1]), variance.replace(".", locale[1])
    group = locale[0] if form == "plain" else ""
    value = local(value, group, locale[1]) if value else "<not counted>"
    if form == "plain" and place[:1] not in "CS":
        place = "{:>16}{}{:<7}".format(*place.rpartition("-"))
    start = [f"{time:>16}"] * bool(time) + [place] * bool(place) + ["64"] * place.startswith("S")
    if form == "plain":
        return (" ".join(start + [f"{value:>18}", f"{unit:6}", f"{event:32}"])
                + f"  ( +-{variance:>6}% )" * bool(variance) + f"  ({running}%)")
    if form != "json":
        return form.join(start + [value, unit, event] + [variance + "%"] * bool(variance)
                         + ["1000", running, "", ""])
    members = [("interval", time), ("thread", place and f'"{place}"'),
               ("counter-value", f'"{value}"'), ("unit", f'"{unit}"'), ("event", f'"{event}"'),
               ("variance", variance), ("pcnt-running", running)]
    return "{" + ", ".join(f'"{key}" : {text}' for key, text in members if text) + "}"


def make_run(pick):
    form, locale = pick.choice(["plain", "plain", ",", ";", ":", "json"]), pick.choice(LOCALES)
    times = pick.choice([[""], [f"{second}.000100200" for second in (1, 2, 10)]])
    events, places = pick.sample(EVENTS, pick.randint(1, 5)), pick.choice(PLACES)
    repeated = times == [""] and pick.random() < 0.5
    rows = [[time, place, decimal(pick, 2, 2), decimal(pick, 2, 2) * repeated, event,
             decimal(pick, 13, 2 * (unit not in ("", "ns"))) * (pick.random() < 0.9), unit]
            for time in times for event, unit in events for place in places]
    lines = [show(form, locale, row) for row in rows]
    if form == "plain" and times == [""]:
        rows.append(["", "", "", "", "elapsed", decimal(pick, 4, 9), "seconds"])
        lines = [" Performance counter stats for 'a.out':", "", *lines, "",
                 f"{rows[-1][5].replace('.', locale[1]):>18} seconds time elapsed"]
    return ["# started on Tue Mar  3 09:12:44 2026", *lines], rows


def check(seed):
    pick, lines, expected = random.Random(seed), [], []
    for run in range(1, 21):
        printed, rows = make_run(pick)
        lines += printed + pick.sample(NOISE, 2)
        expected += ["\t".join([str(run), *row]) for row in rows]
    done = subprocess.run(["perfstat2tsv"], input="\n".join(lines) + "\n", encoding="utf-8",
                          capture_output=True)
    found = done.stdout.splitlines()[1:]
    if done.returncode != 0 or found != expected:
        first = next((pair for pair in zip(expected, found) if pair[0] != pair[1]), "")
        sys.exit(f"seed {seed}: {done.stderr} {first}")


for seed in range(100):
    check(seed)
