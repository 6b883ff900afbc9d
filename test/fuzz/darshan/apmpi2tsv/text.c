/*
 * One rank's text is longer than the fuzzer's inputs, so here a byte from 0x80 to 0x87 stands for a
 * run of the lines that a record needs.
 */
#include "test/fuzz/darshan/apmpi2tsv/read_all.h"

enum { MOST_BYTES = 100 * 1024 };

static void add_lines(struct buffer *text, int rank, const char *name, const char *suffixes,
                      const char *value)
{
	for (struct text rest = text_of(suffixes); rest.size > 0;) {
		struct text suffix = text_word(&rest);

		buffer_printf(text, "APMPI\t%d\t2250748219237254214\t%s_%.*s\t%s\t\t\t\n", rank,
		              name, (int)suffix.size, suffix.data, value);
	}
}

static void add_run(struct buffer *text, int run, int rank)
{
	static const char sized[] =
		"CALL_COUNT TOTAL_BYTES MSG_SIZE_AGG_0_256 MSG_SIZE_AGG_256_1K MSG_SIZE_AGG_1K_8K "
		"MSG_SIZE_AGG_8K_256K MSG_SIZE_AGG_256K_1M MSG_SIZE_AGG_1M_PLUS";

	for (const struct call *call = calls; call < calls + CALL_COUNT; call++)
		if (run == 0)
			add_lines(text, rank, call->name, call->sized ? sized : "CALL_COUNT", "1");
		else if (run == 1)
			add_lines(text, rank, call->name, "TOTAL_TIME MIN_TIME MAX_TIME",
			          "0.000125");
		else if (call->synced)
			add_lines(text, rank, call->name, "TOTAL_SYNC_TIME", "2.500000");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct buffer text = {0};

	for (size_t i = 0; i < size && text.size < MOST_BYTES; i++)
		if (data[i] >= 0x80 && data[i] < 0x88)
			add_run(&text, data[i] % 4, data[i] / 4 % 2);
		else
			buffer_add_byte(&text, (char)data[i]);
	read_all(buffer_text(&text));
	buffer_free(&text);
	return 0;
}
