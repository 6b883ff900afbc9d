#include "common/io/signature.h"

#include "common/base/memory.h"

#define BYTES(string) \
	{ \
		string, sizeof(string) - 1 \
	}
#define PIPE(name, command) "this is " name " data; pipe it through: " command
#define LACKING(name, library) \
	"this is " name " data, and perfpipe was built without " library "; pipe it " \
	"through: " name " -dc"

static const struct signature signatures[] = {
	{BYTES("\x1f\x8b"), "gzip", CODEC_GZIP},
	{BYTES("\x28\xb5\x2f\xfd"), "zstd", CODEC_ZSTD, LACKING("zstd", "libzstd")},
	{BYTES("?*M\x18"), "zstd", CODEC_ZSTD, LACKING("zstd", "libzstd")}, /* a skippable frame */
	{BYTES("\3757zXZ\0"), "xz", CODEC_XZ, LACKING("xz", "liblzma")},
	{BYTES("BZh?1AY&SY"), "bzip2", CODEC_BZIP2, LACKING("bzip2", "libbz2")},
	{BYTES("BZh?\x17rE8P\x90"), "bzip2", CODEC_BZIP2, LACKING("bzip2", "libbz2")}, /* empty */
	{BYTES("\x04\x22\x4d\x18"), "lz4", CODEC_COUNT, PIPE("lz4", "lz4 -dc")},
	{BYTES("\x02\x21\x4c\x18"), "lz4", CODEC_COUNT, PIPE("lz4", "lz4 -dc")},
	{BYTES("\x5d\0\0"), "lzma", CODEC_COUNT, PIPE("lzma", "xz -dc")},
	{BYTES("LZIP\1"), "lzip", CODEC_COUNT, PIPE("lzip", "lzip -dc")},
	{BYTES("\x89LZO\0"), "lzop", CODEC_COUNT, PIPE("lzop", "lzop -dc")},
	{BYTES("\x1f\x9d"), "compress", CODEC_COUNT, PIPE("compress (.Z)", "gzip -dc")},
	{BYTES("7z\xbc\xaf\x27\x1c"), "7z", CODEC_COUNT, "this is a 7z archive; unpack it first"},
	{BYTES("PK\3\4"), "zip", CODEC_COUNT,
         "this is a zip archive or a spreadsheet; unpack it, or save it as text"},
};

static bool agree(struct text start, struct text model)
{
	for (size_t i = 0; i < start.size && i < model.size; i++)
		if (model.data[i] != '?' && model.data[i] != start.data[i])
			return false;
	return true;
}

const struct signature *signature_find(struct text start, bool *unsure)
{
	*unsure = false;
	for (size_t i = 0; i < COUNT_OF(signatures); i++) {
		if (!agree(start, signatures[i].start))
			continue;
		*unsure = start.size < signatures[i].start.size;
		return *unsure ? NULL : &signatures[i];
	}
	return NULL;
}

bool signature_is_tar(struct text start)
{
	enum { SUM_AT = 148, SUM_SIZE = 8 };
	long stated = 0, sum = 0, signed_sum = 0; /* old writers added signed bytes */
	size_t at = SUM_AT;

	if (start.size < TAR_BLOCK || !memchr(start.data, '\0', TAR_BLOCK))
		return false;
	while (at < SUM_AT + SUM_SIZE && start.data[at] == ' ')
		at++;
	for (; at < SUM_AT + SUM_SIZE && start.data[at] >= '0' && start.data[at] <= '7'; at++)
		stated = stated * 8 + start.data[at] - '0';
	for (size_t i = 0; i < TAR_BLOCK; i++) {
		int byte = i >= SUM_AT && i < SUM_AT + SUM_SIZE ? ' ' : (uint8_t)start.data[i];

		sum += byte;
		signed_sum += byte < 128 ? byte : byte - 256;
	}
	return stated > 0 && (stated == sum || stated == signed_sum);
}

const char *const signature_endings[] = {"",      ".gz",   ".zst", ".xz",   ".bz2",
                                         ".zstd", ".gzip", ".lz4", ".lzma", ".lz",
                                         ".lzo",  ".Z",    ".7z",  ".zip",  NULL};

struct text signature_plain_name(struct text path)
{
	for (const char *const *ending = signature_endings + 1; *ending; ending++)
		if (text_ends(path, *ending))
			return (struct text){path.data, path.size - strlen(*ending)};
	return path;
}

bool signature_names_archive(struct text path)
{
	return text_ends(signature_plain_name(path), ".tar") || text_ends(path, ".tgz") ||
	       text_ends(path, ".zip") || text_ends(path, ".7z");
}
