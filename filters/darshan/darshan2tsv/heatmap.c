#include "filters/darshan/darshan2tsv/heatmap.h"

#include "common/base/memory.h"
#include "common/number/format.h"

enum { WIDTH_AT = 16, BIN_COUNT_AT = 24 };

/* The hashes of "heatmap:POSIX" and so on. They outlast the names in a log that was anonymised. */
static const struct {
	uint64_t id;
	enum module_id module;
} layers[] = {
	{UINT64_C(16592106915301738621), POSIX}, {UINT64_C(3668870418325792824), MPIIO},
	{UINT64_C(3989511027826779520), STDIO},  {UINT64_C(1597927878319380788), DFS},
	{UINT64_C(4131494093108637317), DAOS},
};

uint128 heatmap_tail_size(const struct record *record)
{
	return (uint128)record_word(record, BIN_COUNT_AT).bits * 2 * 8;
}

double heatmap_bin_width(const struct record *record)
{
	return record_word(record, WIDTH_AT).real;
}

size_t heatmap_bin_count(const struct record *record)
{
	return record_word(record, BIN_COUNT_AT).bits;
}

int64_t heatmap_written(const struct record *record, size_t bin)
{
	return record_word(record, HEATMAP_HEAD_SIZE + 8 * bin).integer;
}

int64_t heatmap_read(const struct record *record, size_t bin)
{
	return record_word(record, HEATMAP_HEAD_SIZE + 8 * (heatmap_bin_count(record) + bin))
	        .integer;
}

enum module_id heatmap_layer(const struct record *record)
{
	struct text name = record->location.path;

	for (size_t i = 0; i < COUNT_OF(layers); i++)
		if (layers[i].id == record->id)
			return layers[i].module;
	return text_take(&name, "heatmap:") ? module_find(name) : MODULE_COUNT;
}

void heatmap_list(const struct record *record, struct metric_sink *sink)
{
	char digits[FORMAT_SIZE];

	sink_text(sink, text_between(digits, format_double(digits, heatmap_bin_width(record))), "s",
	          "HEATMAP_F_BIN_WIDTH_SECONDS");
	for (size_t bin = 0; bin < heatmap_bin_count(record); bin++)
		sink_integer(sink, heatmap_read(record, bin), "bytes", "HEATMAP_READ_BIN_%zu", bin);
	for (size_t bin = 0; bin < heatmap_bin_count(record); bin++)
		sink_integer(sink, heatmap_written(record, bin), "bytes", "HEATMAP_WRITE_BIN_%zu",
		             bin);
}
