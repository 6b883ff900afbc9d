/* Finds the base of each run. A single run is the base of all; several are matched by labels. */
#include "common/base/memory.h"
#include "common/base/report.h"
#include "filters/profile/runs.h"

static bool is_one_run(const struct runs *runs)
{
	for (size_t i = 1; i < runs->count; i++)
		if (!text_equal(buffer_text(&runs->trees[i].labels),
		                buffer_text(&runs->trees[0].labels)))
			return false;
	return true;
}

/* A file's name and a run's number differ from table to table, so they count only if -g says so. */
static void find_shared_labels(struct dictionary *shared, const struct runs *runs,
                               const struct runs *base, bool is_grouped)
{
	for (size_t i = 0; i < base->label_names.count; i++) {
		struct text name = dictionary_key(&base->label_names, i);

		if (dictionary_find(&runs->label_names, name) != DICTIONARY_ABSENT &&
		    (is_grouped || !(text_is(name, "file") || text_is(name, "run"))))
			dictionary_add(shared, name);
	}
}

static struct text key_of(const struct runs *runs, const struct cost_tree *tree,
                          const struct dictionary *shared, struct buffer *key)
{
	buffer_set(key, buffer_text(&tree->metric));
	for (size_t i = 0; i < shared->count; i++) {
		struct text cells = buffer_text(&tree->labels);

		for (size_t skipped =
		             dictionary_find(&runs->label_names, dictionary_key(shared, i));
		     skipped > 0; skipped--)
			text_cut(&cells, '\t');
		buffer_add_byte(key, '\t');
		buffer_add(key, text_cut(&cells, '\t'));
	}
	return buffer_text(key);
}

static void warn_of_unpaired(const struct runs *runs, const struct cost_tree *tree,
                             const char *lacking)
{
	struct buffer run = {0};

	runs_describe(runs, tree, &run);
	warn("%s has nothing to compare with the metric %s%s%s", lacking,
	     quote(buffer_text(&tree->metric)).string, run.size > 0 ? " of " : "",
	     buffer_string(&run));
	buffer_free(&run);
}

static void take_base(struct cost_tree *tree, const struct cost_tree *base, const char *name)
{
	if (!cost_tree_meet(tree, base->mix.unit))
		die("the metric %s is in %s, but in %s in %s",
		    quote(buffer_text(&tree->metric)).string,
		    quote(unit_name(tree->mix.unit)).string,
		    quote(unit_name(base->mix.unit)).string, name);
	cost_tree_graft(tree, CALL_ROOT, base, &tree->base);
}

void runs_pair(struct runs *runs, const struct runs *base, const struct runs_options *options)
{
	struct dictionary shared = {0}, keys = {0};
	struct buffer key = {0};
	bool *is_used = allocate(base->count, sizeof *is_used);
	size_t kept = 0;

	if (!is_one_run(base))
		find_shared_labels(&shared, runs, base, options->group_lists.count > 0);
	for (size_t i = 0; i < base->count; i++)
		if (!dictionary_add_new(&keys, key_of(base, &base->trees[i], &shared, &key)))
			die("%s has several runs, and no label says which is the base of which; "
			    "give it one run, or name the labels with -g",
			    options->base);
	for (size_t i = 0; i < runs->count; i++) {
		struct cost_tree tree = runs->trees[i];
		size_t number = dictionary_find(&keys, key_of(runs, &tree, &shared, &key));

		if (number == DICTIONARY_ABSENT) {
			warn_of_unpaired(runs, &tree, options->base);
			cost_tree_free(&tree);
			continue;
		}
		take_base(&tree, &base->trees[number], options->base);
		is_used[number] = true;
		runs->trees[kept++] = tree;
	}
	runs->count = kept;
	for (size_t i = 0; i < base->count; i++)
		if (!is_used[i])
			warn_of_unpaired(base, &base->trees[i], "the table");
	if (kept == 0)
		die("the table and %s have no run and metric in common", options->base);
	dictionary_free(&shared);
	dictionary_free(&keys);
	buffer_free(&key);
	free(is_used);
}
