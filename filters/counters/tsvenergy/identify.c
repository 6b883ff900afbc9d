#include "filters/counters/tsvenergy/identify.h"

#include "common/base/memory.h"

static const struct {
	const char *words, *extractor;
} signs[] = {
	{"Performance counter stats for", "perfstat2tsv"},
	{"power/energy-", "perfstat2tsv"},
	{"\"timemory\"", "omnitrace2tsv"},
	{"CPU clock:", "likwid2tsv"},
	{"Runtime (RDTSC)", "likwid2tsv"},
	{"_PKG_ENERGY", "likwid2tsv"},
	{"TABLE,Group ", "likwid2tsv"},
	{"power.draw", "nvsmi2tsv"},
	{"utilization.gpu", "nvsmi2tsv"},
};

/* Perfetto's first tag is a newline, and the small numbers after it are in no text. */
static bool is_trace(struct text start)
{
	enum { ENOUGH = 256 };

	for (size_t i = 0; start.data[0] == '\n' && i < start.size && i < ENOUGH; i++)
		if (start.data[i] >= 1 && start.data[i] <= 8)
			return true;
	return false;
}

static bool has_cell(struct text line, const char *separators, const char *name)
{
	while (line.size > 0) {
		struct text cell = {line.data, 0};

		while (cell.size < line.size && !strchr(separators, line.data[cell.size]))
			cell.size++;
		if (text_equal_folded(text_trim(cell), text_of(name)))
			return true;
		line = text_after(line, cell.size + (cell.size < line.size));
	}
	return false;
}

/* The header of dmon or of a user's script, or a row that starts with nvidia-smi's stamp. */
static bool is_gpu_log(struct text line)
{
	bool has_stamp = line.size > 24 && line.data[4] == '/' && line.data[7] == '/' &&
	                 line.data[19] == '.' && line.data[23] == ',';

	return has_stamp || (text_starts(line, "#") && has_cell(line, " \r", "pwr")) ||
	       has_cell(line, ",;[(\r", "power_draw") || has_cell(line, ",;[(\r", "power_w") ||
	       has_cell(line, ",;[(\r", "power draw");
}

static const char *identify_line(struct text line)
{
	static const char table_separators[] = "\t,;\r\"";

	text_take(&line, "\xef\xbb\xbf");
	if (has_cell(line, table_separators, "metric") && has_cell(line, table_separators, "value"))
		return "table";
	if (text_starts(text_trim(line), "|") && has_cell(line, "|", "LABEL"))
		return "omnitrace2tsv";
	if (is_gpu_log(line))
		return "nvsmi2tsv";
	for (size_t i = 0; i < COUNT_OF(signs); i++)
		if (text_find(line, signs[i].words))
			return signs[i].extractor;
	return NULL;
}

const char *identify(struct input *input)
{
	struct text start = input_peek(input, IDENTIFY_SIZE);
	const char *extractor = NULL;

	if (start.size == 0) {
		input_fail(input, "the input is empty");
		return NULL;
	}
	if (is_trace(start))
		return "omnitrace2tsv";
	start.size = start.size < IDENTIFY_SIZE ? start.size : IDENTIFY_SIZE;
	while (!extractor && start.size > 0)
		extractor = identify_line(text_cut(&start, '\n'));
	return extractor ? extractor : "perfstat2tsv";
}
