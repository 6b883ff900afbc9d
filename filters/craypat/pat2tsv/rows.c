#include "filters/craypat/pat2tsv/rows.h"

#include <sys/stat.h>

#include "common/base/memory.h"
#include "filters/craypat/pat2tsv/functions.h"
#include "filters/craypat/pat2tsv/program.h"
#include "filters/craypat/pat2tsv/reader.h"

static const char *const kind_names[] = {[KIND_INFO] = "info",
                                         [KIND_COUNTER] = "counter",
                                         [KIND_TIME] = "time",
                                         [KIND_DERIVED] = "derived"};

/* What a thread keeps from one input to the next. */
struct writer {
	struct transcript transcript;
	struct program program;
	struct matcher titles, scopes;

	/* The cells from `report` to `scope`, which a run of entries shares. */
	uint64_t report;
	const struct section *section;
	bool section_is_chosen;
	struct buffer keys;
};

static struct writer *writer_new(const struct row_settings *settings)
{
	struct writer *writer = allocate(1, sizeof *writer);

	writer->transcript.program_only = settings->hwpc;
	writer->transcript.keeps_bare_rows = settings->profile.is_wanted;
	writer->titles = matcher_compile("--title", &settings->titles);
	writer->scopes = matcher_compile("--scope", &settings->scopes);
	return writer;
}

void rows_free_local(void *local)
{
	struct writer *writer = local;

	transcript_free(&writer->transcript);
	program_free(&writer->program);
	matcher_free(&writer->titles);
	matcher_free(&writer->scopes);
	buffer_free(&writer->keys);
	free(writer);
}

static void move_to(struct writer *writer, const struct section *section)
{
	struct text title = transcript_text(&writer->transcript, section->title);
	struct text scope = transcript_text(&writer->transcript, section->scope);

	writer->section = section;
	writer->section_is_chosen =
		matcher_accepts(&writer->titles, title) && matcher_accepts(&writer->scopes, scope);
	writer->keys.size = 0;
	row_unsigned(&writer->keys, writer->report);
	row_unsigned(&writer->keys, section->table);
	row_text(&writer->keys, title);
	row_text(&writer->keys, scope);
}

static void write_entry(struct extraction *job, const struct entry *entry)
{
	struct writer *writer = job->local;
	const struct transcript *transcript = &writer->transcript;
	const struct section *last = writer->section;

	if (!last || last->table != entry->section.table ||
	    last->scope.offset != entry->section.scope.offset)
		move_to(writer, &entry->section);
	if (!writer->section_is_chosen ||
	    !extract_matches(job, transcript_text(transcript, entry->metric)))
		return;
	struct buffer *row = extract_row(job);
	buffer_add(row, buffer_text(&writer->keys));
	row_cell(row, text_of(kind_names[entry->kind]));
	row_text(row, transcript_text(transcript, entry->metric));
	row_text(row, transcript_text(transcript, entry->value));
	row_text(row, transcript_text(transcript, entry->unit));
	row_end(row);
	extract_commit(job);
}

static void number_report(struct extraction *job)
{
	struct writer *writer = job->local;

	writer->report = extract_next_number(job);
	writer->section = NULL;
}

/* Table 0 comes first, though part of it is from the trailer. */
static void write_everything(struct extraction *job, const struct transcript *transcript)
{
	number_report(job);
	for (size_t i = 0; i < transcript->count; i++)
		if (transcript->entries[i].kind == KIND_INFO)
			write_entry(job, &transcript->entries[i]);
	for (size_t i = 0; i < transcript->count; i++)
		if (transcript->entries[i].kind != KIND_INFO)
			write_entry(job, &transcript->entries[i]);
}

static void write_program(struct extraction *job, struct input *stream)
{
	struct writer *writer = job->local;

	if (!program_choose(&writer->program, &writer->transcript)) {
		input_fail(
			stream,
			"the report that ends here has no counters for the whole program; run with "
			"PAT_RT_PERFCTR set, and report with pat_report -O hwpc");
		return;
	}
	number_report(job);
	for (size_t i = 0; i < writer->program.count; i++)
		write_entry(job, writer->program.entries[i]);
}

/* Calls and counters come only when asked for, so that the whole table adds up. */
static void write_functions(struct extraction *job, struct input *stream,
                            const struct row_settings *settings)
{
	const struct writer *writer = job->local;
	struct profile profile = {.per_rank = settings->profile.per_rank};
	const char *lack = functions_collect(&writer->transcript,
	                                     settings->extract.matches.count > 0, &profile);

	if (lack)
		input_fail(stream, "the report that ends here %s", lack);
	else
		profile_write(&profile, job, extract_next_number(job));
	profile_free(&profile);
}

/* CrayPat's own data, which only pat_report can read. */
static bool is_experiment(const struct extraction *job)
{
	struct text path = text_of(job->path);
	struct stat status;

	return text_ends(path, ".ap2") || text_ends(path, ".xf") ||
	       (!job->input.source.regular && fstat(job->input.source.descriptor, &status) == 0 &&
	        S_ISDIR(status.st_mode));
}

/* As one word for the shell, so that the command in a message can be pasted. */
static void add_shell_word(struct buffer *command, const char *word)
{
	for (; *word; word++) {
		if (strchr(" \t!\"#$&'()*;<>?[\\]^`{|}~", *word))
			buffer_add_byte(command, '\\');
		buffer_add_byte(command, *word);
	}
}

static void refuse_experiment(struct extraction *job, const struct row_settings *settings)
{
	struct buffer command = {0};

	buffer_add_string(&command, settings->hwpc ? "pat_report -O hwpc " : "pat_report ");
	add_shell_word(&command, job->path);
	input_fail(&job->input, "this is an experiment's data, not a report; make one with: %s",
	           buffer_string(&command));
	buffer_free(&command);
}

void rows_extract(struct extraction *job, void *settings)
{
	const struct row_settings *chosen = settings;
	struct reader reader = {.lines.streams.whole = &job->input,
	                        .strict = chosen->strict,
	                        .forgives_cuts = chosen->extract.allow_truncated};

	if (is_experiment(job)) {
		refuse_experiment(job, chosen);
		return;
	}
	if (!job->local)
		job->local = writer_new(chosen);
	struct writer *writer = job->local;
	while (reader_next(&reader, &writer->transcript)) {
		if ((job->input.cut || reader.lines.input->cut) && !chosen->extract.allow_truncated)
			continue;
		if (chosen->hwpc)
			write_program(job, reader.lines.input);
		else if (chosen->profile.is_wanted)
			write_functions(job, reader.lines.input, chosen);
		else
			write_everything(job, &writer->transcript);
	}
	reader_free(&reader);
}
