#include "filters/darshan/darshan2tsv/modules.h"

#include <strings.h>

#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/names.h"

const struct module modules[MODULE_COUNT] = {
	[H5F] = {"H5F", 3, "H5F_", h5f_counters},
	[H5D] = {"H5D", 2, "H5D_", h5d_counters},
	[PNETCDF_FILE] = {"PNETCDF_FILE", 3, "PNETCDF_FILE_", pnetcdf_file_counters},
	[PNETCDF_VAR] = {"PNETCDF_VAR", 1, "PNETCDF_VAR_", pnetcdf_var_counters},
	[MPIIO] = {"MPI-IO", 3, "MPIIO_", mpiio_counters},
	[POSIX] = {"POSIX", 4, "POSIX_", posix_counters},
	[STDIO] = {"STDIO", 2, "STDIO_", stdio_counters},
	[DFS] = {"DFS", 1, "DFS_", dfs_counters, 32},     /* the pool's and the container's UUID */
	[DAOS] = {"DAOS", 1, "DAOS_", daos_counters, 48}, /* those, and the object's id */
	[LUSTRE] = {"LUSTRE", 2},
	[HEATMAP] = {"HEATMAP", 1},
	[DXT_POSIX] = {"DXT_POSIX", 2},
	[DXT_MPIIO] = {"DXT_MPIIO", 3},
};

static const struct {
	const char *name;
	unsigned set;
} families[] = {
	{"HDF5", 1 << H5F | 1 << H5D},
	{"PnetCDF", 1 << PNETCDF_FILE | 1 << PNETCDF_VAR},
};

/* No real count reaches 2^60, and few real times reach 31 years. Negative values are above both. */
static const struct {
	const char *unit;
	union word missing, suspect;
} kinds[KIND_COUNT] = {
	[CALLS] = {"calls", {.integer = -1}, {UINT64_C(1) << 60}},
	[BYTES] = {"bytes", {.integer = -1}, {UINT64_C(1) << 60}},
	[PLAIN] = {"", {.integer = -1}, {UINT64_MAX}},
	[RECORD_ID] = {"", {0}, {UINT64_MAX}},
	[FILE_ID] = {"", {0}, {UINT64_MAX}},
	[SECONDS] = {"s", {.real = -1}, {.real = 1e9}},
	[SECONDS_SQUARED] = {"s^2", {.real = -1}, {.real = 1e300}},
	[BYTES_SQUARED] = {"bytes^2", {.real = -1}, {.real = 1e300}},
};

const char *kind_unit(enum kind kind)
{
	return kinds[kind].unit;
}

enum module_id module_find(struct text name)
{
	enum module_id module = 0;

	if (text_equal_folded(name, text_of("MPIIO")))
		return MPIIO;
	while (module < MODULE_COUNT && !text_equal_folded(name, text_of(modules[module].name)))
		module++;
	return module;
}

static unsigned parse_name(struct text name)
{
	struct buffer known = {0};

	if (module_find(name) < MODULE_COUNT)
		return 1U << module_find(name);
	for (size_t i = 0; i < COUNT_OF(families); i++)
		if (text_equal_folded(name, text_of(families[i].name)))
			return families[i].set;
	if (text_equal_folded(name, text_of("APMPI")))
		die_usage("the module APMPI is read by apmpi2tsv");
	for (size_t i = 0; i < MODULE_COUNT; i++)
		buffer_printf(&known, "%s%s", i > 0 ? ", " : "", modules[i].name);
	die_usage("--module: %s is none of %s or all", quote(name).string, buffer_string(&known));
}

unsigned modules_parse(const struct strings *lists, unsigned all)
{
	static struct strings names;
	unsigned set = 0;

	names = names_split("--module", lists);
	for (size_t i = 0; i < names.count; i++)
		set |= strcasecmp(names.items[i], "all") == 0 ? all
		                                              : parse_name(text_of(names.items[i]));
	return set;
}

unsigned modules_above(unsigned set)
{
	enum {
		ARRAYS = 1 << H5F | 1 << H5D | 1 << PNETCDF_FILE | 1 << PNETCDF_VAR,
		FILES = ARRAYS | 1 << MPIIO,
	};
	static const unsigned above[MODULE_COUNT] = {[MPIIO] = ARRAYS,
	                                             [POSIX] = FILES,
	                                             [DFS] = FILES,
	                                             [DAOS] = FILES | 1 << DFS,
	                                             [DXT_POSIX] = 1 << DXT_MPIIO};
	unsigned result = 0;

	for (enum module_id module = 0; module < MODULE_COUNT; module++)
		result |= modules_have(set, module) ? above[module] : 0;
	return result;
}

size_t module_find_counter(enum module_id module, const char *name)
{
	size_t index = 0;

	while (strcmp(modules[module].counters[index].name, name) != 0)
		index++;
	return index;
}

static bool is_stored(const struct counter *counter, uint32_t version)
{
	return version >= counter->since && (counter->until == 0 || version <= counter->until);
}

void layout_init(struct layout *layout, enum module_id module, uint32_t version)
{
	const struct counter *counters = modules[module].counters;
	size_t count = 0, offset = 16; /* past the id and the rank */

	for (; counters[count].name; count++) {
		enum kind kind = counters[count].kind;

		layout->fields[count] =
			(struct field){0, kinds[kind].missing, kinds[kind].suspect.bits};
		if (kind == FILE_ID && is_stored(&counters[count], version)) {
			layout->fields[count].offset = offset;
			offset += 8;
		}
	}
	for (size_t i = 0; i < count; i++)
		if (counters[i].kind != FILE_ID && is_stored(&counters[i], version)) {
			layout->fields[i].offset = offset;
			offset += 8;
		}
	layout->count = count;
	layout->record_size = offset + modules[module].trailer;
}
