/*
 * Trace Event JSON, an event on each line. Viewers group tracks by process, so a "process" here is
 * a chart and a "thread" is a lane. Times are given in nanoseconds, and written as microseconds.
 */
#ifndef COMMON_TIMELINE_EVENTS_H
#define COMMON_TIMELINE_EVENTS_H

#include "common/base/options.h"
#include "common/format/escape.h"
#include "common/io/output.h"
#include "common/number/format.h"

struct trace_options {
	const char *path; /* NULL for standard output */
	bool as_intervals;
};

/* Adds -o and --intervals. */
void events_add_options(struct command *command, struct trace_options *options);

struct events {
	struct output output;
	int128 origin; /* the time that is written as 0 */
	bool has_event;
	size_t groups;
};

void json_number(struct buffer *out, struct number number); /* a finite one */
void json_duration(struct buffer *out, int64_t nanoseconds);

/*
 * Viewers read times as doubles, which round those that count from 1970, and they drop negative
 * ones. Such a trace counts from the whole second before its earliest time, and says so.
 */
void events_begin(struct events *events, const char *path, int64_t earliest);
void events_end(struct events *events);

/* Adds a time to the current event. */
void events_time(struct events *events, int64_t nanoseconds);

/* Where to write the next event, from its opening brace to its closing one. */
struct buffer *events_next(struct events *events);

/* Adds a group below the others, and returns its pid. */
size_t events_add_group(struct events *events, struct text name);

/* Lanes are shown in the order of `tid`, which counts from 1. */
void events_name_lane(struct events *events, size_t group, unsigned tid, struct text name);

#endif
