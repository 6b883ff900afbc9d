#include "filters/yaml2tsv/records.h"

#include <stdlib.h>

#include "test/fuzz/fuzz.h"

static void check_record(const struct records *records)
{
	struct dictionary names = {0};
	struct buffer value = {0};

	for (size_t i = 0; i < records->field_count; i++) {
		buffer_set(&value, records->fields[i].value);
		if (!dictionary_add_new(&names,
		                        dictionary_key(&records->names, records->fields[i].name)))
			abort();
	}
	dictionary_free(&names);
	buffer_free(&value);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct input input = fuzz_input(data, size);
	struct records records;

	records_open(&records, &input);
	while (records_next(&records))
		check_record(&records);
	records_close(&records);
	input_close(&input);
	return 0;
}
