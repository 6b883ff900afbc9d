/* A .cubex file's anchor.xml, which names the three dimensions that its values lie in. */
#ifndef CUBE2TSV_ANCHOR_H
#define CUBE2TSV_ANCHOR_H

#include "common/extract/profile.h"

#define ANCHOR_NO_PARENT UINT32_MAX

struct cube_metric {
	uint64_t id;
	bool is_inclusive;
	bool is_formula; /* Cube works its values out, and the file has none */
	struct buffer name, type, unit;
};

/* A node of Cube's call tree. Several may have one path, since regions can share a name. */
struct cube_node {
	uint32_t parent; /* an earlier one, or ANCHOR_NO_PARENT */
	uint32_t path;   /* in the profile's tree */
};

/* A zeroed anchor is empty and ready. */
struct anchor {
	struct cube_metric *metrics;
	struct cube_node *nodes; /* in document order */
	uint32_t *locations;     /* the profile's number for each column of the values */
	size_t metric_count, node_count, location_count;
};

/* Adds the paths and the locations to `profile`. False if the input has failed. */
bool anchor_read(struct anchor *anchor, struct input *input, struct profile *profile);

/*
 * The node of each row number of a metric, in an array that the caller frees. Exclusive rows are in
 * document order. Inclusive ones have a root, then the children of each node of its tree in turn.
 */
uint32_t *anchor_row_order(const struct anchor *anchor, bool is_inclusive);

void anchor_free(struct anchor *anchor);

#endif
