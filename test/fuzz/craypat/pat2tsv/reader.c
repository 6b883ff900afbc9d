#include "filters/craypat/pat2tsv/reader.h"

#include <stdlib.h>

#include "filters/craypat/pat2tsv/functions.h"
#include "filters/craypat/pat2tsv/program.h"
#include "test/fuzz/fuzz.h"

/* Outside table 0, only the list that a Lustre table ends in may be other than a number. */
static bool is_sound(const struct transcript *transcript, const struct entry *entry, bool has_lists)
{
	struct text value = transcript_text(transcript, entry->value);

	if ((entry->kind == KIND_INFO) != (entry->section.table == 0))
		return false;
	if (entry->kind == KIND_INFO || has_lists)
		return true;
	for (size_t i = 0; i < value.size; i++)
		if (!is_digit(value.data[i]) &&
		    !text_find_byte(text_of("+-.eEnaif"), value.data[i]))
			return false;
	return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct input input = fuzz_input(data, size);
	struct reader reader = {.lines.streams.whole = &input,
	                        .strict = size % 3 == 0,
	                        .forgives_cuts = size % 5 < 2};
	struct transcript transcript = {.program_only = size % 2, .keeps_bare_rows = size % 4 == 0};
	struct profile profile = {.per_rank = size % 8 == 0};
	struct program program = {0};
	struct text whole = {(const char *)data, size};
	bool has_lists = text_find(whole, "Path") || text_starts(whole, "\x1f\x8b"), any = false;

	while (reader_next(&reader, &transcript)) {
		any = true;
		for (size_t i = 0; i < transcript.count; i++)
			if (!is_sound(&transcript, &transcript.entries[i], has_lists))
				abort();
		if (transcript.program_only && program_choose(&program, &transcript))
			for (size_t i = 0; i < program.count; i++)
				if (!program.entries[i]->section.is_program)
					abort();
		if (transcript.keeps_bare_rows &&
		    !functions_collect(&transcript, size % 3, &profile) &&
		    profile.metric_names.count == 0)
			abort();
		profile_free(&profile);
	}
	if (!any && !input.failure)
		abort();
	program_free(&program);
	transcript_free(&transcript);
	reader_free(&reader);
	input_close(&input);
	return 0;
}
