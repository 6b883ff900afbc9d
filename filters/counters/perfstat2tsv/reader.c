#include "filters/counters/perfstat2tsv/reader.h"

#include "common/base/report.h"
#include "filters/counters/perfstat2tsv/words.h"

static struct text hold(struct perf_reader *reader, struct text text)
{
	if (text.data != reader->held.data)
		buffer_set(&reader->held, text);
	return buffer_text(&reader->held);
}

/* Call before looking ahead, which may move the input's text. */
static struct text hold_line(struct perf_reader *reader, struct text text)
{
	char form;

	text = hold(reader, text);
	forms_parse(text, &reader->context, &reader->line, &form);
	return text;
}

static bool fail_on(struct perf_reader *reader, struct text text)
{
	return input_fail(reader->input,
	                  "cannot read %s as a counter; if other output is mixed into it, give "
	                  "perf stat a file of its own with -o",
	                  quote(text_trim(text)).string);
}

static bool settle_numbers(struct perf_reader *reader, struct text *text, enum line_kind kind,
                           char form)
{
	if (reader->line.traits.clean_numbers && reader->locale.mark)
		return true;
	enum numeral_verdict verdict = locale_clean(&reader->locale, &reader->line, kind, form);

	if (verdict == NUMERAL_AMBIGUOUS) {
		*text = hold_line(reader, *text);
		locale_look_ahead(&reader->locale, reader->input, reader->context,
		                  reader->line.time);
		verdict = locale_clean(&reader->locale, &reader->line, kind, form);
	}
	if (verdict == NUMERAL_AMBIGUOUS)
		return input_fail(
			reader->input,
			"cannot tell the locale, so %s is ambiguous: give --decimal-comma "
			"if the dot groups thousands, else --decimal-point; LC_ALL=C perf "
			"stat avoids this",
			quote(reader->line.value).string);
	return verdict == NUMERAL_SOUND || fail_on(reader, *text);
}

static bool fail_cut(struct perf_reader *reader, struct text text)
{
	return input_fail_cut(reader->input, "the input ends in the middle of the line %s",
	                      quote(text_trim(text)).string);
}

/* A last line with no newline must show that it is whole, or be like one before it. */
static bool check_last_line(struct perf_reader *reader, struct text text, char form)
{
	const struct line *line = &reader->line;

	if (line->traits.whole)
		return true;
	if (form == FORM_JSON || reader->had_runtime || line->runtime.size > 0 ||
	    reader->context.in_report ||
	    !(run_knows(&reader->run, line) || line->note.size > 0 ||
	      (form == FORM_HUMAN && text_ends(text, " "))))
		return fail_cut(reader, text);
	return true;
}

/* Runs that were joined may be of different locales. */
static bool may_change_locale(const struct perf_reader *reader, enum line_kind kind, char form)
{
	if (form != reader->context.form)
		return true;
	if (reader->run.stage == RUN_INTERVALS)
		return form == FORM_HUMAN &&
		       time_precedes(reader->line.time, buffer_text(&reader->run.time));
	return reader->line.time.size > 0 ||
	       (reader->run.stage == RUN_FOOTER && kind != LINE_FOOTER);
}

/* False if the row is not to be written. */
static bool take_row(struct perf_reader *reader, struct text text, enum line_kind kind, char form)
{
	struct line *line = &reader->line;
	struct context *context = &reader->context;

	if (reader->input->unterminated && !check_last_line(reader, text, form))
		return false;
	if (kind == LINE_COUNTER && line->time.size == 0 &&
	    run_is_in_doubt(&reader->run, line, context)) {
		text = hold_line(reader, text);
		run_look_ahead(&reader->run, line, reader->input, context);
	}
	if (!reader->run.titled && !context->in_report)
		reader->title.subject.size = 0;
	if (may_change_locale(reader, kind, form))
		locale_forget(&reader->locale);
	if (!settle_numbers(reader, &text, kind, form))
		return false;
	if (text_is(line->unit, "n/a"))
		line->unit.size = 0;
	enum run_step step = run_place(&reader->run, line, kind, form, context);
	if (step == RUN_CONTINUES && reader->had_runtime && line->runtime.size == 0 &&
	    line->time.size > 0)
		return fail_on(reader, text); /* it only looks like a line of an old version */
	context->form = form;
	context->last = kind;
	context->in_report &= kind != LINE_FOOTER;
	context->has_columns |= line->traits.aligned;
	reader->awaits_footer = kind == LINE_FOOTER && !text_is(line->event, "sys");
	reader->text = text;
	reader->rows++;
	reader->had_runtime = line->runtime.size > 0;
	reader->begins_run = step == RUN_BEGINS;
	reader->is_open = step != RUN_REPEATS && form == FORM_HUMAN && line->note.size > 0 &&
	                  line->running.size + line->variance.size == 0;
	return step != RUN_REPEATS;
}

static void end_report(struct perf_reader *reader, bool forgiven)
{
	static const char hint[] = "it was cut, or several processes wrote at once";

	if (reader->context.in_report && forgiven)
		input_warn(reader->input, "the report from line %zu has no footer: %s",
		           reader->title.line, hint);
	else if (reader->context.in_report)
		input_fail_cut(reader->input, "the report from line %zu has no footer: %s",
		               reader->title.line, hint);
	reader->context.in_report = false;
}

static void begin_report(struct perf_reader *reader, struct text text, const char *start)
{
	struct text margin = text_trim(text_between(text.data, start));

	end_report(reader, reader->forgives_cuts);
	buffer_set(&reader->margin,
	           text_between(text.data, margin.size ? text_end(margin) : text.data));
	reader->context = (struct context){.form = FORM_HUMAN,
	                                   .in_report = true,
	                                   .is_indented = start > text.data && is_blank(start[-1]),
	                                   .margin = buffer_text(&reader->margin)};
	reader->run.titled = true;
	title_begin(&reader->title, text_between(start, text_end(text)), reader->input->line);
}

/* Whether a count follows what the command printed with no newline. */
static bool holds_count(struct text text)
{
	for (struct text last = text_word(&text), word; (word = text_word(&text)).size > 0;
	     last = word)
		if (starts_value(last) && (is_known_unit(word) || is_known_event(word)))
			return true;
	return false;
}

/* Whether a line that no form could read starts as the counters around it do. */
static bool resembles_counter(const struct perf_reader *reader, struct text text)
{
	struct text word = text_word(&text);

	if (reader->context.in_report)
		return starts_value(word) || place_kind(word) != PLACE_NONE || holds_count(text);
	return reader->run.stage == RUN_INTERVALS && time_size(word) > 0 &&
	       (reader->context.form == FORM_HUMAN
	                ? starts_value(text_trim(text))
	                : word.data[time_size(word)] == reader->context.form);
}

static bool starts_like_perf(struct text text)
{
	return starts_value(text) || text_starts(text, "{") || text_starts(text, "CPU") ||
	       text_starts(text, "summary") ||
	       (text.size > 1 && strchr("SN", text.data[0]) && is_digit(text.data[1]));
}

static bool take_heading(struct perf_reader *reader, struct text text)
{
	const char *title = title_find(text);

	if (title) {
		begin_report(reader, text, title);
	} else if (forms_is_file_start(text)) {
		end_report(reader, reader->forgives_cuts);
		reader->run.stage = RUN_NONE;
	} else if (reader->run.intervals == 1 && forms_is_interval_header(text)) {
		reader->run.headed = reader->context.form == FORM_HUMAN && !reader->clears_screen;
	} else {
		return false;
	}
	locale_forget(&reader->locale);
	return true;
}

static void take_foreign(struct perf_reader *reader, struct text text, bool is_damaged)
{
	bool follows_perf = reader->context.last != LINE_FOREIGN;

	if (reader->input->unterminated &&
	    (is_damaged || (follows_perf && starts_like_perf(text_trim(text)))))
		fail_cut(reader, text);
	else if (is_damaged || resembles_counter(reader, text))
		fail_on(reader, text);
	else if (forms_tells_of_signal(text))
		input_warn(reader->input,
		           "a signal ended a program, so the counts may be of a run that did not "
		           "finish: %s",
		           quote(text_trim(text)).string);
	reader->clears_screen |= text_find(text, "\033[2J") != NULL;
	reader->awaits_footer = false;
	reader->context.last = LINE_FOREIGN;
}

/* Joins a fragment and the line after it. */
static enum line_kind complete(struct perf_reader *reader, struct text *text, char *form)
{
	struct text end;

	*text = hold(reader, *text);
	if (!rank_streams_line(&reader->streams, &end)) {
		fail_cut(reader, *text);
		return LINE_REMARK;
	}
	buffer_add(&reader->held, end);
	*text = buffer_text(&reader->held);
	enum line_kind kind = forms_parse(*text, &reader->context, &reader->line, form);
	return kind == LINE_COUNTER ? kind : LINE_DAMAGED;
}

/* A Markdown fence or a prompt, which no cut would leave. */
static bool is_end_of_paste(struct text text)
{
	return text_is(text, "```") || text_is(text, "~~~") || text_is(text_trim(text), "$");
}

/* Where lines repeat, and nothing above one changes how it is read. */
static bool is_amid_intervals(const struct perf_reader *reader)
{
	return reader->run.stage == RUN_INTERVALS && !reader->context.in_report &&
	       !reader->input->unterminated;
}

/* A comment starts in the first column, or follows no counter. */
static bool may_hold_note(const struct perf_reader *reader, struct text text, enum line_kind kind)
{
	return (kind == LINE_SEQUEL || kind == LINE_REMARK) && text.data[0] != '#' &&
	       (reader->context.in_report || reader->context.last == LINE_COUNTER);
}

/* Not inlined, to keep the path of the lines that repeat short. */
__attribute__((noinline)) static enum perf_event take_new_line(struct perf_reader *reader,
                                                               struct text whole)
{
	struct text text = forms_strip(whole, &reader->context);
	bool is_empty = span_of(text, '\t', ' ') == text.size, was_open = reader->is_open;
	char form;

	reader->unterminated |= reader->input->unterminated && !is_end_of_paste(whole);
	if (reader->title.is_open) {
		title_extend(&reader->title, text);
		return PERF_DONE;
	}
	if (is_empty)
		return PERF_DONE;
	enum line_kind kind = forms_parse(text, &reader->context, &reader->line, &form);
	reader->is_open = false;
	if ((kind != LINE_COUNTER || reader->line.time.size == 0) && take_heading(reader, whole))
		return PERF_DONE;
	if (kind == LINE_FRAGMENT)
		kind = complete(reader, &text, &form);
	else if (kind == LINE_COUNTER && reader->line.time.size > 0 &&
	         reader->line.traits.certain && text.size == whole.size &&
	         is_amid_intervals(reader))
		shapes_learn(&reader->shapes, text, &reader->line, form);
	if (kind == LINE_COUNTER || kind == LINE_FOOTER)
		return take_row(reader, text, kind, form) ? PERF_ROW : PERF_DONE;
	reader->text = text;
	if (kind == LINE_SEQUEL && was_open) {
		reader->is_open = reader->line.running.size + reader->line.variance.size == 0;
		if (!reader->is_open && settle_numbers(reader, &text, kind, form))
			return PERF_PERCENTAGES;
	} else if (kind == LINE_STRAY) {
		input_warn(reader->input,
		           "left out %s, which is inside a report but not in its columns",
		           quote(text_trim(text)).string);
	} else if (kind == LINE_FOREIGN || kind == LINE_DAMAGED) {
		take_foreign(reader, text, kind == LINE_DAMAGED);
	}
	return reader->gives_notes && may_hold_note(reader, text, kind) ? PERF_NOTE : PERF_DONE;
}

/* PERF_DONE if the line has nothing to report. */
static enum perf_event take_line(struct perf_reader *reader, struct text text)
{
	char form = reader->context.form;

	if (!is_amid_intervals(reader) ||
	    !shapes_recall(&reader->shapes, text, &reader->line, form))
		return take_new_line(reader, text);
	reader->is_open = false;
	return take_row(reader, text, LINE_COUNTER, form) ? PERF_ROW : PERF_DONE;
}

static bool next_line(struct perf_reader *reader, struct text *text)
{
	reader->input->in_report = reader->context.in_report || reader->awaits_footer ||
	                           reader->context.last == LINE_COUNTER;
	return rank_streams_line(&reader->streams, text);
}

/* Threads come and go, but every interval has the same events at all other places. */
static bool has_short_interval(const struct run *run)
{
	return run->stage == RUN_INTERVALS && run->rows < run->rows_before && !run->has_threads;
}

static void end_stream(struct perf_reader *reader)
{
	struct input *input = reader->input;

	end_report(reader, false);
	if (!input->failure && has_short_interval(&reader->run))
		input_warn(input,
		           "the last interval has %zu of %zu counts, so the input may be cut",
		           reader->run.rows, reader->run.rows_before);
	reader->context = (struct context){0};
	reader->run.stage = RUN_NONE;
	reader->run.titled = reader->title.is_open = reader->is_open = false;
	reader->had_runtime = reader->awaits_footer = false;
	locale_forget(&reader->locale);
}

static void end_input(const struct perf_reader *reader)
{
	struct input *whole = reader->streams.whole;

	if (reader->rows == 0) {
		whole->line = 0;
		input_fail(whole,
		           "no counters of perf stat here; it prints them to standard error, "
		           "or to the file of its -o, and not with --metric-only");
	} else if (reader->unterminated && !whole->failure) {
		input_warn(whole, "the last line has no newline, so the input may be cut");
	}
}

__attribute__((flatten)) enum perf_event perf_next(struct perf_reader *reader)
{
	if (!reader->input) {
		reader->input = rank_streams_next(&reader->streams);
		reader->input->is_job_log = true;
	}
	do {
		for (struct text text; next_line(reader, &text);) {
			enum perf_event event = take_line(reader, text);

			if (event != PERF_DONE)
				return event;
		}
		end_stream(reader);
	} while ((reader->input = rank_streams_next(&reader->streams)));
	end_input(reader);
	return PERF_DONE;
}

void perf_free(struct perf_reader *reader)
{
	run_free(&reader->run);
	shapes_free(&reader->shapes);
	buffer_free(&reader->title.subject);
	buffer_free(&reader->margin);
	buffer_free(&reader->held);
}
