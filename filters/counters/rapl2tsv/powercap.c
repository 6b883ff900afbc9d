/* class/powercap/intel-rapl:N[:M], on AMD too. N and M mean nothing: only a zone's name does. */
#include "common/base/memory.h"
#include "common/base/report.h"
#include "filters/counters/rapl2tsv/sources.h"
#include "filters/counters/rapl2tsv/sysfs.h"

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

/* NULL if the zone is no part that we know. */
static const char *metric_of_part(const char *zone)
{
	struct attribute name = sysfs_read(zone, "name");

	for (size_t i = 0; i < COUNT_OF(parts); i++)
		if (strcmp(name.string, parts[i].name) == 0)
			return parts[i].metric;
	return NULL;
}

static void leave_out(const char *zone, const char *reason)
{
	warn("%s: left out the zone %s: %s", zone,
	     quote(text_of(sysfs_read(zone, "name").string)).string, reason);
}

static void add_parts(struct meters *meters, glob_t zones, struct place place)
{
	for (size_t i = 0; i < zones.gl_pathc; i++) {
		const char *metric = metric_of_part(zones.gl_pathv[i]);

		if (metric)
			add_zone(meters, zones.gl_pathv[i], metric, place);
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

static bool is_package(const char *zone, struct place *place)
{
	struct attribute attribute = sysfs_read(zone, "name");
	struct text name = text_of(attribute.string);

	*place = (struct place){NOWHERE, NOWHERE};
	if (!take_numbered(&name, "package-", &place->socket))
		return false;
	take_numbered(&name, "-die-", &place->die);
	return true;
}

static bool is_platform(const char *zone)
{
	return text_starts(text_of(sysfs_read(zone, "name").string), "psys");
}

static bool lies_in_package(const char *zone)
{
	char *parent = text_copy(text_between(zone, strrchr(zone, ':')));
	struct place place;
	bool inside = is_package(parent, &place);

	free(parent);
	return inside;
}

static void add_top_zone(struct meters *meters, const char *sysfs, const char *zone)
{
	struct place place;

	if (is_platform(zone))
		add_zone(meters, zone, "power/energy-psys/", (struct place){NOWHERE, NOWHERE});
	else if (is_package(zone, &place) && !repeats_a_die(meters, sysfs, zone, place))
		add_package(meters, zone, place);
}

static bool has_meter(const struct meters *meters, const char *metric, int socket)
{
	for (size_t i = 0; i < meters->count; i++)
		if (strcmp(meters->items[i].metric, metric) == 0 &&
		    meters->items[i].place.socket == socket)
			return true;
	return false;
}

/*
 * A part that stands beside the packages does not name its socket. The kernel registers zones in
 * the order of the sockets, so it goes to the first one that lacks such a meter.
 */
static void add_lone_part(struct meters *meters, const char *zone, const char *metric)
{
	int socket = 0;

	while (has_meter(meters, metric, socket))
		socket++;
	if (has_meter(meters, package_metric, socket) || !has_meter(meters, package_metric, 0))
		add_zone(meters, zone, metric, (struct place){socket, NOWHERE});
	else
		leave_out(zone, "every package has such a meter of its own");
}

static void add_if_passed_over(struct meters *meters, const char *zone, bool is_second_route)
{
	const char *metric = metric_of_part(zone);
	struct place place;

	if (!metric && !is_platform(zone) && !is_package(zone, &place))
		leave_out(zone, "its name does not say what it meters");
	else if (metric && !lies_in_package(zone) &&
	         !(is_second_route && has_meter(meters, metric, 0)))
		add_lone_part(meters, zone, metric);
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
		for (size_t i = 0; i < zones.gl_pathc; i++)
			add_if_passed_over(meters, zones.gl_pathv[i], tree > 0);
		globfree(&zones);
	}
}
