#include "filters/gem5/config.h"

#include "common/base/memory.h"
#include "common/base/report.h"

enum { FIRST_BYTES = 256 };

static struct text join(struct config *config, struct text object, struct text parameter)
{
	buffer_set(&config->scratch, object);
	buffer_add_byte(&config->scratch, '.');
	buffer_add(&config->scratch, parameter);
	return buffer_text(&config->scratch);
}

bool config_add(struct config *config, struct input *input, struct text object,
                struct text parameter, struct text value)
{
	struct text name = join(config, object, parameter);

	if (!dictionary_add_new(&config->names, name))
		return input_fail(input,
		                  "%s is set twice; give each run's config as a file of its own",
		                  quote(name).string);
	buffer_add(&config->values, value);
	config->ends =
		grow(config->ends, &config->capacity, config->names.count, sizeof *config->ends);
	config->ends[config->names.count - 1] = config->values.size;
	return true;
}

struct text config_find(struct config *config, struct text object, const char *parameter)
{
	size_t number = dictionary_find(&config->names, join(config, object, text_of(parameter)));

	return number == DICTIONARY_ABSENT ? (struct text){0} : config_value(config, number);
}

bool config_read(struct config *config, struct input *input)
{
	input_begin_text(input);
	struct text start = input_peek(input, FIRST_BYTES);

	while (start.size > 0 && (unsigned char)start.data[0] <= ' ')
		start = text_after(start, 1);
	if (text_starts(start, "{"))
		config_read_json(config, input);
	else
		config_read_ini(config, input);
	input->line = 0;
	if (input_is_empty(input))
		input_fail(input, "the input is empty: gem5 has written no config to it");
	else if (config->names.count == 0)
		input_fail(input, "not gem5's config.ini or config.json: it has no parameters");
	return !input->failure;
}

void config_free(struct config *config)
{
	dictionary_free(&config->names);
	buffer_free(&config->values);
	buffer_free(&config->scratch);
	free(config->ends);
}
