/* The scanner against libcsv, on seeded lines of every kind. */
#include "common/table/csv_scanner.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/table/csv_cells.h"
#include "common/table/row.h"
#include "test/unit/unit.h"

#ifdef HAVE_CSV
#include <csv.h>

static size_t draw(size_t count)
{
	static uint64_t state;

	state = state * 6364136223846793005U + 1442695040888963407U;
	return (state >> 33) % count;
}

/* In a piece, a comma stands for the separator. */
static void add_pieces(struct buffer *text, const char *const *pieces, size_t count, char separator)
{
	for (size_t left = draw(4); left > 0; left--)
		for (const char *byte = pieces[draw(count)]; *byte; byte++)
			buffer_add_byte(text, (char)(*byte == ',' ? separator : *byte));
}

/*
 * Mostly plain, so that odd bytes come at every place in a vector, after any number of calm ones.
 */
static void add_record(struct buffer *text, char separator, bool is_ordinary, size_t calm)
{
	static const char *const plain[] = {"a", "12.5", "\xc3\xa9", "a_name_of_some_length",
	                                    "x y"};
	static const char *const spaced[] = {" ", "   ", "b", "\\"};
	static const char *const quoted[] = {"c", " ", ",", "\"\"", "\t", "\\", "many,many,many"};
	static const char *const any[] = {"d", " ", ",", "\"", "\"e\"", "\t", "\r", "\n"};

	for (size_t cells = 1 + draw(6); cells > 0; cells--) {
		size_t kind = draw(calm);

		if (kind == 0) {
			add_pieces(text, spaced, COUNT_OF(spaced), separator);
		} else if (kind == 1) {
			add_pieces(text, spaced, 2, separator);
			buffer_add_byte(text, '"');
			add_pieces(text, quoted, COUNT_OF(quoted), separator);
			buffer_add_byte(text, '"');
		} else if (kind == 2 && !is_ordinary) {
			add_pieces(text, any, COUNT_OF(any), separator);
		} else {
			add_pieces(text, plain, COUNT_OF(plain), separator);
		}
		if (cells > 1)
			buffer_add_byte(text, separator);
	}
}

static void on_cell(void *data, size_t size, void *rows)
{
	row_text(rows, (struct text){data, size});
}

static void on_record(int terminator, void *context)
{
	struct buffer *rows = context;

	(void)terminator;
	rows->size -= text_ends(buffer_text(rows), "\t");
	buffer_add_byte(rows, '\n');
}

static int is_newline(unsigned char byte)
{
	return byte == '\n';
}

static void drop_returns(struct text lines, struct buffer *result)
{
	for (result->size = 0; lines.size > 0; buffer_add_byte(result, '\n')) {
		struct text line = text_cut(&lines, '\n');

		line.size -= text_ends(line, "\r");
		buffer_add(result, line);
	}
}

static void assert_libcsv_agrees(char separator, struct text lines, struct text rows)
{
	struct buffer input = {0}, ours = {0}, theirs = {0};
	struct csv_parser parser;

	drop_returns(lines, &input);
	drop_returns(rows, &ours);
	csv_init(&parser, CSV_STRICT | CSV_REPALL_NL);
	csv_set_delim(&parser, (unsigned char)separator);
	csv_set_term_func(&parser, is_newline);
	if (csv_parse(&parser, input.data, input.size, on_cell, on_record, &theirs) != input.size ||
	    !text_equal(buffer_text(&ours), buffer_text(&theirs)))
		fail_msg("'%s' gives '%s', not '%s'", buffer_string(&input), buffer_string(&ours),
		         buffer_string(&theirs));
	csv_free(&parser);
	buffer_free(&input);
	buffer_free(&ours);
	buffer_free(&theirs);
}

static void check_lines(const struct csv_scanner *scanner, struct buffer *text, bool is_ordinary)
{
	for (size_t lines = 1 + draw(8), calm = 3 + draw(30); lines > 0; lines--) {
		add_record(text, scanner->separator, is_ordinary, calm);
		buffer_add_string(text, draw(2) ? "\n" : "\r\n");
	}
	struct text rest = buffer_text(text), rows = csv_scan_lines(scanner, &rest);
	if (is_ordinary && rest.size > 0)
		fail_msg("the ordinary '%s' was not taken", buffer_string(text));
	assert_libcsv_agrees(scanner->separator, text_between(text->data, rest.data), rows);
}

static void check_record(const struct csv_scanner *scanner, struct buffer *text, bool is_ordinary)
{
	struct text cells;

	add_record(text, scanner->separator, is_ordinary, 3 + draw(8));
	if (!is_ordinary) /* a record is only ever given with its newlines inside quotes */
		for (size_t i = 0, quotes = 0; i < text->size; quotes += text->data[i++] == '"')
			if (text->data[i] == '\n' && quotes % 2 == 0)
				text->data[i] = 'n';
	enum csv_verdict verdict = csv_scan_record(scanner, buffer_text(text), &cells);
	assert_true(verdict == CSV_ORDINARY || !is_ordinary);
	buffer_add_byte(text, '\n');
	if (verdict == CSV_ORDINARY && cells.size > 0)
		assert_libcsv_agrees(scanner->separator, buffer_text(text), cells);
}
#endif

static void the_scanner_takes_ordinary_csv_and_reads_it_as_libcsv_does(void **state)
{
	(void)state;
#ifdef HAVE_CSV
	struct buffer text = {0}, space = {0};

	for (int round = 0; round < 60000; round++) {
		struct csv_scanner scanner = {",;\t "[draw(4)], draw(2), &space};

		text.size = 0;
		(round % 3 ? check_lines : check_record)(&scanner, &text, draw(2));
	}
	buffer_free(&text);
	buffer_free(&space);
#else
	skip();
#endif
}

static void a_record_is_split_into_texts(void **state)
{
	struct csv_cells cells = {0};
	struct buffer line = {0};

	(void)state;
	buffer_set(&line, text_of("\"a,\"\"b\"\"\n\", c\\t ,,\"\t\""));
	assert_true(csv_split(&cells, buffer_text(&line), ','));
	assert_int_equal(cells.count, 4);
	assert_text(cells.items[0], "a,\"b\"\n");
	assert_text(cells.items[1], "c\\t");
	assert_text(cells.items[2], "");
	assert_text(cells.items[3], "\t");
	line.size--;
	assert_false(csv_split(&cells, buffer_text(&line), ','));
	csv_cells_free(&cells);
	buffer_free(&line);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_scanner_takes_ordinary_csv_and_reads_it_as_libcsv_does),
		cmocka_unit_test(a_record_is_split_into_texts)};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
