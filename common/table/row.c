#include "common/table/row.h"

const char cell_escape_letters[256] = {['\t'] = 't', ['\n'] = 'n', ['\r'] = 'r', ['\\'] = '\\'};
static const char escaped_byte[256] = {['t'] = '\t', ['n'] = '\n', ['r'] = '\r', ['\\'] = '\\'};

void cell_escape(struct buffer *buffer, struct text text)
{
	char *out = buffer_reserve(buffer, 2 * text.size);

	for (size_t i = 0; i < text.size; i++) {
		char letter = cell_escape_letters[(unsigned char)text.data[i]];

		if (letter) {
			*out++ = '\\';
			*out++ = letter;
		} else {
			*out++ = text.data[i];
		}
	}
	buffer->size = (size_t)(out - buffer->data);
}

struct text cell_unescape(struct text cell, struct buffer *scratch)
{
	if (!text_find_byte(cell, '\\'))
		return cell;
	scratch->size = 0;
	for (size_t i = 0; i < cell.size; i++) {
		char byte = cell.data[i];

		if (byte == '\\' && i + 1 < cell.size &&
		    escaped_byte[(unsigned char)cell.data[i + 1]])
			byte = escaped_byte[(unsigned char)cell.data[++i]];
		buffer_add_byte(scratch, byte);
	}
	return buffer_text(scratch);
}

void row_header(struct buffer *row, const struct dictionary *names)
{
	for (size_t i = 0; i < names->count; i++)
		row_cell(row, dictionary_key(names, i));
	row_end(row);
}
