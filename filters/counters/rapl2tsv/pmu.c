/* The perf power PMU. Its cpumask has a CPU for each meter, and the kernel undoes the wraps. */
#include <errno.h>
#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/number/parse.h"
#include "filters/counters/rapl2tsv/sources.h"
#include "filters/counters/rapl2tsv/sysfs.h"

static const struct domain {
	const char *metric, *event, *scale;
	bool of_socket;
} domains[] = {
	{"power/energy-pkg/", "events/energy-pkg", "events/energy-pkg.scale", true},
	{"power/energy-cores/", "events/energy-cores", "events/energy-cores.scale", true},
	{"power/energy-gpu/", "events/energy-gpu", "events/energy-gpu.scale", true},
	{"power/energy-ram/", "events/energy-ram", "events/energy-ram.scale", true},
	{"power/energy-psys/", "events/energy-psys", "events/energy-psys.scale", false},
};

/* A descriptor, or minus an errno. `terms` is as in "event=0x02". */
static int open_event(const char *pmu, const char *terms, int cpu)
{
	struct perf_event_attr event = {.size = sizeof event};
	uint64_t type;
	char *end;

	if (!sysfs_number(pmu, "type", &type) || !text_starts(text_of(terms), "event="))
		return -EINVAL;
	event.type = (uint32_t)type;
	event.config = strtoull(terms + strlen("event="), &end, 0);
	if (*end != '\0')
		return -EINVAL;
	long descriptor = syscall(SYS_perf_event_open, &event, -1, cpu, -1, PERF_FLAG_FD_CLOEXEC);
	return descriptor < 0 ? -errno : (int)descriptor;
}

static void add_event(struct meters *meters, const char *pmu, const struct domain *domain, int cpu,
                      struct place place)
{
	struct attribute terms = sysfs_read(pmu, domain->event);
	struct attribute scale = sysfs_read(pmu, domain->scale);
	struct number joules;

	if (!*terms.string)
		return;
	struct meter *meter = meters_add(meters, domain->metric, place, pmu, domain->event);
	if (!meter)
		return;
	meter->is_event = true;
	meter->event = -EINVAL;
	if (parse_number(text_of(scale.string), '.', &joules) && joules.kind == NUMBER_FINITE &&
	    number_sign(joules) > 0) {
		meter->scale = number_to_double(joules) * 1e6;
		meter->event = open_event(pmu, terms.string, cpu);
	}
}

/* `rank` counts the CPUs of the mask, and stands for the socket where the topology is hidden. */
static void add_cpu(struct meters *meters, const char *sysfs, const char *pmu, int cpu, int rank)
{
	struct place place = {sysfs_topology(sysfs, cpu, "physical_package_id", rank), NOWHERE};

	if (!sysfs_dies_share_meter(sysfs))
		place.die = sysfs_topology(sysfs, cpu, "die_id", NOWHERE);
	for (size_t i = 0; i < COUNT_OF(domains); i++)
		add_event(meters, pmu, &domains[i], cpu,
		          domains[i].of_socket ? place : (struct place){NOWHERE, NOWHERE});
}

void pmu_find(struct meters *meters, const char *sysfs)
{
	char *pmu = string_format("%s/" SYSFS_POWER_PMU, sysfs);
	struct cpus cpus = sysfs_cpus(pmu, "cpumask");

	for (size_t rank = 0; rank < cpus.count; rank++)
		add_cpu(meters, sysfs, pmu, cpus.items[rank], (int)rank);
	free(cpus.items);
	free(pmu);
}
