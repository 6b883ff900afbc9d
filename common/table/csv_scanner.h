/*
 * Turns ordinary CSV into lines of tab-separated, escaped cells, a vector at a time. It takes
 * quoted cells with doubled quotes, spaces around unquoted cells and before quoted ones, and CRLF.
 * Anything else is left to libcsv: see csv_reader.h.
 */
#ifndef COMMON_TABLE_CSV_SCANNER_H
#define COMMON_TABLE_CSV_SCANNER_H

#include "common/base/buffer.h"

struct csv_scanner {
	char separator;
	bool is_portable;     /* for tests: use no instruction that only some processors have */
	struct buffer *space; /* to work in; the results lie there, padded */
};

/*
 * Converts the leading lines that are each an ordinary record, and takes them off `lines`, which
 * is padded and ends in a newline. Each row of the result ends as its line did.
 */
struct text csv_scan_lines(const struct csv_scanner *scanner, struct text *lines);

enum csv_verdict {
	CSV_ORDINARY,
	CSV_OPEN, /* ordinary so far, but it stops inside quotes */
	CSV_OTHER,
};

/* One padded record with no line end, whose quotes may hold newlines. Sets `cells` if ordinary. */
enum csv_verdict csv_scan_record(const struct csv_scanner *scanner, struct text record,
                                 struct text *cells);

#endif
