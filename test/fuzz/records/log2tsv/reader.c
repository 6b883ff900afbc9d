#include "filters/records/log2tsv/reader.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "test/fuzz/fuzz.h"

static struct query queries[6];

static void make_queries(void)
{
	static struct request requests[COUNT_OF(queries)] = {[1].ranks = true, [3].ranks = true};

	strings_add(&requests[0].expressions[RULE_EACH], "residual\\s+(?<r>\\S*)");
	strings_add(&requests[1].expressions[RULE_REQUIRED], "took (?<t>\\S+)");
	strings_add(&requests[1].seconds, "t");
	strings_add(&requests[2].expressions[RULE_TABLE], "Size|Step");
	strings_add(&requests[3].expressions[RULE_TABLE], "Size|Step");
	strings_add(&requests[3].expressions[RULE_UNTIL], "^Loop");
	strings_add(&requests[0].expressions[RULE_EACH], "(?<r>[\\d.]+) s");
	strings_add(&requests[4].expressions[RULE_TABLE], "Step|keywords");
	strings_add(&requests[4].expressions[RULE_RECORD], "^-+ (?<step>\\d+)");
	requests[4].aligned = true;
	strings_add(&requests[5].expressions[RULE_TABLE], "Size|Step");
	strings_add(&requests[5].expressions[RULE_ROW], "^(?<size>\\d+) skipped");
	strings_add(&requests[5].expressions[RULE_ROW], "^ *\\d");
	strings_add(&requests[5].expressions[RULE_END], "^Loop");
	for (size_t i = 0; i < COUNT_OF(queries); i++) {
		strings_add(&requests[i].expressions[RULE_OPTIONAL], "level (?<level>\\d+)");
		queries[i] = query_make(&requests[i]);
	}
}

static void check_values(const struct text *values, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (text_find_byte(values[i], '\n') || text_find_byte(values[i], '\r') ||
		    text_find_byte(values[i], '\033'))
			abort();
}

static void check_row(void *context, const struct log_row *row)
{
	check_values(row->values, ((const struct query *)context)->columns.count);
	if (row->table_names)
		check_values(row->table_values, row->table_names->count);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static struct log_reader *readers[COUNT_OF(queries)];

	if (!queries[0].rules)
		make_queries();
	for (size_t i = 0; i < COUNT_OF(queries); i++) {
		struct input input = fuzz_input(data, size);

		if (!readers[i])
			readers[i] = log_reader_new(&queries[i], i == 1);
		log_read(readers[i], &input, check_row, &queries[i]);
		input_close(&input);
	}
	return 0;
}
