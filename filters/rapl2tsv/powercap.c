/* class/powercap/intel-rapl:N[:M], on AMD too. N and M mean nothing: only a zone's name does. */
#include "common/base/memory.h"
#include "filters/rapl2tsv/sources.h"
#include "filters/rapl2tsv/sysfs.h"

static const struct {
	const char *name, *metric;
} parts[] = {
	{"core", "power/energy-cores/"},
	{"uncore", "power/energy-gpu/"},
	{"dram", "power/energy-ram/"},
};

static const char package_metric[] = "power/energy-pkg/", counter_name[] = "energy_uj";

static void add_zone(struct meters *meters, const char *zone, const char *metric,
                     struct place place)
{
	struct meter *meter = meters_add(meters, metric, place, zone, counter_name);

	if (meter)
		sysfs_number(zone, "max_energy_range_uj", &meter->range);
}

static void add_parts(struct meters *meters, glob_t zones, struct place place)
{
	for (size_t i = 0; i < zones.gl_pathc; i++) {
		struct attribute name = sysfs_read(zones.gl_pathv[i], "name");

		for (size_t part = 0; part < COUNT_OF(parts); part++)
			if (strcmp(name.string, parts[part].name) == 0)
				add_zone(meters, zones.gl_pathv[i], parts[part].metric, place);
	}
	globfree(&zones);
}

/* The kernel shows a package's parts both inside its folder and beside it. */
static void add_package(struct meters *meters, const char *zone, struct place place)
{
	const char *slash = strrchr(zone, '/');
	char *class = text_copy(text_between(zone, slash));
	char *pattern = string_format("%s:*", slash + 1);

	add_zone(meters, zone, package_metric, place);
	add_parts(meters, sysfs_list(class, pattern), place);
	add_parts(meters, sysfs_list(zone, pattern), place);
	free(class);
	free(pattern);
}

/* Two zones are one counter if a reading of one falls between two readings of the other. */
static bool mirrors(const char *zone, const struct meter *meter)
{
	uint64_t between;
	struct reading before = meter_read(meter);
	bool was_read = sysfs_number(zone, counter_name, &between);
	struct reading after = meter_read(meter);

	return was_read && !before.error && !after.error && before.microjoules <= between &&
	       between <= after.microjoules;
}

static bool repeats_a_die(const struct meters *meters, const char *sysfs, const char *zone,
                          struct place place)
{
	for (size_t i = 0; i < meters->count; i++) {
		const struct meter *meter = &meters->items[i];

		if (strcmp(meter->metric, package_metric) == 0 &&
		    meter->place.socket == place.socket && meter->place.die != place.die &&
		    (sysfs_dies_share_meter(sysfs) || mirrors(zone, meter)))
			return true;
	}
	return false;
}

static void add_top_zone(struct meters *meters, const char *sysfs, const char *zone)
{
	struct attribute attribute = sysfs_read(zone, "name");
	struct text name = text_of(attribute.string);
	struct place place = {NOWHERE, NOWHERE};

	if (text_starts(name, "psys")) {
		add_zone(meters, zone, "power/energy-psys/", place);
	} else if (take_numbered(&name, "package-", &place.socket)) {
		take_numbered(&name, "-die-", &place.die);
		if (!repeats_a_die(meters, sysfs, zone, place))
			add_package(meters, zone, place);
	}
}

void powercap_find(struct meters *meters, const char *sysfs)
{
	/* The second is another route to the same meters, and adds only what the first lacks. */
	static const char *const trees[] = {"class/powercap/intel-rapl:*",
	                                    "class/powercap/intel-rapl-mmio:*"};

	for (size_t tree = 0; tree < COUNT_OF(trees); tree++) {
		glob_t zones = sysfs_list(sysfs, trees[tree]);

		for (size_t i = 0; i < zones.gl_pathc; i++)
			add_top_zone(meters, sysfs, zones.gl_pathv[i]);
		globfree(&zones);
	}
}
