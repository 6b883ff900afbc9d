#include "filters/apmpi2tsv/header.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/format.h"

enum {
	MAGIC = 6567223,
	VERSION_SIZE = 8,
	SIGNATURE_SIZE = 16, /* the version and the magic */
	COMPRESSION_AT = 16,
	METADATA_SIZE = 1024,
	JOB_SIZE = 4096,
	NANOSECONDS = 1000000000,
};

/* Modules by slot, under the names that darshan-parser gives them today. */
static const char *const modules_300[MOST_SLOTS] = {NULL,           "POSIX",     "MPI-IO", "H5F",
                                                    "PNETCDF_FILE", "BG/Q",      "LUSTRE", "STDIO",
                                                    "DXT_POSIX",    "DXT_MPIIO", "MDHIM"};
static const char *const modules_320[MOST_SLOTS] = {
	NULL,    "POSIX",     "MPI-IO",    "H5F",   "H5D",  "PNETCDF_FILE", "BG/Q",   "LUSTRE",
	"STDIO", "DXT_POSIX", "DXT_MPIIO", "MDHIM", "APXC", "APMPI",        "HEATMAP"};
static const char *const modules_341[MOST_SLOTS] = {
	NULL,          "POSIX", "MPI-IO", "H5F",     "H5D",       "PNETCDF_FILE",
	"PNETCDF_VAR", "BG/Q",  "LUSTRE", "STDIO",   "DXT_POSIX", "DXT_MPIIO",
	"MDHIM",       "APXC",  "APMPI",  "HEATMAP", "DFS",       "DAOS"};

/* A header ends with the names' extent, each slot's extent, and each slot's module version. */
struct layout {
	const char *version;
	size_t flags_at, names_at, slots;
	const char *const *modules;
	bool has_nanoseconds;
};

static const struct layout layouts[] = {
	{"3.00", 20, 24, 16, modules_300, false}, {"3.10", 20, 24, 16, modules_300, false},
	{"3.20", 20, 24, 16, modules_320, false}, {"3.21", 20, 24, 16, modules_320, false},
	{"3.41", 24, 32, 64, modules_341, true},
};

/* Development builds of 2022 put the new header before the old job record and slots. */
static const struct layout early_341 = {"3.41", 24, 32, 64, modules_320, false};

/* The header. */

static bool has_magic(struct text bytes, bool swapped)
{
	return bytes.size >= SIGNATURE_SIZE && header_word(&(struct header){.swapped = swapped},
	                                                   bytes.data + VERSION_SIZE) == MAGIC;
}

/* Such as "3.41" and a NUL, which no text holds. */
static bool has_version(struct text bytes)
{
	return bytes.size > 4 && is_digit(bytes.data[0]) && bytes.data[1] == '.' &&
	       is_digit(bytes.data[2]) && is_digit(bytes.data[3]) && bytes.data[4] == '\0';
}

bool header_is_next(struct input *input)
{
	struct text bytes = input_peek(input, SIGNATURE_SIZE);

	return has_version(bytes) || has_magic(bytes, false) || has_magic(bytes, true);
}

static bool find_layout(struct header *header, struct input *input)
{
	struct text bytes = input_peek(input, SIGNATURE_SIZE);

	if (bytes.size < SIGNATURE_SIZE)
		return input_fail_cut(input, "the log is cut short inside its header");
	struct text version = {bytes.data, strnlen(bytes.data, VERSION_SIZE)};
	if (text_starts(version, "1.") || text_starts(version, "2."))
		return input_fail(input,
		                  "this is a Darshan %c log (format %s), from before APMPI; only "
		                  "the logs of Darshan 3 can be read",
		                  version.data[0], quote(version).string);
	header->swapped = has_magic(bytes, true);
	if (!has_magic(bytes, header->swapped))
		return input_fail(input, "not a Darshan log: its magic number is wrong");
	for (size_t i = 0; i < COUNT_OF(layouts); i++)
		if (text_is(version, layouts[i].version)) {
			header->layout = &layouts[i];
			return true;
		}
	return input_fail(
		input, "the log's format version %s is unknown; try the text of its darshan-parser",
		quote(version).string);
}

static uint32_t half_word(const struct header *header, const char *bytes)
{
	uint32_t half;

	memcpy(&half, bytes, sizeof half);
	return header->swapped ? __builtin_bswap32(half) : half;
}

static struct extent take_extent(const struct header *header, const char **at)
{
	struct extent extent = {header_word(header, *at), header_word(header, *at + 8)};

	*at += 16;
	return extent;
}

static bool read_map(struct header *header, struct input *input)
{
	const struct layout *layout = header->layout;
	size_t size = layout->names_at + 16 + layout->slots * (16 + 4);
	struct text bytes = input_peek(input, size);

	if (bytes.size < size)
		return input_fail_cut(input, "the log is cut short inside its header");
	unsigned compression = (unsigned char)bytes.data[COMPRESSION_AT];
	if (compression >= COMPRESSION_COUNT)
		return input_fail(input, "the log's compression method %u is unknown", compression);
	header->compression = (enum compression)compression;
	if (!region_supports(header->compression))
		return input_fail(input, "the log has bzip2 regions, and this build has no libbz2; "
		                         "rebuild with it, or run darshan-convert on the log");

	const char *flags = bytes.data + layout->flags_at, *at = bytes.data + layout->names_at;
	header->partial_slots =
		layout->slots > 32 ? header_word(header, flags) : half_word(header, flags);
	header->names = take_extent(header, &at);
	for (size_t slot = 0; slot < layout->slots; slot++)
		header->modules[slot] = take_extent(header, &at);
	for (size_t slot = 0; slot < layout->slots; slot++)
		header->module_versions[slot] = half_word(header, at + 4 * slot);
	header->size = input_skip(input, size);
	return true;
}

static void list_modules(const struct header *header, struct profile *profile)
{
	for (size_t slot = 1; slot < header->layout->slots; slot++) {
		const char *name = header->layout->modules[slot];
		bool partial = header->partial_slots >> slot & 1;
		char unknown[FORMAT_SIZE] = "SLOT";
		struct text text =
			name ? text_of(name)
			     : text_between(unknown,
		                            format_unsigned(unknown + strlen(unknown), slot));

		if (partial || header->modules[slot].length > 0)
			profile_add_module(profile, FACT_MODULES, text);
		if (partial)
			profile_add_module(profile, FACT_PARTIAL_MODULES, text);
	}
}

size_t header_apmpi_slot(const struct header *header)
{
	for (size_t slot = 1; header->layout->modules[slot]; slot++)
		if (strcmp(header->layout->modules[slot], "APMPI") == 0)
			return slot;
	return 0;
}

/* The job record: user id, start, end, ranks, job id, metadata, command line, mounts. */

static int64_t take_integer(const struct header *header, const char **at)
{
	*at += 8;
	return (int64_t)header_word(header, *at - 8);
}

static struct number take_time(const struct header *header, const char **at)
{
	int128 seconds = take_integer(header, at);
	int64_t nanoseconds = header->layout->has_nanoseconds ? take_integer(header, at) : 0;

	return number_finite(seconds * NANOSECONDS + nanoseconds, -9);
}

static void set_number(struct profile *profile, enum fact fact, struct number number)
{
	char digits[FORMAT_SIZE];

	buffer_set(&profile->facts[fact], text_between(digits, format_number(digits, number)));
}

/* `record` is padded with NULs. */
static void describe_job(struct header *header, const char *record, struct profile *profile)
{
	const char *at = record;

	if (header->layout->has_nanoseconds && header_word(header, record + 16) >= NANOSECONDS)
		header->layout = &early_341; /* those are the seconds of the end */
	set_number(profile, FACT_USER_ID, number_integer(take_integer(header, &at)));
	struct number start = take_time(header, &at), end = take_time(header, &at);
	profile->ranks = take_integer(header, &at);
	set_number(profile, FACT_RANKS, number_integer(profile->ranks));
	set_number(profile, FACT_JOB_ID, number_integer(take_integer(header, &at)));
	at += METADATA_SIZE;
	buffer_set(&profile->facts[FACT_COMMAND], (struct text){at, strcspn(at, "\n")});

	set_number(profile, FACT_START, start);
	profile->unfinished = number_sign(end) == 0;
	if (profile->unfinished)
		return;
	set_number(profile, FACT_END, end);
	/* Where there are only whole seconds, Darshan counts both the first and the last. */
	end = number_add(end, number_integer(!header->layout->has_nanoseconds));
	set_number(profile, FACT_RUN_TIME, number_subtract(end, start));
}

/* The map does not have the job region, which runs up to whatever comes first. */
static uint64_t job_length(const struct header *header)
{
	uint64_t end = header->names.offset >= header->size ? header->names.offset : UINT64_MAX;

	for (size_t slot = 1; slot < header->layout->slots; slot++) {
		struct extent module = header->modules[slot];

		if (module.length > 0 && module.offset >= header->size && module.offset < end)
			end = module.offset;
	}
	return end == UINT64_MAX ? REGION_TO_THE_END : end - header->size;
}

static uint64_t read_job(struct header *header, struct input *input, struct profile *profile)
{
	char record[2 * JOB_SIZE] = {0}; /* room to read on to the end, where the checksum is */
	uint64_t length = job_length(header);
	struct region region = region_open(input, header->compression, length);
	size_t size = region_read(&region, record, sizeof record - 1);

	profile->job_damaged = region.state == REGION_DAMAGED || size < METADATA_SIZE;
	if (region.state == REGION_CUT)
		input_fail_cut(input, "the log is cut short inside its job record");
	else if (!profile->job_damaged)
		describe_job(header, record, profile);
	region_close(&region);
	return length - region.left;
}

uint64_t header_read(struct header *header, struct input *input, struct profile *profile)
{
	if (!find_layout(header, input) || !read_map(header, input))
		return 0;
	buffer_add_string(&profile->facts[FACT_VERSION], header->layout->version);
	uint64_t taken = header->size + read_job(header, input, profile);
	list_modules(header, profile);
	return taken;
}
