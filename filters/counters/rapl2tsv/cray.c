/* Cray's pm_counters: whole joules for the node and its parts, updated about ten times a second. */
#include "common/base/memory.h"
#include "filters/counters/rapl2tsv/sources.h"
#include "filters/counters/rapl2tsv/sysfs.h"

static void add_counter(struct meters *meters, const char *folder, const char *name)
{
	char *metric = string_format("cray/%s", name);
	struct meter *meter =
		meters_add(meters, metric, (struct place){NOWHERE, NOWHERE}, folder, name);

	if (meter) {
		meter->scale = 1e6;
		meter->epoch_name = "startup";
	}
	free(metric);
}

void cray_find(struct meters *meters, const char *sysfs)
{
	static const char *const patterns[] = {"energy", "cpu*_energy", "memory_energy",
	                                       "accel*_energy"};
	char *folder = string_format("%s/cray/pm_counters", sysfs);

	for (size_t pattern = 0; pattern < COUNT_OF(patterns); pattern++) {
		glob_t files = sysfs_list(folder, patterns[pattern]);

		for (size_t i = 0; i < files.gl_pathc; i++)
			add_counter(meters, folder, strrchr(files.gl_pathv[i], '/') + 1);
		globfree(&files);
	}
	free(folder);
}
