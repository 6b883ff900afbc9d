/* The amd_energy driver. Its meters for single cores are parts of a socket's, and are not read. */
#include <stdio.h>

#include "filters/counters/rapl2tsv/sources.h"
#include "filters/counters/rapl2tsv/sysfs.h"

static void add_sockets(struct meters *meters, const char *device)
{
	glob_t labels = sysfs_list(device, "energy*_label");

	for (size_t i = 0; i < labels.gl_pathc; i++) {
		struct text file = text_of(strrchr(labels.gl_pathv[i], '/') + 1);
		struct attribute attribute = sysfs_read(device, file.data);
		struct text label = text_of(attribute.string);
		struct place place = {.die = NOWHERE};
		char name[32];
		int channel;

		if (take_numbered(&file, "energy", &channel) &&
		    take_numbered(&label, "Esocket", &place.socket)) {
			snprintf(name, sizeof name, "energy%d_input", channel);
			meters_add(meters, "power/energy-pkg/", place, device, name);
		}
	}
	globfree(&labels);
}

void hwmon_find(struct meters *meters, const char *sysfs)
{
	glob_t devices = sysfs_list(sysfs, "class/hwmon/hwmon*");

	for (size_t i = 0; i < devices.gl_pathc; i++)
		if (strcmp(sysfs_read(devices.gl_pathv[i], "name").string, "amd_energy") == 0)
			add_sockets(meters, devices.gl_pathv[i]);
	globfree(&devices);
}
