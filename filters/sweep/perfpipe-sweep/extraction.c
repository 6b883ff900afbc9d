#include "filters/sweep/perfpipe-sweep/extraction.h"

#include <time.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/io/child.h"
#include "filters/sweep/perfpipe-sweep/commands.h"
#include "filters/sweep/perfpipe-sweep/reads.h"
#include "filters/sweep/perfpipe-sweep/shell.h"
#include "filters/sweep/perfpipe-sweep/store.h"

/* So many runs in a row that end as a wrong command line does: EXTRACT itself is at fault. */
enum { MOST_REFUSALS = 3 };

/* Batches grow while they are quick, and are saved now and then, so that a kill loses little. */
enum {
	FIRST_BATCH = 32,
	GROWTH = 16,
	QUICK_SECONDS = 2,
	SAVE_SECONDS = 10,
	MOST_PATH_BYTES = 100000
};

struct extraction {
	const char *extract;
	struct packer packer;
	time_t started, saved;
	int refusals;
	bool has_failed;
	char *script; /* EXTRACT for one run, which is its $1 */
};

/* A name that starts with a dash must not pass for an option. The caller frees it. */
static char *operand_for(const struct run *run)
{
	return string_format("%s%s", *run->path == '-' ? "./" : "", run->path);
}

static _Noreturn void give_up(struct extraction *extraction)
{
	packer_commit(&extraction->packer);
	die("giving up, since EXTRACT itself seems wrong: %s",
	    quote(text_of(extraction->extract)).string);
}

static void fail_run(struct extraction *extraction, const struct run *run, int status)
{
	report("%s: EXTRACT failed with exit status %d", run->path, status);
	extraction->has_failed = true;
}

/* The pause grows with the work done, which keeps the packs of a long sweep few. */
static void save_if_due(struct extraction *extraction)
{
	time_t now = time(NULL), pause = (now - extraction->started) / 8;

	if (now - extraction->saved < SAVE_SECONDS + pause)
		return;
	packer_commit(&extraction->packer);
	extraction->saved = now;
}

/* Unless EXTRACT has a $1 of its own, that is added to its first command. */
static char *script_for_one_run(const char *extract)
{
	const char *bar = shell_find(extract, "|"), *end = bar ? bar : extract + strlen(extract);

	if (shell_uses_operands(extract))
		return text_copy(text_of(extract));
	return string_format("%.*s \"$1\" %s", (int)(end - extract), extract, end);
}

static bool is_whole_lines(struct text text)
{
	return text.size == 0 || (text_ends(text, "\n") && !text_find_byte(text, '\0'));
}

static void keep_table(struct extraction *extraction, const struct run *run, const char *table_path,
                       const char *notes_path, struct text reads)
{
	struct text table = cache_map(table_path), notes = cache_map(notes_path);

	if (table.size > 1 && is_whole_lines(table) && is_whole_lines(notes)) {
		packer_add(&extraction->packer, run->part, (struct part){table, notes}, reads);
	} else {
		report("%s: EXTRACT wrote no table, or stopped within a line", run->path);
		extraction->has_failed = true;
	}
	cache_unmap(table);
	cache_unmap(notes);
}

static void extract_alone(struct extraction *extraction, const struct run *run)
{
	struct path table = cache_draft(extraction->packer.cache, run->part);
	struct path notes = cache_draft(extraction->packer.cache, key_of(key_text(&run->part)));
	struct output output = output_create(table.string, table.string);
	const char *operand = operand_for(run);
	struct strings operands = {&operand, 1};

	setenv("PERFPIPE_NUMBERS", notes.string, true);
	reads_start(extraction->packer.cache);
	int status = commands_script(extraction->script, operands, output.descriptor);
	struct buffer *reads = reads_collect(extraction->packer.cache, operands);
	output_close(&output);
	if (status == 0)
		keep_table(extraction, run, table.string, notes.string, buffer_text(reads));
	else
		fail_run(extraction, run, status);
	unlink(table.string);
	unlink(notes.string);
	reads_free(reads, 1);
	free((void *)operand);

	bool is_refusal =
		status == EXIT_USAGE || status == EXIT_CANNOT_RUN || status == EXIT_NOT_FOUND;
	extraction->refusals = is_refusal ? extraction->refusals + 1 : 0;
	if (extraction->refusals == MOST_REFUSALS)
		give_up(extraction);
	save_if_due(extraction);
}

bool extraction_is_ours(const char *extract)
{
	const char *rest = extract;
	struct text program = shell_take_word(&rest);

	return text_ends(program, "2tsv") && !shell_find(extract, "|&;<>#\n") &&
	       !shell_uses_operands(extract) && commands_is_ours(program);
}

static int call_for_parts(const char *extract, const char *ending, struct strings operands,
                          int output)
{
	struct text program = shell_take_word(&extract);
	char *script = string_format("exec %.*s --as-parts %s %s", (int)program.size, program.data,
	                             extract, ending);
	int status = commands_script(script, operands, output);

	free(script);
	return status;
}

/* A command of the user's may stand beside ours, under a name like theirs. */
static bool makes_parts(const char *extract)
{
	return extraction_is_ours(extract) &&
	       call_for_parts(extract, "--version 2>&1 | grep -q '(perfpipe)'", (struct strings){0},
	                      STDOUT_FILENO) == 0;
}

/*
 * Enters what a call has added to the draft. False unless that is a part for each run, and the
 * parts account for the call's exit status.
 */
static bool enter_parts(struct extraction *extraction, struct runs batch,
                        const struct buffer *reads, int status)
{
	struct packer *packer = &extraction->packer;
	struct text draft = cache_map(packer->draft.string), rest = text_after(draft, packer->size);
	struct part *parts = allocate(batch.count, sizeof *parts);
	size_t missing = batch.count;
	int expected = EXIT_SUCCESS;

	while (missing > 0 && part_take_last(&rest, &parts[missing - 1]))
		if (part_has_failed(&parts[--missing]))
			expected = EXIT_FAILURE;
	bool is_whole = missing == 0 && rest.size == 0 && status == expected;
	for (size_t i = 0; is_whole && i < batch.count; i++)
		if (part_has_failed(&parts[i]))
			fail_run(extraction, &batch.items[i], EXIT_FAILURE);
		else
			packer_enter(packer, batch.items[i].part,
			             (uint64_t)(parts[i].whole.data - draft.data),
			             parts[i].whole.size, buffer_text(&reads[i]));
	packer->size = draft.size;
	cache_unmap(draft);
	free(parts);
	return is_whole;
}

/* If the call breaks off, each run gets one of its own, so that only the culprit fails. */
static void extract_together(struct extraction *extraction, struct runs batch)
{
	struct output *output = packer_output(&extraction->packer);
	struct strings operands = {0};

	for (size_t i = 0; i < batch.count; i++)
		strings_add(&operands, operand_for(&batch.items[i]));
	output_flush(output);
	reads_start(extraction->packer.cache);
	int status = call_for_parts(extraction->extract, "\"$@\"", operands, output->descriptor);
	struct buffer *reads = reads_collect(extraction->packer.cache, operands);
	for (size_t i = 0; i < operands.count; i++)
		free((void *)operands.items[i]);
	free(operands.items);
	if (status == EXIT_USAGE)
		give_up(extraction);
	if (!enter_parts(extraction, batch, reads, status))
		for (size_t i = 0; i < batch.count; i++)
			extract_alone(extraction, &batch.items[i]);
	reads_free(reads, batch.count);
	save_if_due(extraction);
}

static void extract_in_batches(struct extraction *extraction, struct runs rest)
{
	for (size_t most = FIRST_BATCH; rest.count > 0;) {
		struct runs batch = {rest.items};
		time_t started = time(NULL);

		for (size_t bytes = 0;
		     batch.count < rest.count && batch.count < most && bytes < MOST_PATH_BYTES;
		     batch.count++)
			bytes += strlen(rest.items[batch.count].path) + sizeof(char *);
		extract_together(extraction, batch);
		rest = (struct runs){rest.items + batch.count, rest.count - batch.count};
		most = batch.count * (time(NULL) - started < QUICK_SECONDS ? GROWTH : 1);
	}
}

bool extraction_run(const struct plan *plan, struct runs runs, size_t first, size_t stride)
{
	struct extraction extraction = {plan->settings[PLAN_EXTRACT],
	                                {plan->cache},
	                                time(NULL),
	                                time(NULL),
	                                .script = script_for_one_run(plan->settings[PLAN_EXTRACT])};
	struct runs missing = {allocate(runs.count / stride + 1, sizeof *missing.items)};
	struct store store = store_open(plan->cache);

	for (size_t i = first; i < runs.count; i += stride)
		if (!store_has(&store, &runs.items[i]))
			missing.items[missing.count++] = runs.items[i];
	store_close(&store);
	if (missing.count > 1 && makes_parts(extraction.extract))
		extract_in_batches(&extraction, missing);
	else
		for (size_t i = 0; i < missing.count; i++)
			extract_alone(&extraction, &missing.items[i]);
	packer_commit(&extraction.packer);
	free(extraction.script);
	free(missing.items);
	return !extraction.has_failed;
}
