/* libyaml's events for an input, which is read by the same rules as any other text. */
#ifndef YAML2TSV_EVENTS_H
#define YAML2TSV_EVENTS_H

#include <yaml.h>

#include "common/io/input.h"

enum json_guess { JSON_UNDECIDED, JSON_SO_FAR, JSON_RULED_OUT };

struct events {
	struct input *input;
	yaml_event_t current;
	uint64_t bytes; /* handed to the parser so far */

	yaml_parser_t parser;
	struct buffer line;
	size_t handed; /* of `line` */
	bool drained;
	enum json_guess json;
};

/* The events must stay where they are until they are closed. */
void events_open(struct events *events, struct input *input);
void events_close(struct events *events);

/* Moves `current` on. False on failure; the end is an event. */
bool events_next(struct events *events);

/* The line on which `current` starts. */
static inline size_t events_line(const struct events *events)
{
	return events->current.start_mark.line + 1;
}

/* The input, set to name `line` in its next message. Parsing runs ahead of what is judged. */
static inline struct input *events_at(struct events *events, size_t line)
{
	events->input->line = line;
	return events->input;
}

#endif
