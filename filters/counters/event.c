#include "filters/counters/event.h"

#include "common/base/memory.h"

enum source { JOULES, WATTS, PERF_COUNTS, NANOJOULES, MICROJOULES };

/*
 * A name is known if it holds a pattern, in which # is the site's number and _ may be a space.
 * The first that fits decides. omnitrace shows an event that PAPI lists under its description, and
 * the only :cpu= that PAPI lists is 0.
 */
static const struct spelling {
	const char *pattern;
	enum energy_domain domain;
	enum source source;
	enum energy_site site;
} spellings[] = {
	{"energy-pkg", ENERGY_PACKAGE, JOULES},
	{"energy-ram", ENERGY_DRAM, JOULES},
	{"energy-core", ENERGY_CORES, JOULES},
	{"energy-gpu", ENERGY_BUILTIN_GPU, JOULES},
	{"energy-psys", ENERGY_PSYS, JOULES},

	{"cray/energy", ENERGY_NODE, JOULES},
	{"cray/accel#_energy", ENERGY_GPU, JOULES, SITE_DEVICE},
	{"cray/accel_energy", ENERGY_GPU, JOULES},
	{"cray/cpu_energy", ENERGY_NODE_PART, JOULES},
	{"cray/cpu#_energy", ENERGY_NODE_PART, JOULES},
	{"cray/memory_energy", ENERGY_NODE_PART, JOULES},

	{"GPU_Power_[#]", ENERGY_GPU, WATTS, SITE_DEVICE},
	{"GPU_Power", ENERGY_GPU, WATTS},
	{"GPU_Current_Power", ENERGY_GPU, WATTS},
	{"GPU_Average_Power", ENERGY_GPU, WATTS},
	{"GPU_Avg._Power", ENERGY_GPU, WATTS},

	{"RAPL_ENERGY_PKG", ENERGY_PACKAGE, PERF_COUNTS, SITE_CPU},
	{"RAPL_ENERGY_DRAM", ENERGY_DRAM, PERF_COUNTS, SITE_CPU},
	{"RAPL_ENERGY_CORES", ENERGY_CORES, PERF_COUNTS, SITE_CPU},
	{"RAPL_ENERGY_GPU", ENERGY_BUILTIN_GPU, PERF_COUNTS, SITE_CPU},
	{"RAPL_ENERGY_PSYS", ENERGY_PSYS, PERF_COUNTS, SITE_CPU},
	{"Joules_consumed_by_all_cores_and_Last", ENERGY_PACKAGE, PERF_COUNTS, SITE_CPU},
	{"Joules_consumed_by_the_DRAM", ENERGY_DRAM, PERF_COUNTS, SITE_CPU},
	{"Joules_consumed_by_all_cores_on", ENERGY_CORES, PERF_COUNTS, SITE_CPU},
	{"Joules_consumed_by_the_builtin_GPU", ENERGY_BUILTIN_GPU, PERF_COUNTS, SITE_CPU},
	{"Joules_consumed_by_the_builtin_PSYS", ENERGY_PSYS, PERF_COUNTS, SITE_CPU},

	{"PACKAGE_ENERGY:PACKAGE#", ENERGY_PACKAGE, NANOJOULES, SITE_SOCKET},
	{"DRAM_ENERGY:PACKAGE#", ENERGY_DRAM, NANOJOULES, SITE_SOCKET},
	{"PP0_ENERGY:PACKAGE#", ENERGY_CORES, NANOJOULES, SITE_SOCKET},
	{"PP1_ENERGY:PACKAGE#", ENERGY_BUILTIN_GPU, NANOJOULES, SITE_SOCKET},
	{"PSYS_ENERGY:PACKAGE#", ENERGY_PSYS, NANOJOULES, SITE_SOCKET},
	{"Energy_used_by_chip_package_#", ENERGY_PACKAGE, NANOJOULES, SITE_SOCKET},
	{"Energy_used_by_DRAM_on_package_#", ENERGY_DRAM, NANOJOULES, SITE_SOCKET},
	{"Energy_used_by_all_cores_in_package_#", ENERGY_CORES, NANOJOULES, SITE_SOCKET},
	{"Energy_used_by_Power_Plane_1_(Often_GPU)_on_package_#", ENERGY_BUILTIN_GPU, NANOJOULES,
         SITE_SOCKET},
	{"Energy_used_by_SoC_on_package_#", ENERGY_PSYS, NANOJOULES, SITE_SOCKET},

	{"ENERGY_UJ:ZONE#_SUBZONE", ENERGY_UNNAMED, MICROJOULES, SITE_SOCKET},
	{"ENERGY_UJ:ZONE#", ENERGY_PACKAGE, MICROJOULES, SITE_SOCKET},
};

static bool starts_with(struct text rest, const char *pattern, uint64_t *number)
{
	for (; *pattern; pattern++) {
		if (*pattern == '#' && text_to_unsigned(text_digits(&rest), number))
			continue;
		if (*pattern == '#' || rest.size == 0 ||
		    (rest.data[0] == ' ' ? '_' : rest.data[0]) != *pattern)
			return false;
		rest = text_after(rest, 1);
	}
	return true;
}

static bool holds(struct text name, const char *pattern, uint64_t *number)
{
	for (const char *at; (at = text_find_byte(name, pattern[0]));) {
		if (starts_with(text_between(at, text_end(name)), pattern, number))
			return true;
		name = text_between(at + 1, text_end(name));
	}
	*number = 0;
	return false;
}

static struct number tick_of(enum source source)
{
	const int128 five_to_16 = 152587890625;

	switch (source) {
	case PERF_COUNTS:
		return number_finite(five_to_16 * five_to_16, -32); /* 2^-32 */
	case NANOJOULES:
		return number_finite(1, -9);
	case MICROJOULES:
		return number_finite(1, -6);
	default:
		return (struct number){.kind = NUMBER_MISSING};
	}
}

bool energy_event_find(struct text name, struct energy_event *event)
{
	for (size_t i = 0; i < COUNT_OF(spellings); i++) {
		const struct spelling *spelling = &spellings[i];
		uint64_t number = 0;

		if (!holds(name, spelling->pattern, &number))
			continue;
		if (spelling->site == SITE_CPU)
			holds(name, ":cpu=#", &number);
		*event =
			(struct energy_event){spelling->domain, spelling->site, number,
		                              spelling->source == WATTS, tick_of(spelling->source)};
		return true;
	}
	return false;
}
