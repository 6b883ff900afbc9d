/*
 * Trace Event JSON, an event on each line. Viewers group tracks by process, so a "process" here is
 * a chart and a "thread" is a lane. Times are given in nanoseconds, and written as microseconds.
 */
#ifndef COMMON_TIMELINE_EVENTS_H
#define COMMON_TIMELINE_EVENTS_H

#include "common/io/output.h"
#include "common/number/format.h"

struct events {
	struct output output;
	bool has_event;
	size_t groups;
};

/* In quotes. A byte that is not UTF-8 becomes the replacement character. */
void json_string(struct buffer *out, struct text text);
void json_number(struct buffer *out, struct number number); /* a finite one */
void json_time(struct buffer *out, int64_t nanoseconds);

void events_begin(struct events *events, struct output output);
void events_end(struct events *events);

/* Where to write the next event, from its opening brace to its closing one. */
struct buffer *events_next(struct events *events);

/* Adds a group below the others, and returns its pid. */
size_t events_add_group(struct events *events, struct text name);

/* Lanes are shown in the order of `tid`, which counts from 1. */
void events_name_lane(struct events *events, size_t group, unsigned tid, struct text name);

#endif
