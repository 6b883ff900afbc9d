#include "filters/records/log2tsv/record.h"

#include "common/base/memory.h"
#include "common/base/report.h"

void record_start(struct record *record, const struct input *input)
{
	record->line = input->line;
	record->count = 0;
}

void record_add(struct record *record, struct input *input, struct text name, struct text value)
{
	if (record->is_first_done ? dictionary_find(&record->names, name) != record->count
	                          : !dictionary_add_new(&record->names, name)) {
		input_fail(input,
		           "%s is out of place in the record at line %zu; if this line is no part "
		           "of it, use --skip",
		           quote(name).string, record->line);
		return;
	}
	record->values =
		grow(record->values, &record->capacity, record->count + 1, sizeof *record->values);
	buffer_set(&record->values[record->count++], value);
}

static bool take_pair(struct text *rest, struct text *name, struct text *value)
{
	*name = text_word(rest);
	bool has_sign = text_is(text_word(rest), "=");
	*value = text_word(rest);
	return has_sign && value->size > 0;
}

bool record_add_pairs(struct record *record, struct input *input, struct text line)
{
	struct text name, value, rest = line;

	while (take_pair(&rest, &name, &value))
		continue;
	if (name.size > 0)
		return false;
	while (take_pair(&line, &name, &value))
		record_add(record, input, name, value);
	return true;
}

bool record_end(struct record *record, struct input *input)
{
	size_t line = record->line;

	record->line = 0;
	if (line == 0 || (input->failure && !record->is_first_done))
		return false;
	record->is_first_done = true;
	return record->count == record->names.count ||
	       input_fail(input, "the record at line %zu lacks %s", line,
	                  quote(dictionary_key(&record->names, record->count)).string);
}

void record_free(struct record *record)
{
	for (size_t i = 0; i < record->capacity; i++)
		buffer_free(&record->values[i]);
	free(record->values);
	dictionary_free(&record->names);
	*record = (struct record){0};
}
