/*
 * The lines of perf script. A sample is a head, then its frames from the innermost on, then an
 *empty line. One that was recorded without -g is a head alone, which ends in its only frame.
 *
 *	solver 4711 [003] 762.638090:    1001001 cpu-clock:
 *		    1159 kernel+0x30 (/home/me/solver)
 *
 * What is found points into the line.
 */
#ifndef STACKS2TSV_PERF_LINES_H
#define STACKS2TSV_PERF_LINES_H

#include "common/base/text.h"

/* perf script -F may leave out any of these. */
struct perf_head {
	struct text command, process, thread, event;
	struct text rest; /* a frame, or what a tracepoint says */
	uint64_t period;
	bool has_time, has_period;
};

/* False unless the line has a time or an event. */
bool perf_head_parse(struct text line, struct perf_head *head);

struct perf_frame {
	uint64_t address;
	struct text symbol; /* without its offset; empty if it is unknown */
	struct text object; /* the same */
	bool is_inlined;
};

bool perf_frame_parse(struct text line, struct perf_frame *frame);

/* The frame in a head's `rest`, if there is one. */
bool perf_frame_of_head(const struct perf_head *head, struct perf_frame *frame);

/* Whether this is a line of the header, or one of perf's own messages. */
bool perf_is_remark(struct text line);

/* Whether this is what -F +insn, +iregs or +brstack print in place of a sample's empty line. */
bool perf_is_trailer(struct text line);

/* What an event counts: cycles for cycles:u, cpu_core/cycles/P and cycles/period=1000/. */
struct text perf_event_base(struct text event);

#endif
