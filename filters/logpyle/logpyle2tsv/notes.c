/* What a log holds beside its samples: constants, the list of quantities, and messages. */
#include "common/base/memory.h"
#include "filters/logpyle/logpyle2tsv/listing.h"

/* Bytes are mostly a command's output, which is text. */
static void add_value(struct buffer *row, struct value *value)
{
	struct text text = buffer_text(&value->text);

	if (value->kind == VALUE_BYTES && (!text_is_utf8(text) || text_find_byte(text, '\0')))
		value_spell_bytes(value);
	if (value->kind == VALUE_REAL)
		row_double(row, value->real);
	else
		row_text(row, buffer_text(&value->text));
}

static void add_constants(struct reading *reading)
{
	struct log *log = &reading->log;

	for (size_t i = 0; i < log->constant_count; i++) {
		struct log_constant *constant = &log->constants[i];

		if (constant->is_detail ||
		    !extract_matches(reading->job, text_of(constant->name)) ||
		    (strcmp(constant->name, "env") == 0 && !reading->session->env))
			continue;
		struct buffer *row = extract_row(reading->job);
		row_unsigned(row, log->runs[constant->run].number);
		if (constant->rank == RANK_UNKNOWN)
			row_empty(row);
		else
			row_integer(row, constant->rank);
		row_empty(row);
		row_string(row, constant->name);
		add_value(row, &constant->value);
		row_empty(row);
		row_end(row);
	}
}

static void add_quantities(struct reading *reading)
{
	for (size_t i = 0; i < reading->log.quantity_count; i++) {
		struct log_quantity *quantity = &reading->log.quantities[i];

		if (!extract_matches(reading->job, text_of(quantity->name)))
			continue;
		struct buffer *row = extract_row(reading->job);
		row_string(row, quantity->name);
		row_text(row, log_unit(quantity));
		add_value(row, &quantity->description);
		add_value(row, &quantity->aggregator);
		row_end(row);
	}
}

static void add_message(struct reading *reading, const char *table, sqlite3_stmt *rows, size_t run)
{
	struct buffer *row = extract_row(reading->job);
	struct value value = {0};

	row_unsigned(row, reading->log.runs[run].number);
	for (int column = MESSAGE_RANK; column < MESSAGE_COLUMNS; column++) {
		if (column == MESSAGE_LEVEL)
			row_string(row, table);
		column_value(rows, column, &value);
		add_value(row, &value);
	}
	row_end(row);
	value_free(&value);
}

static void add_messages(struct reading *reading)
{
	struct log *log = &reading->log;

	for (size_t i = 0, run; i < COUNT_OF(log_message_tables); i++) {
		sqlite3_stmt *rows = log_select_messages(log, &log_message_tables[i]);

		while (rows && database_next(&log->database, rows) &&
		       log_find_run(log, rows, MESSAGE_RUN, &run))
			if (extract_matches(reading->job, column_text(rows, MESSAGE_TEXT)))
				add_message(reading, log_message_tables[i].name, rows, run);
		sqlite3_finalize(rows);
	}
}

const struct listing constants_listing = {
	(const char *const[]){"run", "rank", "step", "metric", "value", "unit", NULL},
	add_constants};

const struct listing quantities_listing = {
	(const char *const[]){"metric", "unit", "description", "aggregator", NULL}, add_quantities};

const struct listing messages_listing = {(const char *const[]){"run", "rank", "step", "unixtime",
                                                               "table", "level", "message",
                                                               "filename", "lineno", NULL},
                                         add_messages};
