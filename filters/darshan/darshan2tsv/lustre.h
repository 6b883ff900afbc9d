/* A LUSTRE record: how a file is striped. One of version 1 reads as a layout of one component. */
#ifndef DARSHAN2TSV_LUSTRE_H
#define DARSHAN2TSV_LUSTRE_H

#include "filters/darshan/darshan2tsv/record.h"

/* The bytes that every record has, and how many follow according to those. */
size_t lustre_head_size(uint32_t version);
uint128 lustre_tail_size(const struct record *record);

void lustre_list(const struct record *record, struct metric_sink *sink);

/* The most stripes that a component has; 0 if there is none. */
int64_t lustre_widest(const struct record *record);

#endif
