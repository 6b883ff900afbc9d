/*
 * A run's parameters, from gem5's config.ini or config.json. Each is named by its object's path and
 * its own name, as system.l2.size, and has the text that config.ini gives it: spaces part the items
 * of a vector, a port is its peers, and no object is Null.
 */
#ifndef FILTERS_GEM5_CONFIG_H
#define FILTERS_GEM5_CONFIG_H

#include "common/base/dictionary.h"
#include "common/io/input.h"

/* A zeroed one is empty and ready. */
struct config {
	struct dictionary names; /* in the file's order */
	struct buffer values, scratch;
	size_t *ends, capacity; /* of each value */
};

/* Reads either format. False if the input has failed; one that is cut keeps what was whole. */
bool config_read(struct config *config, struct input *input);
void config_free(struct config *config);

static inline struct text config_value(const struct config *config, size_t number)
{
	size_t start = number > 0 ? config->ends[number - 1] : 0;

	return (struct text){buffer_text(&config->values).data + start,
	                     config->ends[number] - start};
}

/* The value of an object's parameter; `data` is NULL if it has none. */
struct text config_find(struct config *config, struct text object, const char *parameter);

/* For the formats' readers. A parameter that is there already fails the input. */
bool config_add(struct config *config, struct input *input, struct text object,
                struct text parameter, struct text value);
void config_read_ini(struct config *config, struct input *input);
void config_read_json(struct config *config, struct input *input);

#endif
