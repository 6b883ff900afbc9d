/* The modules that can be read, and where each version of one stores its counters. */
#ifndef DARSHAN2TSV_MODULES_H
#define DARSHAN2TSV_MODULES_H

#include "common/base/options.h"
#include "filters/darshan/darshan2tsv/counters.h"

/* From the program down to the storage, which is the order of a summary. */
enum module_id {
	H5F,
	H5D,
	PNETCDF_FILE,
	PNETCDF_VAR,
	MPIIO,
	POSIX,
	STDIO,
	DFS,
	DAOS,
	LUSTRE,
	HEATMAP,
	DXT_POSIX,
	DXT_MPIIO,
	MODULE_COUNT
};

/* Sets of modules have a bit for each. */
enum {
	COUNTER_MODULES = (1 << HEATMAP) - 1,
	TRACE_MODULES = 1 << DXT_POSIX | 1 << DXT_MPIIO,
	/* Those that count bytes and time for each rank. */
	LAYER_MODULES = COUNTER_MODULES & ~(1 << H5F | 1 << PNETCDF_FILE | 1 << LUSTRE),
};

static inline bool modules_have(unsigned set, enum module_id module)
{
	return set >> module & 1;
}

struct module {
	const char *name;
	uint32_t newest;                /* versions count from 1 */
	const char *prefix;             /* of its counters' names */
	const struct counter *counters; /* NULL if its records vary in size */
	size_t trailer;                 /* bytes of a record after the counters */
};

extern const struct module modules[MODULE_COUNT];

/* MODULE_COUNT if there is none of that name. Case is ignored, and MPIIO is MPI-IO. */
enum module_id module_find(struct text name);

/*
 * The set that --module names. HDF5 and PnetCDF stand for two each, and "all" for `all`. An unknown
 * name is fatal.
 */
unsigned modules_parse(const struct strings *lists, unsigned all);

/* The modules that pass their bytes on to another of the set, which counts them again. */
unsigned modules_above(unsigned set);

/* The index in the module's table of a counter that it has. */
size_t module_find_counter(enum module_id module, const char *name);

union word {
	uint64_t bits;
	int64_t integer;
	double real;
};

/* A counter in one version of its module. */
struct field {
	size_t offset;      /* in the record; 0 if this version does not store it */
	union word missing; /* what stands for "not recorded" */
	uint64_t suspect;   /* from these bits up, a value may be impossible */
};

struct layout {
	size_t record_size, count;
	struct field fields[MOST_COUNTERS];
};

void layout_init(struct layout *layout, enum module_id module, uint32_t version);

const char *kind_unit(enum kind kind);

#endif
