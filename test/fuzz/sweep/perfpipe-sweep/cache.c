/*
 * The input as each thing that a sweep reads: RUNS, EXTRACT, a plan, and parts that bars separate.
 */
#include <stdlib.h>

#include "filters/sweep/perfpipe-sweep/expand.h"
#include "filters/sweep/perfpipe-sweep/join.h"
#include "filters/sweep/perfpipe-sweep/shell.h"
#include "test/fuzz/fuzz.h"

static void read_plan(const uint8_t *data, size_t size)
{
	struct input input = fuzz_input(data, size);
	struct plan plan = {0};
	struct buffer text = {0};

	if (plan_parse(&plan, &input))
		plan_format(&plan, &text);
	buffer_free(&text);
	plan_free(&plan);
	input_close(&input);
}

static void read_script(struct text text)
{
	char *script = text_copy(text);
	const char *bar = shell_find(script, "|");

	if ((bar && *bar != '|') || shell_output_word(script).size > text.size)
		abort();
	shell_uses_operands(script);
	free(script);
}

static bool visit_parts(struct join *join, struct text rest,
                        const char *(*visit)(struct join *, const struct part *))
{
	do {
		struct part part = {.table = text_cut(&rest, '|')};

		part.notes = text_cut(&rest, '|');
		if (visit(join, &part))
			return false;
	} while (rest.size > 0);
	return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct text text = {(const char *)data, size};
	struct output output = {.descriptor = 1, .name = "standard output"};
	struct join join = {.output = &output, .folds = size % 2};
	struct part part;

	for (struct text rest = text, word; expand_take_word(&rest, &word);)
		if (text_end(word) > text_end(text))
			abort();
	if (part_take_last(&(struct text){text.data, text.size}, &part) &&
	    text_end(part.notes) > text_end(text))
		abort();
	read_plan(data, size);
	read_script(text);
	if (visit_parts(&join, text, join_add_columns)) {
		join_write_header(&join);
		visit_parts(&join, text, join_write_rows);
	}
	join_free(&join);
	buffer_free(&output.buffer);
	return 0;
}
