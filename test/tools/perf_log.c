/*
 * usage: perf_log plain|csv|json MEGABYTES
 * Prints a log as from perf stat -I 100 --per-socket on two sockets, the same counts in each form.
 */
#include <inttypes.h>
#include <stdio.h>

#include "common/base/memory.h"
#include "common/base/report.h"

static const struct event {
	const char *name, *unit, *note;
	uint64_t most; /* in hundredths, if there is a unit */
} events[] = {
	{"cpu-clock", "msec", "CPUs utilized", 640000},
	{"cycles", "", "GHz", 20000000000},
	{"instructions", "", "insn per cycle", 40000000000},
	{"cache-misses", "", "M/sec", 9000000},
	{"page-faults", "", "K/sec", 3000},
	{"power/energy-pkg/", "Joules", "/sec", 2800},
	{"power/energy-ram/", "Joules", "/sec", 400},
};

static uint64_t random_below(uint64_t limit)
{
	static uint64_t state = 1;

	state = state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
	return (state >> 24) % limit;
}

static int print_row(char form, const char *time, int socket, const struct event *event)
{
	double value = (double)random_below(event->most) / (*event->unit ? 100 : 1);
	double note = (double)random_below(100000) / 1000;
	uint64_t runtime = 6400000000 + random_below(10000000);
	int decimals = *event->unit ? 2 : 0;

	if (form == 'c')
		return printf("%16s,S%d,64,%.*f,%s,%s,%" PRIu64 ",100.00,%.3f,%s\n", time, socket,
		              decimals, value, event->unit, event->name, runtime, note,
		              event->note);
	if (form == 'p')
		return printf("%16s S%d       64 %18.*f %-6s %-32s # %8.3f %-26s\n", time, socket,
		              decimals, value, event->unit, event->name, note, event->note);
	return printf("{\"interval\" : %s, \"socket\" : \"S%d\", \"aggregate-number\" : 64, "
	              "\"counter-value\" : \"%f\", \"unit\" : \"%s\", \"event\" : \"%s\", "
	              "\"event-runtime\" : %" PRIu64 ", \"pcnt-running\" : 100.00, "
	              "\"metric-value\" : \"%f\", \"metric-unit\" : \"%s\"}\n",
	              time, socket, value, event->unit, event->name, runtime, note, event->note);
}

int main(int argc, char **argv)
{
	uint64_t megabytes, size = 0, now = 0;
	char time[32];

	if (argc != 3 || !text_to_unsigned(text_of(argv[2]), &megabytes))
		die_usage("usage: perf_log plain|csv|json MEGABYTES");
	for (int interval = 0; size < megabytes * 1000000; interval++) {
		now += 100000000 + random_below(300000);
		snprintf(time, sizeof time, "%" PRIu64 ".%09" PRIu64, now / 1000000000,
		         now % 1000000000);
		if (argv[1][0] == 'p' && interval % 25 == 0)
			puts("#           time socket cpus             counts   unit events");
		for (int socket = 0; socket < 2; socket++)
			for (size_t i = 0; i < COUNT_OF(events); i++)
				size += (uint64_t)print_row(argv[1][0], time, socket, &events[i]);
	}
	return fflush(stdout) != 0;
}
