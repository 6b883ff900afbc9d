/*
 * The lines of perf script. A sample is a head, then its frames from the innermost on, then an
 *empty line. One that was recorded without -g is a head alone, which ends in its only frame.
 *
 *	solver 4711 [003] 762.638090:    1001001 cpu-clock:
 *		    1159 kernel+0x30 (/home/me/solver)
 *
 * Lines must be padded. What is found points into them.
 */
#ifndef STACKS2TSV_PERF_LINES_H
#define STACKS2TSV_PERF_LINES_H

#include "common/base/text.h"

/* perf script -F may leave out any of these. */
struct perf_head {
	struct text owner; /* all before the time: see perf_owner_parse() */
	struct text event;
	struct text rest; /* a frame, or what a tracepoint says */
	uint64_t period;
	bool has_time, has_period;
};

/* False unless the line has a time or an event. */
bool perf_head_parse(struct text line, struct perf_head *head);

struct perf_owner {
	struct text command, process, thread;
};

struct perf_owner perf_owner_parse(struct text text);

/* Takes the address off a frame's line. Empty if the line does not start with one. */
struct text perf_take_address(struct text *line);

/* What follows the address. */
struct perf_site {
	struct text symbol; /* without its offset; empty if it is unknown */
	struct text object; /* the same */
	bool is_inlined;
};

struct perf_site perf_site_parse(struct text text);

/* Leaves of a head's `rest` what follows the address of its frame. False if it has no frame. */
bool perf_find_lone_frame(struct text *rest);

/* Whether this is a line of the header, or one of perf's own messages. */
bool perf_is_remark(struct text line);

/* Whether this is what -F +insn, +iregs or +brstack print in place of a sample's empty line. */
bool perf_is_trailer(struct text line);

/* What an event counts: cycles for cycles:u, cpu_core/cycles/P and cycles/period=1000/. */
struct text perf_event_base(struct text event);

#endif
