#include "filters/darshan/darshan2tsv/totals.h"

#include <inttypes.h>
#include <math.h>

#include "common/base/memory.h"
#include "filters/darshan/darshan2tsv/impossible.h"
#include "filters/darshan/darshan2tsv/lustre.h"
#include "filters/darshan/darshan2tsv/tally.h"

/* What one record says. */
struct usage {
	struct sums sums;
	union word stored[ROLE_COUNT]; /* the last counter of each role, even if impossible */
	union word sound[ROLE_COUNT];  /* the same, or 0 if it is that or missing */
};

bool sums_add(struct sums *sums, const struct sums *more)
{
	bool fits = true;

	for (size_t role = 0; role < READ_TIME; role++)
		if (more->of[role].integer <= INT64_MAX - sums->of[role].integer)
			sums->of[role].integer += more->of[role].integer;
		else
			fits = false;
	for (size_t role = READ_TIME; role < SUMMED_ROLES; role++)
		sums->of[role].real += more->of[role].real;
	return fits;
}

/*
 * Darshan takes every open to be at offset 0, even one for appending, and does not count the first
 * read or write there as sequential.
 */
double sums_backward(const struct sums *sums, int64_t ranks)
{
	double opens = fmax((double)ranks, (double)sums->of[OPENS].integer);

	return sums_operations(sums) - (double)sums->of[SEQUENTIAL].integer -
	       fmin(opens, (double)sums->of[READS].integer) -
	       fmin(opens, (double)sums->of[WRITES].integer);
}

double layer_bandwidth(const struct layer *layer)
{
	return layer->slowest_time != 0 ? sums_bytes(&layer->sums) / (1 << 20) / layer->slowest_time
	                                : 0;
}

/* One record. */

/* If all was in order: at most once for each open, and as often as the bytes cover the file. */
static int64_t count_whole_reads(const struct usage *usage)
{
	int64_t last = usage->sound[LAST_BYTE_READ].integer, opens = usage->sums.of[OPENS].integer;
	int64_t passes = last > 0 ? usage->sums.of[BYTES_READ].integer / (last + 1) : 0;

	if (sums_backward(&usage->sums, 1) > 0)
		return 0;
	return passes < opens ? passes : opens;
}

static void take_usage(struct usage *usage, struct reader *reader)
{
	const struct counter *counters = modules[reader->record.module].counters;
	union word *sums = usage->sums.of;

	*usage = (struct usage){0};
	for (size_t i = 0; i < reader->layout.count; i++) {
		enum role role = counters[i].role;
		union word value = reader->record.values[i];

		if (role == NO_ROLE || (role >= SLOWEST_TIME && reader->record.rank != SHARED_RANK))
			continue;
		usage->stored[role] = value;
		if (value.bits == reader->layout.fields[i].missing.bits ||
		    impossible_check(reader, i))
			continue;
		usage->sound[role] = value;
		/* No two times have one role, and the counts are below 2^60. */
		if (role < SUMMED_ROLES)
			sums[role].bits += value.bits;
	}
	sums[READS].integer += sums[INDEPENDENT_READS].integer;
	sums[WRITES].integer += sums[INDEPENDENT_WRITES].integer;
	sums[WHOLE_READS].integer = count_whole_reads(usage);
}

static struct text keep(struct totals *totals, struct text text)
{
	strings_add(&totals->copies, text_copy(text));
	return (struct text){totals->copies.items[totals->copies.count - 1], text.size};
}

static void start_file(struct totals *totals)
{
	const struct record *record = &totals->reader.record;
	struct location location = record->location;

	if (record->module == DFS || record->module == DAOS)
		location = (struct location){keep(totals, location.path),
		                             keep(totals, location.mount), location.fs};
	totals->files = grow(totals->files, &totals->file_capacity, totals->file_count + 1,
	                     sizeof *totals->files);
	totals->files[totals->file_count++] = (struct file){record->module, record->id, location};
}

/*
 * A shared record does not split its slowest rank's time. That rank is taken to have the usual
 * share of metadata, unless moving its bytes leaves less time than that.
 */
static double guess_meta_time(const struct sums *sums, double time, double bytes)
{
	double meta = sums->of[META_TIME].real, all = sums_time(sums);
	double moving = bytes > 0 ? (all - meta) * bytes / fmax(bytes, sums_bytes(sums)) : 0;

	return meta > 0 ? fmax(0, fmin(time * meta / all, time - moving)) : 0;
}

static void add_to_file(struct file *file, const struct reader *reader, const struct usage *usage)
{
	bool shared = reader->record.rank == SHARED_RANK;
	int64_t rank = shared ? usage->sound[SLOWEST_RANK].integer : reader->record.rank;
	double bytes =
		shared ? (double)usage->sound[SLOWEST_BYTES].integer : sums_bytes(&usage->sums);
	double time = shared ? usage->sound[SLOWEST_TIME].real : sums_time(&usage->sums);
	int64_t all = reader->log.job.ranks;

	if (file->ranks == 0 || time > file->slowest_time) {
		file->slowest_time = time;
		file->slowest_meta_time = guess_meta_time(&usage->sums, time, bytes);
		file->slowest_rank = rank;
	}
	if (file->ranks == 0 || bytes > file->busiest_bytes) {
		file->busiest_bytes = bytes;
		file->busiest_rank = rank;
	}
	file->ranks = shared && all > 0 && all <= MOST_RANKS ? all : file->ranks + 1;
	sums_add(&file->sums, &usage->sums); /* the layer's sums overflow first */
}

/* One module. */

static bool has_role(enum module_id module, enum role role)
{
	const struct counter *counter = modules[module].counters;

	while (counter->name && counter->role != role)
		counter++;
	return counter->name != NULL;
}

/* The slowest rank's time on files of its own, plus the slowest rank's on each shared file. */
struct estimate {
	struct tally own;
	double shared;
};

static void estimate_add(struct estimate *estimate, int64_t rank, const union word *values)
{
	if (rank == SHARED_RANK)
		estimate->shared += values[SLOWEST_TIME].real;
	else
		*tally_at(&estimate->own, (uint64_t)rank) +=
			values[META_TIME].real + values[READ_TIME].real + values[WRITE_TIME].real;
}

static double estimate_finish(struct estimate *estimate)
{
	double time = estimate->shared + tally_greatest(&estimate->own);

	tally_free(&estimate->own);
	return time;
}

static void read_layer(struct totals *totals, enum detail detail)
{
	struct reader *reader = &totals->reader;
	const struct record *record = &reader->record;
	struct layer *layer = &totals->layers[record->module];
	uint64_t impossible_before = reader->impossible;
	size_t first_file = totals->file_count;
	struct estimate stored = {0}, sound = {0};
	struct dictionary ids = {0};

	for (struct usage usage; reader_next(reader); layer->records++) {
		take_usage(&usage, reader);
		if (!sums_add(&layer->sums, &usage.sums))
			input_fail(reader->input, "the %s counters add up to more than 2^63",
			           modules[record->module].name);
		estimate_add(&stored, record->rank, usage.stored);
		estimate_add(&sound, record->rank, usage.sound);
		if (detail == BY_LAYER)
			continue;
		size_t number = first_file + dictionary_add(&ids, TEXT_OF_OBJECT(record->id));
		if (number == totals->file_count)
			start_file(totals);
		add_to_file(&totals->files[number], reader, &usage);
	}
	layer->slowest_time = estimate_finish(&stored);
	layer->sound_time = estimate_finish(&sound);
	layer->files = ids.count;
	layer->impossible = reader->impossible - impossible_before;
	layer->has_sizes = has_role(record->module, READ_SIZES);
	dictionary_free(&ids);
}

static void read_stripes(struct reader *reader, struct tally *stripes)
{
	while (reader_next(reader)) {
		double *widest = tally_at(stripes, reader->record.id);

		*widest = fmax(*widest, fmin((double)lustre_widest(&reader->record), INT32_MAX));
	}
}

/* The job. */

/* A layer's time includes that of those beneath it, and its waits for other ranks. */
static void add_up_job(struct totals *totals)
{
	const struct layer *layers = totals->layers;
	unsigned present = totals->reader.present;
	double beneath =
		layers[POSIX].sound_time + fmax(layers[DFS].sound_time, layers[DAOS].sound_time);
	double arrays = layers[H5D].sound_time + layers[PNETCDF_VAR].sound_time;

	totals->io_time =
		fmax(fmax(arrays, layers[MPIIO].sound_time), beneath) + layers[STDIO].sound_time;
	totals->storage = present & LAYER_MODULES & ~modules_above(present);
	for (enum module_id module = 0; module < MODULE_COUNT; module++)
		if (modules_have(totals->storage, module) &&
		    !sums_add(&totals->job, &layers[module].sums))
			input_fail(totals->reader.input, "the counters add up to more than 2^63");
}

static int costlier_first(const void *first, const void *second)
{
	const struct file *a = first, *b = second;

	if (a->slowest_time != b->slowest_time)
		return a->slowest_time > b->slowest_time ? -1 : 1;
	if (a->module != b->module)
		return a->module < b->module ? -1 : 1;
	return (a->id > b->id) - (a->id < b->id);
}

static void finish_files(struct totals *totals, struct tally *stripes)
{
	struct file *end = totals->files + totals->file_count;
	struct tally mpiio_bytes = {0};

	for (struct file *file = totals->files; file < end; file++)
		if (file->module == MPIIO && !modules_have(totals->reader.partial, MPIIO))
			*tally_at(&mpiio_bytes, file->id) = sums_bytes(&file->sums);
	for (struct file *file = totals->files; file < end; file++) {
		file->stripes = (int64_t)tally_find(stripes, file->id);
		file->mpiio_bytes = tally_find(&mpiio_bytes, file->id);
	}
	tally_free(&mpiio_bytes);
	qsort(totals->files, totals->file_count, sizeof *totals->files, costlier_first);
}

void totals_read(struct totals *totals, struct input *input, unsigned set, enum detail detail)
{
	struct reader *reader = &totals->reader;
	struct tally stripes = {0};

	set = (set & LAYER_MODULES) | (detail >= BY_FILE ? 1U << LUSTRE : 0) |
	      (detail >= OVER_TIME ? ACTIVITY_MODULES : 0);
	reader_start(reader, input, set, detail == BY_LAYER ? WITHOUT_NAMES : WITH_NAMES);
	while (reader_next_module(reader))
		if (reader->record.module == LUSTRE)
			read_stripes(reader, &stripes);
		else if (modules_have(ACTIVITY_MODULES, reader->record.module))
			activity_read(&totals->activity, reader);
		else
			read_layer(totals, detail);
	if (reader->impossible > 0)
		input_warn(input,
		           "the sums leave out %" PRIu64
		           " impossible value%s, but a layer's bandwidth is darshan-parser's, "
		           "which does not",
		           reader->impossible, reader->impossible == 1 ? "" : "s");
	reader_finish(reader);
	add_up_job(totals);
	if (totals->file_count > 0)
		finish_files(totals, &stripes);
	tally_free(&stripes);
}

void totals_free(struct totals *totals)
{
	for (size_t i = 0; i < totals->copies.count; i++)
		free((void *)totals->copies.items[i]);
	free(totals->copies.items);
	free(totals->files);
	activity_free(&totals->activity);
	reader_free(&totals->reader);
}
