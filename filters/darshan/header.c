#include "filters/darshan/header.h"

#include "common/base/memory.h"
#include "common/base/report.h"

enum {
	MAGIC = 6567223,
	VERSION_SIZE = 8,
	SIGNATURE_SIZE = 16, /* the version and the magic */
	COMPRESSION_AT = 16,
};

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
static const struct format formats[] = {
	{"3.00", 20, 24, 16, modules_300, .names_have_lengths = true},
	{"3.10", 20, 24, 16, modules_300},
	{"3.20", 20, 24, 16, modules_320},
	{"3.21", 20, 24, 16, modules_320},
	{"3.41", 24, 32, 64, modules_341, .has_nanoseconds = true},
};

const struct format early_341 = {"3.41", 24, 32, 64, modules_320};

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

static bool find_format(struct header *header, struct input *input)
{
	struct text bytes = input_peek(input, SIGNATURE_SIZE);

	if (bytes.size < SIGNATURE_SIZE)
		return input_fail_cut(input, "the log is cut short inside its header");
	struct text version = {bytes.data, strnlen(bytes.data, VERSION_SIZE)};
	if (text_starts(version, "1.") || text_starts(version, "2."))
		return input_fail(input,
		                  "this is a Darshan %c log (format %s); only the logs of Darshan "
		                  "3 can be read",
		                  version.data[0], quote(version).string);
	header->swapped = has_magic(bytes, true);
	if (!has_magic(bytes, header->swapped))
		return input_fail(input, "not a Darshan log: its magic number is wrong");
	for (size_t i = 0; i < COUNT_OF(formats); i++)
		if (text_is(version, formats[i].version)) {
			header->format = &formats[i];
			return true;
		}
	return input_fail(input,
	                  "the log's format version %s is unknown; apmpi2tsv may read the text of "
	                  "its darshan-parser",
	                  quote(version).string);
}

uint32_t header_half_word(const struct header *header, const char *bytes)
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
	const struct format *format = header->format;
	size_t size = format->names_at + 16 + format->slots * (16 + 4);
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

	const char *flags = bytes.data + format->flags_at, *at = bytes.data + format->names_at;
	header->partial_slots =
		format->slots > 32 ? header_word(header, flags) : header_half_word(header, flags);
	header->names = take_extent(header, &at);
	for (size_t slot = 0; slot < format->slots; slot++)
		header->modules[slot] = take_extent(header, &at);
	for (size_t slot = 0; slot < format->slots; slot++)
		header->module_versions[slot] = header_half_word(header, at + 4 * slot);
	header->size = input_skip(input, size);
	return true;
}

bool header_read(struct header *header, struct input *input)
{
	return find_format(header, input) && read_map(header, input);
}

static bool follows_a_region(const struct header *header, uint64_t offset)
{
	for (size_t slot = 1; slot < header->format->slots; slot++)
		if (header->modules[slot].length > 0 && extent_end(header->modules[slot]) == offset)
			return true;
	return extent_end(header->names) == offset;
}

bool header_map_is_whole(const struct header *header)
{
	for (size_t slot = 1; slot < header->format->slots; slot++) {
		struct extent extent = header->modules[slot];
		bool has_version = header->module_versions[slot] > 0;

		if (extent.length == 0
		            ? has_version && extent.offset == 0 && !header_is_partial(header, slot)
		            : !has_version)
			return false;
		if (extent.length > 0 && header->compression != COMPRESSION_NONE &&
		    !follows_a_region(header, extent.offset))
			return false;
	}
	return header->names.offset > 0;
}

size_t header_find_slot(const struct header *header, const char *module)
{
	for (size_t slot = 1; header->format->modules[slot]; slot++)
		if (strcmp(header->format->modules[slot], module) == 0)
			return slot;
	return 0;
}

void header_list_modules(const struct header *header, bool only_partial, struct buffer *list)
{
	const char *comma = "";

	for (size_t slot = 1; slot < header->format->slots; slot++) {
		const char *name = header->format->modules[slot];

		if (only_partial ? !header_is_partial(header, slot)
		                 : !header_has_module(header, slot))
			continue;
		if (name)
			buffer_printf(list, "%s%s", comma, name);
		else
			buffer_printf(list, "%sSLOT%zu", comma, slot);
		comma = ",";
	}
}
