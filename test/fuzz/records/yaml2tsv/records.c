#include "filters/records/yaml2tsv/records.h"

#include <stdlib.h>

#include "test/fuzz/fuzz.h"

static void check_record(const struct records *records)
{
	struct dictionary names = {0};
	struct buffer value = {0};

	for (size_t i = 0; i < records->record.count; i++) {
		buffer_set(&value, flat_field_value(&records->record, i));
		if (!dictionary_add_new(&names, flat_field_name(&records->record, i)))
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
