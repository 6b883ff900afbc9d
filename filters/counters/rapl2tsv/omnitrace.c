#include "filters/counters/rapl2tsv/omnitrace.h"

#include <unistd.h>

#include "common/base/dictionary.h"
#include "common/base/memory.h"
#include "common/base/report.h"
#include "filters/counters/rapl2tsv/sysfs.h"

static void keep_one_for_each_socket(struct cpus *cpus, const char *sysfs)
{
	struct dictionary seen = {0};
	size_t kept = 0;

	for (size_t i = 0; i < cpus->count; i++) {
		int socket = sysfs_topology(sysfs, cpus->items[i], "physical_package_id", -1);

		if (socket < 0 || dictionary_add_new(&seen, TEXT_OF_OBJECT(socket)))
			cpus->items[kept++] = cpus->items[i];
	}
	cpus->count = kept;
	dictionary_free(&seen);
}

static void warn_if_forbidden(void)
{
	uint64_t level;

	if (geteuid() != 0 && sysfs_number("/proc/sys/kernel", "perf_event_paranoid", &level) &&
	    level > 0)
		warn("these events need kernel.perf_event_paranoid at 0 or less; ask the "
		     "administrator");
}

static void write_settings(struct buffer *config, const struct cpus *cpus, const char *family,
                           bool has_dram)
{
	buffer_add_string(config, "# Name this file in OMNITRACE_CONFIG_FILE. For "
	                          "rocprofiler-systems, write ROCPROFSYS_.\n"
	                          "OMNITRACE_USE_SAMPLING = true\n"
	                          "OMNITRACE_PAPI_EVENTS =");
	for (size_t i = 0; i < cpus->count; i++)
		buffer_printf(config, " %s::RAPL_ENERGY_PKG:cpu=%d", family, cpus->items[i]);
	if (has_dram)
		buffer_add_string(config,
		                  "\n# For DRAM too, add rapl::RAPL_ENERGY_DRAM on the same CPUs.");
	buffer_add_string(config, "\n# Afterwards: energy-report --sockets");
	for (size_t i = 0; i < cpus->count; i++)
		buffer_printf(config, "%c%d", i > 0 ? ':' : ' ', cpus->items[i]);
	buffer_add_string(config, " perfetto-trace.proto\n");
}

void omnitrace_configure(const char *sysfs, struct buffer *config)
{
	char *pmu = string_format("%s/" SYSFS_POWER_PMU, sysfs);
	char *dram = string_format("%s/events/energy-ram", pmu);
	struct cpus cpus = sysfs_cpus(pmu, "cpumask");
	bool is_amd = sysfs_dies_share_meter(sysfs);

	if (cpus.count == 0)
		die("%s/cpumask names no CPU: this machine has no RAPL meters for omnitrace to "
		    "read",
		    pmu);
	if (is_amd)
		keep_one_for_each_socket(&cpus, sysfs);
	if (strcmp(sysfs, "/sys") == 0)
		warn_if_forbidden();
	write_settings(config, &cpus, is_amd ? "amd64_rapl" : "rapl", access(dram, F_OK) == 0);
	free(cpus.items);
	free(dram);
	free(pmu);
}
