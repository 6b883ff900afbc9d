/* A HEATMAP record: the bytes that one rank moved through one layer, in bins of time. */
#ifndef DARSHAN2TSV_HEATMAP_H
#define DARSHAN2TSV_HEATMAP_H

#include "filters/darshan/darshan2tsv/record.h"

enum { HEATMAP_HEAD_SIZE = 48 };

/* The bytes that follow the head, according to it. */
uint128 heatmap_tail_size(const struct record *record);

double heatmap_bin_width(const struct record *record);
size_t heatmap_bin_count(const struct record *record);
int64_t heatmap_read(const struct record *record, size_t bin);
int64_t heatmap_written(const struct record *record, size_t bin);

/* The module whose bytes these are, or MODULE_COUNT if that is unknown. */
enum module_id heatmap_layer(const struct record *record);

void heatmap_list(const struct record *record, struct metric_sink *sink);

#endif
