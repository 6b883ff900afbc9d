#include "common/extract/flatten.h"

#include "common/base/memory.h"

/* Where a name was last met, which finds repeats without clearing anything between records. */
struct flat_use {
	uint64_t as_key;   /* the scope */
	uint64_t as_field; /* the record */
	size_t field;      /* in that record */
	enum { NOT_YET_ASKED, CHOSEN, LEFT_OUT } choice;
	size_t column; /* of the wide table, if chosen */
};

struct flat_scope flat_start(struct flat_record *record)
{
	record->serial++;
	record->count = record->values.size = record->path.size = 0;
	return (struct flat_scope){++record->last_scope};
}

struct flat_scope flat_enter(struct flat_record *record)
{
	buffer_add_byte(&record->path, '.');
	return (struct flat_scope){++record->last_scope, record->path.size};
}

bool flat_key(struct flat_record *record, const struct flat_scope *scope, struct text key)
{
	record->path.size = scope->prefix;
	buffer_add(&record->path, key);
	record->name = dictionary_add_next(&record->names, buffer_text(&record->path));
	if (record->name >= record->use_capacity)
		record->uses = grow(record->uses, &record->use_capacity, record->name + 1,
		                    sizeof *record->uses);
	struct flat_use *use = &record->uses[record->name];
	bool is_new = use->as_key != scope->serial;

	use->as_key = scope->serial;
	return is_new;
}

void flat_item(struct flat_record *record, struct flat_scope *scope)
{
	char digits[FORMAT_SIZE];

	flat_key(record, scope, text_between(digits, format_unsigned(digits, scope->items++)));
}

bool flat_value(struct flat_record *record, struct text value)
{
	struct flat_use *use = &record->uses[record->name];

	if (use->as_field == record->serial)
		return false;
	use->as_field = record->serial;
	use->field = record->count;
	if (record->count == record->field_capacity)
		record->fields = grow(record->fields, &record->field_capacity, record->count + 1,
		                      sizeof *record->fields);
	record->fields[record->count++] =
		(struct flat_field){record->name, record->values.size, value.size};
	buffer_add(&record->values, value);
	return true;
}

bool flat_has_value(const struct flat_record *record, struct text value)
{
	const struct flat_use *use = &record->uses[record->name];

	return use->as_field == record->serial &&
	       text_equal(flat_field_value(record, use->field), value);
}

void flat_hold(struct flat_record *record, struct extraction *job, struct wide_table *table)
{
	for (size_t i = 0; i < record->count; i++) {
		struct flat_use *use = &record->uses[record->fields[i].name];

		if (use->choice == NOT_YET_ASKED) {
			struct text name = flat_field_name(record, i);

			use->choice = extract_matches(job, name) ? CHOSEN : LEFT_OUT;
			use->column = use->choice == CHOSEN ? wide_column(table, name) : 0;
		}
		if (use->choice == CHOSEN)
			wide_set(table, use->column, flat_field_value(record, i));
	}
	wide_end_row(table);
}

void flat_free(struct flat_record *record)
{
	free(record->fields);
	free(record->uses);
	dictionary_free(&record->names);
	buffer_free(&record->path);
	buffer_free(&record->values);
}
