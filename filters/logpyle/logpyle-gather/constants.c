#include "filters/logpyle/logpyle-gather/constants.h"

#include <endian.h>

static void add_word(struct buffer *pickle, const char *opcode, uint64_t word, size_t size)
{
	buffer_add_string(pickle, opcode);
	buffer_add(pickle, (struct text){(const char *)&word, size});
}

/* For a value from an older summary's column: NULL, an integer, a real or text. */
static void pickle_value(struct buffer *pickle, const struct value *value)
{
	uint64_t bits;

	memcpy(&bits, &value->real, sizeof bits);
	buffer_set(pickle, text_of("\x80\x04")); /* PROTO 4 */
	if (value->kind == VALUE_NONE) {
		buffer_add_string(pickle, "N");
	} else if (value->kind == VALUE_INTEGER) {
		add_word(pickle, "\x8a\x08", htole64((uint64_t)value->integer), 8); /* LONG1 */
	} else if (value->kind == VALUE_REAL) {
		add_word(pickle, "G", htobe64(bits), 8); /* BINFLOAT */
	} else {
		add_word(pickle, "X", htole64(value->text.size), 4); /* BINUNICODE */
		buffer_add(pickle, buffer_text(&value->text));
	}
	buffer_add_string(pickle, "."); /* STOP */
}

void constants_copy(const struct writer *writer, const struct log *log)
{
	sqlite3_stmt *insertion = writer_insertion(writer, text_of("constants"), 4);
	struct buffer made = {0};

	for (size_t i = 0; i < log->constant_count; i++) {
		const struct log_constant *constant = &log->constants[i];
		const struct buffer *pickle = constant->pickle.size > 0 ? &constant->pickle : &made;

		if (constant->has_details)
			continue;
		if (pickle == &made)
			pickle_value(&made, &constant->value);
		sqlite3_bind_int64(insertion, 1, (int64_t)log->runs[constant->run].number);
		if (constant->rank == RANK_UNKNOWN)
			sqlite3_bind_null(insertion, 2);
		else
			sqlite3_bind_int64(insertion, 2, constant->rank);
		writer_bind_text(writer, insertion, 2, text_of(constant->name));
		writer_check(writer, sqlite3_bind_blob64(insertion, 4, pickle->data, pickle->size,
		                                         SQLITE_STATIC));
		writer_insert(writer, insertion);
	}
	sqlite3_finalize(insertion);
	buffer_free(&made);
}
