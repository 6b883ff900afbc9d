#include "filters/darshan/apmpi2tsv/listing.h"

#include <inttypes.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/parse.h"

enum {
	MOST_LEADING_LINES = 1000, /* before we call the input something else */
	DECIMALS = 6,
	EXACT_DIGITS = 15, /* of a whole number in a double */
};

/* Comments: "# KEY: VALUE". */

static const struct {
	const char *key;
	enum fact fact;
	bool is_number;
} job_keys[] = {
	{"darshan log version:", FACT_VERSION, true},
	{"exe:", FACT_COMMAND, false},
	{"uid:", FACT_USER_ID, true},
	{"jobid:", FACT_JOB_ID, true},
	{"start_time:", FACT_START, true},
	{"end_time:", FACT_END, true},
	{"nprocs:", FACT_RANKS, true},
	{"run time:", FACT_RUN_TIME, true},
};

static void take_fact(struct listing *listing, enum fact fact, struct text value)
{
	struct profile *profile = listing->profile;

	if (fact == FACT_VERSION && listing->recognised)
		input_fail(listing->input,
		           "the text of a second log starts here; name each as a FILE");
	listing->recognised |= fact == FACT_VERSION;
	profile->unfinished |= fact == FACT_END && text_is(value, "0");
	if (fact == FACT_RANKS)
		text_to_integer(value, &profile->ranks);
	if (!profile->unfinished || (fact != FACT_END && fact != FACT_RUN_TIME))
		buffer_set(&profile->facts[fact], value);
}

static bool read_job_key(struct listing *listing, struct text comment)
{
	struct number number;

	for (size_t i = 0; i < COUNT_OF(job_keys); i++) {
		if (!text_take(&comment, job_keys[i].key))
			continue;
		comment = text_after(comment, text_starts(comment, " "));
		if (job_keys[i].is_number)
			comment = text_trim(comment);
		if (job_keys[i].is_number && !parse_number(comment, '.', &number))
			input_fail(listing->input, "expected a number after '%s', not %s",
			           job_keys[i].key, quote(comment).string);
		take_fact(listing, job_keys[i].fact, comment);
		return true;
	}
	return false;
}

/* "NAME module: 581 bytes ..." or "<UNKNOWN> module (id 18): ...". */
static void read_module(struct listing *listing, struct text comment)
{
	struct text name = text_word(&comment);
	struct buffer *modules = &listing->profile->facts[FACT_MODULES];

	if (text_starts(comment, " module:")) {
		profile_add_module(listing->profile, FACT_MODULES, name);
	} else if (text_take(&comment, " module (id ")) {
		profile_add_module(listing->profile, FACT_MODULES, text_of("SLOT"));
		buffer_add(modules, text_cut(&comment, ')'));
	}
}

static void read_comment(struct listing *listing, struct text comment)
{
	comment = text_between(text_trim(comment).data, text_end(comment));
	if (read_job_key(listing, comment))
		return;
	if (text_starts(comment, "mounted file systems")) {
		listing->past_modules = true;
	} else if (text_take(&comment, "*WARNING*: The ") || text_take(&comment, "*ERROR*: The ")) {
		struct text name = text_word(&comment);

		if (text_starts(comment, " module contains incomplete data"))
			profile_add_module(listing->profile, FACT_PARTIAL_MODULES, name);
	} else if (!listing->past_modules) {
		read_module(listing, comment);
	}
}

/* Data: MODULE RANK ID COUNTER VALUE, then three fields that APMPI leaves empty. */

/* Moves to the next APMPI line. */
static void advance(struct listing *listing)
{
	struct input *input = listing->input;

	for (struct text line; input_line(input, &line);) {
		struct text first = text_word(&line);

		if (text_is(first, "APMPI")) {
			listing->rank = text_word(&line);
			listing->id = text_word(&line);
			listing->counter = text_word(&line);
			line = text_trim(line);
			listing->value = text_cut(&line, '\t');
			if (listing->recognised || text_starts(listing->counter, "MPI_")) {
				listing->recognised = true;
				listing->goes_on = false;
				return;
			}
		} else if (text_is(first, "#") && !input->unterminated) {
			read_comment(listing, line);
		}
		listing->goes_on |= first.size > 0 && !input->unterminated;
		if (!listing->recognised && input->line > MOST_LEADING_LINES)
			break;
	}
	listing->ended = true;
}

/* A whole record ends with a time, so a last line that lacks one of its decimals is cut. */
static bool stops_early(const struct listing *listing)
{
	struct text value = listing->value;

	return listing->ended ||
	       (listing->input->unterminated &&
	        (value.size <= DECIMALS || value.data[value.size - DECIMALS - 1] != '.'));
}

static bool has_id(struct listing *listing, uint64_t expected)
{
	uint64_t id;

	return (text_to_unsigned(listing->id, &id) && id == expected) ||
	       input_fail(listing->input,
	                  "the record id is %s, not %" PRIu64
	                  ": darshan-parser misreads a log in which rank 0 made no MPI call; give "
	                  "the log itself",
	                  quote(listing->id).string, expected);
}

static bool is_counter(const struct listing *listing, const char *name, const char *suffix)
{
	struct text counter = listing->counter;

	return !listing->ended && text_take(&counter, name) && text_is(counter, suffix);
}

/* Records are printed in full and in a fixed order, so each line is known before it is read. */
static bool expect(struct listing *listing, const char *name, const char *suffix)
{
	int64_t rank;

	if (stops_early(listing))
		return input_fail_cut(listing->input,
		                      "the text is cut short before the value of %s%s", name,
		                      suffix);
	if (is_counter(listing, name, suffix) && text_to_integer(listing->rank, &rank) &&
	    rank == listing->last_rank)
		return true;
	return input_fail(listing->input, "expected %s%s of rank %" PRId64 ", not %s of rank %s",
	                  name, suffix, listing->last_rank, quote(listing->counter).string,
	                  quote(listing->rank).string);
}

static bool read_count(struct listing *listing, const char *name, const char *suffix,
                       uint64_t *count)
{
	if (!expect(listing, name, suffix))
		return false;
	if (!text_to_unsigned(listing->value, count))
		return input_fail(listing->input, "%s is not a count",
		                  quote(listing->value).string);
	advance(listing);
	return true;
}

static bool parse_decimal(struct listing *listing, struct number *number)
{
	return parse_plain(listing->value, number) ||
	       (parse_number(listing->value, '.', number) && number->kind == NUMBER_FINITE) ||
	       input_fail(listing->input, "%s is not a number with a decimal point",
	                  quote(listing->value).string);
}

static bool read_time(struct listing *listing, const char *name, const char *suffix,
                      double *microseconds)
{
	struct number time;

	if (!expect(listing, name, suffix) || !parse_decimal(listing, &time))
		return false;
	if (time.exponent < -DECIMALS || !digits_shift(&time.digits, time.exponent + DECIMALS) ||
	    magnitude_of(time.digits) >= power_of_ten(EXACT_DIGITS))
		return input_fail(listing->input,
		                  "%s is not a time with six decimals and under 1e9 s",
		                  quote(listing->value).string);
	*microseconds = (double)(int64_t)time.digits;
	advance(listing);
	return true;
}

static bool read_counts(struct listing *listing, const struct call *call, struct tally *tally)
{
	static const char *const bins[BIN_COUNT] = {
		"_MSG_SIZE_AGG_0_256",   "_MSG_SIZE_AGG_256_1K",  "_MSG_SIZE_AGG_1K_8K",
		"_MSG_SIZE_AGG_8K_256K", "_MSG_SIZE_AGG_256K_1M", "_MSG_SIZE_AGG_1M_PLUS"};
	bool good = read_count(listing, call->name, "_CALL_COUNT", &tally->count);

	if (!call->sized)
		return good;
	good = good && read_count(listing, call->name, "_TOTAL_BYTES", &tally->bytes);
	for (size_t i = 0; good && i < BIN_COUNT; i++)
		good = read_count(listing, call->name, bins[i], &tally->bins[i]);
	return good;
}

static bool read_times(struct listing *listing, const struct call *call, struct tally *tally)
{
	return read_time(listing, call->name, "_TOTAL_TIME", &tally->total_time) &&
	       read_time(listing, call->name, "_MIN_TIME", &tally->min_time) &&
	       read_time(listing, call->name, "_MAX_TIME", &tally->max_time);
}

static bool read_node(struct listing *listing, struct rank *rank)
{
	if (!stops_early(listing) && !text_to_integer(listing->rank, &listing->last_rank))
		return input_fail(listing->input, "%s is not a rank", quote(listing->rank).string);
	if ((!stops_early(listing) && !has_id(listing, RANK_RECORD_ID)) ||
	    !expect(listing, "MPI_PROCESSOR_NAME", ""))
		return false;
	if (listing->value.size > NODE_SIZE)
		return input_fail(listing->input, "the node name %s has over %d bytes",
		                  quote(listing->value).string, NODE_SIZE);
	rank->number = listing->last_rank;
	*(char *)mempcpy(rank->node, listing->value.data, listing->value.size) = '\0';
	advance(listing);
	return true;
}

static bool read_record(struct listing *listing, struct rank *rank)
{
	bool good = read_node(listing, rank);

	for (size_t i = 0; good && i < CALL_COUNT; i++)
		good = read_counts(listing, &calls[i], &rank->tallies[i]);
	for (size_t i = 0; good && i < CALL_COUNT; i++)
		good = read_times(listing, &calls[i], &rank->tallies[i]);
	listing->profile->sync |= good && is_counter(listing, "MPI_BARRIER", "_TOTAL_SYNC_TIME");

	bool sync = listing->profile->sync;
	for (size_t i = 0; good && sync && i < CALL_COUNT; i++)
		good = !calls[i].synced || read_time(listing, calls[i].name, "_TOTAL_SYNC_TIME",
		                                     &rank->tallies[i].sync_time);
	return good && read_time(listing, "MPI_TOTAL_COMM", "_TIME", &rank->totals.time) &&
	       (!sync ||
	        read_time(listing, "MPI_TOTAL_COMM", "_SYNC_TIME", &rank->totals.sync_time));
}

/* Whether that line of the header record was there. */
static bool read_variance(struct listing *listing, const char *suffix, enum fact fact)
{
	struct number variance;

	if (!is_counter(listing, "MPI_TOTAL_COMM", suffix) || stops_early(listing) ||
	    !has_id(listing, HEADER_RECORD_ID) || !parse_decimal(listing, &variance))
		return false;
	if (number_sign(variance) != 0)
		buffer_set(&listing->profile->facts[fact], listing->value);
	advance(listing);
	return true;
}

void listing_start(struct listing *listing)
{
	struct input *input = listing->input;
	struct profile *profile = listing->profile;

	profile->in_microseconds = true;
	listing->last_rank = -1;
	advance(listing);
	if (!listing->recognised) {
		const char *kind = input->line == 0
		                           ? "the input is empty"
		                           : "neither a Darshan log nor the text of darshan-parser";

		input->line = 0;
		input_fail(input, "%s", kind);
	} else if (listing->ended && !listing->past_modules) {
		input_fail_cut(input, "the text is cut short inside its header");
	}
	profile->has_apmpi |= !listing->ended;
	profile->has_header_record = read_variance(listing, "_TIME_VARIANCE", FACT_VARIANCE);
	listing->expects_ranks = profile->has_header_record && profile_is_whole(profile);
	profile->sync = read_variance(listing, "_SYNC_TIME_VARIANCE", FACT_SYNC_VARIANCE);
}

bool listing_next(struct listing *listing, struct rank *rank)
{
	const struct profile *profile = listing->profile;

	if (!listing->ended) {
		bool good = read_record(listing, rank);

		listing->expects_ranks = rank->totals.time != 0 && profile_is_whole(profile);
		return good;
	}
	if (listing->last_rank + 1 >= profile->ranks)
		return false;
	if (listing->expects_ranks)
		input_fail_cut(listing->input,
		               "the text is cut short before rank %" PRId64 " of %" PRId64,
		               listing->last_rank + 1, profile->ranks);
	else if (listing->last_rank >= 0 && !listing->goes_on && profile_is_whole(profile))
		input_warn(listing->input,
		           "the text ends before rank %" PRId64 " of %" PRId64
		           ": either it is cut short, or the last ranks made no call",
		           listing->last_rank + 1, profile->ranks);
	return false;
}
