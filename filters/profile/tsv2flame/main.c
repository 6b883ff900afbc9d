#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/io/staging.h"
#include "filters/profile/figures.h"
#include "filters/profile/runs.h"
#include "filters/profile/tsv2flame/flame.h"

static struct runs_options reading;
static struct flame_options flame;
static const char *least_share, *path;
static bool wants_folded;

static const struct option_spec options[] = {
	{0, "reverse", NULL, "merge from the innermost functions outwards",
         .flag = &flame.is_reversed},
	{0, "icicle", NULL, "put the root at the top, as --reverse does", .flag = &flame.is_icicle},
	{0, "folded", NULL, "write folded stacks for other viewers, with times in ns",
         .flag = &wants_folded},
	{0, "title", "TEXT", "the heading, in place of the metric's name", .string = &flame.title},
	{0, "min-share", "SHARE", "leave out frames under this share (default: 0.01%)",
         .string = &least_share},
	{'o', "output", "FILE", "write to FILE", .string = &path},
	{0}};

/* The metric `time`, or else the only one, or the only one that is a time. */
static struct text choose_metric(const struct runs *runs, struct dictionary *all)
{
	const struct unit *second = unit_of(text_of("s"));
	size_t clock = DICTIONARY_ABSENT;
	bool has_several = false;

	for (size_t i = 0; i < runs->count; i++) {
		const struct unit *unit = runs->trees[i].mix.unit;
		size_t metric = dictionary_add(all, buffer_text(&runs->trees[i].metric));

		if (unit && unit_fits(unit, second)) {
			has_several |= clock != DICTIONARY_ABSENT && clock != metric;
			clock = metric;
		}
	}
	if (all->count == 0)
		die("there is nothing to draw: the table has no row with a value");
	if (dictionary_find(all, text_of("time")) != DICTIONARY_ABSENT)
		return text_of("time");
	if (all->count > 1 && (clock == DICTIONARY_ABSENT || has_several))
		die("the table has several metrics; choose one with --metric: %s",
		    names_list(all).string);
	return dictionary_key(all, all->count > 1 ? clock : 0);
}

/* Several runs stand side by side, each on a frame that has its labels. */
static void gather(struct runs *runs, struct text metric, struct cost_tree *all)
{
	double least = wants_folded ? 0 : flame.least_share;
	struct buffer labels = {0}, scratch = {0};
	size_t count = 0;

	for (size_t i = 0; i < runs->count; i++)
		count += text_equal(buffer_text(&runs->trees[i].metric), metric);
	if (count > 1 && flame.is_diff)
		die("--diff draws one run, and the table has %zu; pick one with -w, or add them up "
		    "with -g metric",
		    count);
	buffer_set(&all->metric, metric);
	for (struct cost_tree *run = runs->trees; run < runs->trees + runs->count; run++) {
		if (!text_equal(buffer_text(&run->metric), metric))
			continue;
		labels.size = 0;
		runs_describe(runs, run, &labels);
		if (flame.is_reversed)
			flame_reverse(run, least);
		if (count == 1) {
			cost_tree_free(all);
			*all = *run;
			*run = (struct cost_tree){0};
		} else if (cost_tree_meet(all, run->mix.unit)) {
			struct text name = flame_text(buffer_text(&labels), &scratch);

			cost_tree_graft(all, call_tree_enter(&all->tree, CALL_ROOT, name), run,
			                &all->self);
		} else {
			die("%s", unit_clash(all->mix.unit, run->mix.unit, "-w").string);
		}
	}
	buffer_free(&labels);
	buffer_free(&scratch);
}

/* A tool that rounds its inclusive values leaves small negative ones, which are no news. */
static void warn_of_negatives(const struct cost_tree *costs)
{
	double above = 0, below = 0;

	for (uint32_t node = 0; node < call_tree_count(&costs->tree); node++) {
		double value = number_to_double(costs_at(&costs->self, node));

		*(value < 0 ? &below : &above) += value;
	}
	if (-below > above / 1000)
		warn("negative values, %g in all against %g above 0, count as 0 in %s", below,
		     above, wants_folded ? "folded stacks" : "the widths");
}

static void check_output_name(void)
{
	static const char *const others[] = {".png", ".pdf", ".jpg", ".jpeg", ".eps", ".html"};

	for (size_t i = 0; path && i < COUNT_OF(others); i++)
		if (text_ends(text_of(path), others[i]))
			die_usage("the output is %s, so it cannot be called %s; rsvg-convert makes "
			          "other pictures of an SVG, and tsv2html a page",
			          wants_folded ? "text" : "an SVG", quote(text_of(path)).string);
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[OPTION]... [FILE]...",
		.summary = "Draw a profile table as a flame graph: one SVG, with zoom and search.",
		.example = "stacks2tsv profile/before.perf | tsv2flame >flame.svg"};
	struct dictionary metrics = {0};
	struct cost_tree costs = {0};
	struct runs runs;

	options_add(&command, options);
	runs_add_options(&command, &reading);
	struct strings files = options_parse(&command, argc, argv);
	check_output_name();
	flame.least_share = share_parse(least_share ? least_share : "0.01%");
	flame.is_diff = reading.base;
	flame.is_icicle |= flame.is_reversed;

	runs_read(&runs, &reading, files);
	gather(&runs, choose_metric(&runs, &metrics), &costs);
	runs_free(&runs);
	warn_of_negatives(&costs);

	bool is_file = path && strcmp(path, "-") != 0;
	struct output output =
		is_file ? output_create(staging_file(path), path) : output_standard();
	if (wants_folded)
		flame_fold(&costs, flame.is_diff, &output);
	else
		flame_draw(&costs, &flame, &output);
	output_close(&output);
	if (is_file)
		staging_commit();
	cost_tree_free(&costs);
	dictionary_free(&metrics);
	return EXIT_SUCCESS;
}
