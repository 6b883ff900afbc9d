/* The columns of a log: from the header of --query-gpu, of dmon or of a user's script. */
#ifndef NVSMI2TSV_HEADER_H
#define NVSMI2TSV_HEADER_H

#include "common/base/buffer.h"

enum { MOST_FIELDS = 256, LONGEST_NAME = 95, LONGEST_UNIT = 15 };

enum role {
	METRIC,
	FIXED_METRIC, /* that no GPU changes, so that two values mean two GPUs */
	POWER,        /* a metric too */
	MODEL,
	OTHER_TEXT,
	DATE, /* dmon's, which precedes its STAMP */
	STAMP,
	INDEX,
	IDENTIFIER, /* a UUID, a bus id or a serial number */
	HOST,
	ROLE_COUNT
};

#define NO_FIELD SIZE_MAX

struct field {
	char name[LONGEST_NAME + 1], unit[LONGEST_UNIT + 1];
	enum role role;
};

struct header {
	char separator; /* of cells; a space for dmon */
	struct field fields[MOST_FIELDS];
	size_t count;
	size_t first[ROLE_COUNT]; /* the first field of each role, or NO_FIELD */
};

/* False, with no change, for any other line. */
bool header_read(struct header *header, struct text line);

/* If `line` is the second of dmon's header, takes its units. */
bool header_read_units(struct header *header, struct text line);

/* Cuts a line into trimmed, unquoted cells. Returns their number, and stores up to MOST_FIELDS. */
size_t header_split(char separator, struct text line, struct text cells[MOST_FIELDS]);

static inline bool header_has(const struct header *header, enum role role)
{
	return header->first[role] != NO_FIELD;
}

#endif
