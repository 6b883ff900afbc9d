/* From a table's rows to a chart's points and labels. */
#ifndef TSVPLOT_ROWS_H
#define TSVPLOT_ROWS_H

#include "common/table/table.h"
#include "filters/show/tsvplot/chart.h"

/*
 * Reads the rest of an open table, as `chart->request` asks. False if it has no rows. Bad input
 * ends the program.
 */
bool rows_read(struct chart *chart, struct table *table);

#endif
