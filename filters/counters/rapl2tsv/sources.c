#include "filters/counters/rapl2tsv/sources.h"

#include <errno.h>

#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "common/base/report.h"

static const struct meter_source {
	const char *name;
	void (*find)(struct meters *meters, const char *sysfs);
	bool is_rapl; /* these are routes to the same meters, so one is enough */
	const char *permission;
} sources[] = {
	{"powercap", powercap_find, true, "root, or read permission on energy_uj"},
	{"perf", pmu_find, true, "kernel.perf_event_paranoid at 0 or less, or CAP_PERFMON"},
	{"hwmon", hwmon_find, true, "root, or read permission on energy*_input"},
	{"cray", cray_find, false, "read permission on pm_counters"},
};

static void check_name(const char *name)
{
	for (size_t i = 0; i < COUNT_OF(sources); i++)
		if (strcmp(sources[i].name, name) == 0)
			return;
	die_usage("--source needs powercap, perf, hwmon or cray, not %s",
	          quote(text_of(name)).string);
}

static void explain(struct buffer *problems, const struct meter_source *source,
                    const struct meter *meter)
{
	int error = meter->last.error;

	buffer_printf(problems, "%s%s/%s: %s", problems->size > 0 ? "; " : "", meter->folder,
	              meter->name, strerror(error));
	if (error == EACCES || error == EPERM)
		buffer_printf(problems, " (%s needs %s)", source->name, source->permission);
}

/* One readable meter keeps them all: to leave a socket out would make the total look whole. */
static bool try_source(const struct meter_source *source, const char *sysfs, struct meters *meters,
                       struct buffer *problems)
{
	size_t first = meters->count;

	source->find(meters, sysfs);
	for (size_t i = first; i < meters->count; i++) {
		meters->items[i].last = meter_read(&meters->items[i]);
		if (!meters->items[i].last.error)
			return true;
	}
	if (meters->count > first)
		explain(problems, source, &meters->items[first]);
	meters_truncate(meters, first);
	return false;
}

struct meters sources_open(const char *sysfs, const char *only)
{
	struct meters meters = {0};
	struct buffer problems = {0};
	bool has_rapl = false;

	if (only)
		check_name(only);
	for (const struct meter_source *source = sources; source < sources + COUNT_OF(sources);
	     source++) {
		if (only ? strcmp(source->name, only) != 0 : source->is_rapl && has_rapl)
			continue;
		if (try_source(source, sysfs, &meters, &problems) && source->is_rapl) {
			has_rapl = true;
			problems.size = 0;
		}
	}
	if (meters.count == 0 && problems.size > 0)
		die("no energy meter can be read: %s", buffer_string(&problems));
	if (meters.count == 0)
		die("no energy meter in %s: looked for %s; virtual machines and containers seldom "
		    "have one, and powercap needs the module intel_rapl_msr",
		    sysfs,
		    only ? only : "powercap, the perf power PMU, amd_energy and pm_counters");
	if (problems.size > 0)
		warn("some meters are left out: %s", buffer_string(&problems));
	buffer_free(&problems);
	return meters;
}
