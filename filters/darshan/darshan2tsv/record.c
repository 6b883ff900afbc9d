#include "filters/darshan/darshan2tsv/record.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "common/number/format.h"

enum { UUID_SIZE = 16, LONGEST_METRIC = 80 };

static union word *value_of(struct record *record, const char *counter)
{
	return &record->values[module_find_counter(record->module, counter)];
}

bool record_decode(struct record *record, const struct layout *layout)
{
	for (size_t i = 0; i < layout->count; i++) {
		const struct field *field = &layout->fields[i];

		record->values[i] =
			field->offset > 0 ? record_word(record, field->offset) : field->missing;
	}
	if (record->module == PNETCDF_FILE && record->version < 3)
		value_of(record, "OPENS")->bits = value_of(record, "INDEP_OPENS")->bits +
		                                  value_of(record, "COLL_OPENS")->bits;
	return record->module != POSIX || record->version > 1 ||
	       value_of(record, "FOPENS")->integer <= 0;
}

static bool is_nil(const char *uuid)
{
	return memcmp(uuid, (char[UUID_SIZE]){0}, UUID_SIZE) == 0;
}

static void add_uuid(struct buffer *out, const char *uuid)
{
	size_t byte = 0;

	for (const char *shape = "xxxx-xx-xx-xx-xxxxxx"; *shape; shape++)
		if (*shape == '-')
			buffer_add_byte(out, '-');
		else
			buffer_printf(out, "%02x", (unsigned char)uuid[byte++]);
}

static void locate_in_daos(struct record *record)
{
	size_t trailer = record->bytes.size - modules[record->module].trailer;
	const char *pool = record->bytes.data + trailer, *container = pool + UUID_SIZE;
	struct buffer *text = &record->daos_location;

	text->size = 0;
	if (record->module == DFS && (is_nil(pool) || is_nil(container))) {
		buffer_add_string(text, "UNKNOWN");
	} else {
		add_uuid(text, pool);
		buffer_add_byte(text, ':');
		add_uuid(text, container);
	}
	size_t mount_size = text->size;
	if (record->module == DAOS) {
		buffer_printf(text, "%" PRIu64 ".%" PRIu64,
		              record_word(record, record->bytes.size - 16).bits,
		              record_word(record, record->bytes.size - 8).bits);
		record->location.path = text_after(buffer_text(text), mount_size);
	}
	record->location.mount = (struct text){text->data, mount_size};
	record->location.fs = text_of("N/A");
}

void record_locate(struct record *record, const struct file_names *names)
{
	record->location = file_names_find(names, record->id);
	if (record->module == DFS || record->module == DAOS)
		locate_in_daos(record);
}

void record_free(struct record *record)
{
	buffer_free(&record->bytes);
	buffer_free(&record->daos_location);
}

__attribute__((format(printf, 4, 0))) static void sink_metric(struct metric_sink *sink,
                                                              struct text value, const char *unit,
                                                              const char *format, va_list arguments)
{
	char name[LONGEST_METRIC];

	vsnprintf(name, sizeof name, format, arguments);
	sink->take(sink->context, (struct metric){text_of(name), value, unit});
}

void sink_text(struct metric_sink *sink, struct text value, const char *unit, const char *format,
               ...)
{
	va_list arguments;

	va_start(arguments, format);
	sink_metric(sink, value, unit, format, arguments);
	va_end(arguments);
}

void sink_integer(struct metric_sink *sink, int64_t value, const char *unit, const char *format,
                  ...)
{
	char digits[FORMAT_SIZE] = "", *end = value == -1 ? digits : format_integer(digits, value);
	va_list arguments;

	va_start(arguments, format);
	sink_metric(sink, text_between(digits, end), unit, format, arguments);
	va_end(arguments);
}
