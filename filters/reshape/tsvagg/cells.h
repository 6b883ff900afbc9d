/*
 * The cells of a partial state. Each ends in a tab or a newline, and the two mean the same, so a
 * group of any size stays within the limit on lines. share/doc/partial-states.md has the format.
 */
#ifndef TSVAGG_CELLS_H
#define TSVAGG_CELLS_H

#include "common/io/input.h"
#include "common/number/sum.h"
#include "common/number/unit.h"
#include "common/table/row.h"

struct cell_writer {
	struct output *output;
	size_t line_size;
	uint32_t checksum; /* of the cells so far, each followed by a tab */
	bool has_units;
};

void put_cell(struct cell_writer *writer, struct text cell);
void put_count(struct cell_writer *writer, uint64_t count);
void put_number(struct cell_writer *writer, struct number number);
void put_sum(struct cell_writer *writer, const struct sum *sum);
void put_unit(struct cell_writer *writer, const struct unit *unit); /* only if `has_units` */
void put_line_end(struct cell_writer *writer);

struct cell_reader {
	struct input *input;
	struct text rest;
	bool in_line;
	uint32_t checksum;
	bool has_units;
};

/* A cell is valid until the next is taken. After a failure, all of these give empty or 0. */
struct text take_cell(struct cell_reader *reader);
uint64_t take_count(struct cell_reader *reader);
struct number take_number(struct cell_reader *reader);
void take_sum(struct cell_reader *reader, struct sum *sum);
const struct unit *take_unit(struct cell_reader *reader); /* none unless `has_units` */

/* Records that `cell` cannot be what the format has there. */
void cell_is_damaged(struct cell_reader *reader, struct text cell);

#endif
