/* The kernel's one-line files. A path that fails leaves the reason in errno. */
#ifndef RAPL2TSV_SYSFS_H
#define RAPL2TSV_SYSFS_H

#include <glob.h>

#include "common/base/text.h"

#define SYSFS_POWER_PMU "bus/event_source/devices/power"

/* The first line of FOLDER/NAME, trimmed; empty if it cannot be read. */
struct attribute {
	char string[1024];
};
struct attribute sysfs_read(const char *folder, const char *name);

/* The whole number that a file starts with, as in "42" and "42 J 1700 us". */
bool sysfs_number(const char *folder, const char *name, uint64_t *number);

/* The paths in `folder` that match a shell pattern, zone 2 before zone 10. Call globfree(). */
glob_t sysfs_list(const char *folder, const char *pattern);

/* Takes `prefix` and the digits after it off `text`, or changes nothing. */
bool take_numbered(struct text *text, const char *prefix, int *number);

/* The CPUs in a file such as "0,64" or "0-1". The caller frees `items`. */
struct cpus {
	int *items;
	size_t count, capacity;
};
struct cpus sysfs_cpus(const char *folder, const char *name);

/* A CPU's physical_package_id or die_id, or `otherwise` where that is hidden. */
int sysfs_topology(const char *sysfs, int cpu, const char *name, int otherwise);

/* AMD and Hygon have one meter for a socket, though some kernels show it once for each die. */
bool sysfs_dies_share_meter(const char *sysfs);

#endif
