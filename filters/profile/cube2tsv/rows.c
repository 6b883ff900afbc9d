#include "filters/profile/cube2tsv/rows.h"

#include <inttypes.h>

#include "common/base/memory.h"
#include "common/io/decoder.h"

/* After the index's magic: the number 1, a version, and the kind. */
enum { VERSION_AT = 4, KIND_AT = 6, INDEX_HEAD = 7, INDEX_NUMBER = 4 };
enum { KIND_DENSE, KIND_SPARSE };

/* Compressed data has a count, then for each row its plain offset, its offset and its size. */
enum { TABLE_NUMBER = 8, OFFSET_AT = 8, SIZE_AT = 16, TABLE_ENTRY = 24 };

static bool read_list(struct cube_rows *rows, struct input *index, struct text list,
                      size_t node_count)
{
	bool *is_listed = allocate(node_count, sizeof *is_listed);

	if (list.size < INDEX_NUMBER ||
	    list.size != (rows_decode(rows, list.data, INDEX_NUMBER) + 1) * INDEX_NUMBER)
		input_fail(index, "its size does not fit its count of rows");
	for (size_t at = INDEX_NUMBER; at < list.size && !index->failure; at += INDEX_NUMBER) {
		uint64_t number = rows_decode(rows, list.data + at, INDEX_NUMBER);

		if (number >= node_count || is_listed[number]) {
			input_fail(index,
			           "row %" PRIu64 " comes twice, or is past the %zu call paths",
			           number, node_count);
		} else {
			is_listed[number] = true;
			rows->numbers[rows->count++] = (uint32_t)number;
		}
	}
	free(is_listed);
	return !index->failure;
}

bool rows_read_index(struct cube_rows *rows, struct input *index, size_t node_count)
{
	size_t longest = strlen("CUBEX.INDEX") + INDEX_HEAD + (node_count + 1) * INDEX_NUMBER;
	struct text bytes = input_peek(index, longest + 1);

	if (!text_take(&bytes, "CUBEX.INDEX") || bytes.size < INDEX_HEAD)
		return input_fail(index, "it does not start with CUBEX.INDEX");
	rows->is_big_endian = bytes.data[0] == 0;
	if (rows_decode(rows, bytes.data, VERSION_AT) != 1)
		return input_fail(index, "its mark of the byte order is not 1");
	rows->numbers = allocate(node_count, sizeof *rows->numbers);
	if (bytes.data[KIND_AT] == KIND_SPARSE)
		return read_list(rows, index, text_after(bytes, INDEX_HEAD), node_count);
	if (bytes.data[KIND_AT] != KIND_DENSE)
		return input_fail(index, "it is of the unknown kind %d", bytes.data[KIND_AT]);
	for (; rows->count < node_count; rows->count++)
		rows->numbers[rows->count] = (uint32_t)rows->count;
	return !index->failure;
}

static bool fail_on_size(const struct cube_rows *rows, struct input *data)
{
	return input_fail(data, "it does not hold the %zu rows of %zu bytes that its index lists",
	                  rows->count, rows->size);
}

bool rows_begin(struct cube_rows *rows, struct input *data, size_t row_size)
{
	struct text bytes = input_peek(data, strlen("ZCUBEX.DATA"));

	rows->size = row_size;
	if (text_starts(bytes, "CUBEX.DATA"))
		return input_skip(data, strlen("CUBEX.DATA")) > 0;
	if (!text_starts(bytes, "ZCUBEX.DATA"))
		return input_fail(data, "it does not start with CUBEX.DATA");
	bytes = text_after(input_peek(data, SIZE_MAX), strlen("ZCUBEX.DATA"));
	if (data->failure || bytes.size < TABLE_NUMBER + rows->count * TABLE_ENTRY ||
	    rows_decode(rows, bytes.data, TABLE_NUMBER) != rows->count)
		return fail_on_size(rows, data);
	rows->is_compressed = true;
	rows->table = text_after(bytes, TABLE_NUMBER);
	rows->streams = text_after(rows->table, rows->count * TABLE_ENTRY);
	return true;
}

/* `to` has room for one byte more, to show a stream that is too long. */
static bool inflate_row(struct text stream, char *to, size_t size)
{
	struct decoder *decoder = decoder_new(CODEC_ZLIB);
	struct decoded step;
	size_t given = 0;

	do {
		step = decoder_step(decoder, stream, to + given, size + 1 - given);
		stream = text_after(stream, step.taken);
		given += step.given;
	} while (step.state <= DECODING_RESTS && step.taken + step.given > 0 && given <= size);
	decoder_free(decoder);
	return step.state == DECODING_RESTS && given == size;
}

/* A row of zeros may have no stream. */
static const char *next_compressed(struct cube_rows *rows, struct input *data, size_t at)
{
	const char *entry = rows->table.data + at * TABLE_ENTRY;
	uint64_t offset = rows_decode(rows, entry + OFFSET_AT, TABLE_NUMBER);
	uint64_t size = rows_decode(rows, entry + SIZE_AT, TABLE_NUMBER);
	char *row = buffer_reserve(&rows->plain, rows->size + 1);

	if (size == 0)
		return memset(row, 0, rows->size);
	if (offset <= rows->streams.size && size <= rows->streams.size - offset &&
	    inflate_row((struct text){rows->streams.data + offset, (size_t)size}, row, rows->size))
		return row;
	input_fail(data, "the compressed row %zu is damaged", at);
	return NULL;
}

const char *rows_next(struct cube_rows *rows, struct input *data, size_t at)
{
	if (rows->is_compressed)
		return next_compressed(rows, data, at);
	if (at > 0)
		input_skip(data, rows->size);
	struct text bytes = input_peek(data, rows->size);
	return bytes.size >= rows->size || fail_on_size(rows, data) ? bytes.data : NULL;
}

bool rows_end(const struct cube_rows *rows, struct input *data)
{
	size_t last = rows->count > 0 ? rows->size : 0;

	if (!rows->is_compressed && input_peek(data, last + 1).size > last)
		fail_on_size(rows, data);
	return !data->failure;
}

void rows_free(struct cube_rows *rows)
{
	free(rows->numbers);
	buffer_free(&rows->plain);
}
