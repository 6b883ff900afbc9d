/* The leading columns of an extractor's table: `file`, then --label's, then --path-labels'. */
#ifndef COMMON_EXTRACT_LABELS_H
#define COMMON_EXTRACT_LABELS_H

#include "common/base/dictionary.h"
#include "common/base/options.h"
#include "common/base/pattern.h"

struct labels {
	struct strings constants; /* KEY=VALUE */
	struct pattern *path;     /* or NULL */
	bool file;
};

/* Writes the header: the labels, then `columns` up to a NULL. A repeated name is a usage error. */
void labels_header(const struct labels *labels, const char *const *columns, struct buffer *row);

/* Appends the labels' cells for one input. False if the pattern does not match its path. */
bool labels_cells(const struct labels *labels, const char *path, struct buffer *row);

#endif
