/* Where a document's records are, and which values from outside them their rows get. */
#ifndef JSON2TSV_SELECTION_H
#define JSON2TSV_SELECTION_H

#include "common/base/options.h"

struct outer_value {
	struct text name, path; /* a path is as in path.h */

	/* It belongs to the records of the object at which this much of its path remains. */
	size_t own_size;

	/* For the key under a *, which has no path: how much of the records' path remains there. */
	size_t star_size;
};

struct selection {
	struct text records;
	struct text scalar_name; /* the column of a record that is a mere number or string */
	struct outer_value *outer;
	size_t outer_count; /* the keys come first */
	bool is_optional;   /* a document may lack the path */
};

/* From the arguments of --records, which may be NULL, and of --with. A fault is wrong usage. */
struct selection selection_make(const char *records, const struct strings *with);
void selection_free(struct selection *selection);

#endif
