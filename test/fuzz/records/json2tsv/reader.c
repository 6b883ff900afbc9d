#include "filters/records/json2tsv/reader.h"

#include <stdlib.h>

#include "test/fuzz/fuzz.h"

static void check_fields(void *context, size_t index, const struct flat_record *record)
{
	struct dictionary names = {0};

	(void)context;
	(void)index;
	for (size_t i = 0; i < record->count; i++)
		if (!dictionary_add_new(&names, flat_field_name(record, i)) ||
		    text_find_byte(flat_field_value(record, i), '\0'))
			abort();
	dictionary_free(&names);
}

static void check_record(void *context, struct flat_record *record)
{
	check_fields(context, 0, record);
}

static void read_with(const uint8_t *data, size_t size, const char *records, const char *with)
{
	struct input input = fuzz_input(data, size);
	struct selection selection = selection_make(records, &(struct strings){&with, 1});

	records_take_script(&input);
	records_read(&input, &selection, &(struct record_sink){check_record, check_fields});
	selection_free(&selection);
	input_close(&input);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	read_with(data, size, NULL, "");
	read_with(data, size, "r.c", "h,r.id,x.0");
	read_with(data, size, "*.n=*.c", "*.*.id");
	return 0;
}
