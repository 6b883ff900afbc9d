/* The fields that sacct can print. Names are compared as sacct does, in any case. */
#ifndef SACCT2TSV_FIELDS_H
#define SACCT2TSV_FIELDS_H

#include "common/base/text.h"

/* What is text comes first, up to FIELD_DATE, and the lists come last. */
enum field_kind {
	FIELD_TEXT,
	FIELD_FREE_TEXT,  /* a user wrote it, so it may hold the delimiter */
	FIELD_COMMA_TEXT, /* it may hold commas, as n[1,3] does */
	FIELD_DATE,
	FIELD_DURATION,
	FIELD_MINUTES,
	FIELD_BINARY,           /* a size or a count, whose K is 1024 */
	FIELD_METRIC,           /* its K is 1000 */
	FIELD_FREQUENCY,        /* the same, of kHz or Hz */
	FIELD_REQUESTED_MEMORY, /* up to Slurm 20.11, with n for each node or c for each CPU */
	FIELD_TRES_LIST,        /* cpu=4,mem=8G */
	FIELD_USAGE_LIST,       /* the same, but cpu is a duration */
	FIELD_NAME_LIST,        /* the same, of nodes or tasks */
};

/* How a job gets a value from its steps. */
enum fold {
	FOLD_NEVER, /* the job's own line has it all */
	FOLD_GREATEST,
	FOLD_LEAST,
	FOLD_SUM,
	FOLD_WITH_LEADER, /* MaxRSSNode comes from the step that gave MaxRSS */
};

struct field {
	const char *name;
	size_t width; /* in aligned output, unless the user chose another */
	enum field_kind kind;
	enum fold fold;
};

/* Each is NULL if there is no such field. */
const struct field *field_named(struct text name);

/* The first whose name starts so, as in sacct --format. */
const struct field *field_shortened(struct text start);

/* The one whose name an aligned header has cut to this, if that can be told. */
const struct field *field_cut(struct text start);

#endif
