/* An operand: HEADING=FILE, =FILE for no heading, or a FILE that is headed by its name. */
#ifndef TSV2HTML_ITEM_H
#define TSV2HTML_ITEM_H

#include "common/base/text.h"

struct item {
	struct text heading; /* may be empty */
	const char *path;
};

/* Headings and paths may both hold a =, so it looks at which files exist. It points into `operand`.
 */
struct item item_parse(const char *operand);

#endif
