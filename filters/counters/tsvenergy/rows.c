#include "common/base/report.h"
#include "filters/counters/tsvenergy/layouts.h"

static const char *const names[FIGURES] = {"seconds", "energy_j", "package_j", "dram_j",
                                           "cores_j", "gpu_j",    "psys_j",    "node_j",
                                           "mean_w",  "peak_w",   "energy_wh"};

static void write_header(const struct ledger *ledger, struct output *output)
{
	struct dictionary header = {0};

	for (size_t i = 0; i < ledger->group_names.count; i++)
		dictionary_add(&header, text_of(ledger->group_names.items[i]));
	for (size_t i = 0; i < FIGURES; i++)
		if (!dictionary_add_new(&header, text_of(names[i])))
			die("the column '%s' would be there twice; rename it, or leave it out with "
			    "--by",
			    names[i]);
	row_header(&output->buffer, &header);
	dictionary_free(&header);
}

void rows_write(const struct ledger *ledger, const struct figures *figures, struct output *output)
{
	write_header(ledger, output);
	for (size_t group = 0; group < ledger->groups.count; group++) {
		if (figures[group].is_void)
			continue;
		buffer_add(&output->buffer, dictionary_key(&ledger->groups, group));
		for (size_t i = 0; i < FIGURES; i++)
			row_number(&output->buffer, figures[group].of[i]);
		output_end_row(output);
	}
}
