#include "common/io/tar.h"

#include "common/io/signature.h"

enum { LONGEST_EXTENSION = 16 * 1024 * 1024, GNU_MORE_PIECES = 482, GNU_YET_MORE_PIECES = 504 };

struct header {
	char name[100], mode[8], owner[8], group[8], size[12], time[12], checksum[8];
	char type, link[100], magic[8], owner_name[32], group_name[32], device[16];
	char prefix[155], unused[12];
};
_Static_assert(sizeof(struct header) == TAR_BLOCK, "a header is one block");

/* What earlier headers have said of the entry, besides its path and link. */
struct extensions {
	bool has_size, is_sparse;
	uint64_t size;
};

static struct text field(const char *bytes, size_t size)
{
	return (struct text){bytes, strnlen(bytes, size)};
}

static bool fail_damaged(struct input *input)
{
	return input_fail(input, "the tar archive is damaged before offset %llu",
	                  (unsigned long long)input_offset(input));
}

static size_t read_fully(struct input *input, void *to, size_t size)
{
	size_t got = 0, more;

	while (got < size && (more = input_read(input, (char *)to + got, size - got)) > 0)
		got += more;
	return got;
}

static bool read_block(struct input *input, void *block)
{
	return read_fully(input, block, TAR_BLOCK) == TAR_BLOCK ||
	       input_fail_cut(input, "the tar archive is cut short");
}

/*
 * An archive closes with two blocks of zeros, and more up to a whole record. That has 20 blocks,
 * unless its writer chose another size: a power of two, or one that we cannot tell.
 */
static bool is_closing(uint64_t zero_count, uint64_t size)
{
	const uint64_t usual = 20 * TAR_BLOCK, power = size & -size;

	return size % usual != 0 || zero_count < 2 * TAR_BLOCK + (power > usual ? power : usual);
}

/* What follows zeros is read too, or a hole would hide it. */
static bool read_header(struct input *input, struct header *header)
{
	static const char zeros[TAR_BLOCK];
	uint64_t start = input_offset(input), zero_count = 0;
	size_t got;

	while ((got = read_fully(input, header, TAR_BLOCK)) == TAR_BLOCK &&
	       memcmp(header, zeros, TAR_BLOCK) == 0)
		zero_count += TAR_BLOCK;
	bool has_ended = zero_count > 0 && memcmp(header, zeros, got) == 0;
	if (has_ended && is_closing(zero_count, input_offset(input)))
		return false;
	if (!has_ended && got < TAR_BLOCK)
		return input_fail_cut(input, "the tar archive is cut short");
	if (zero_count > 0)
		return input_fail(
			input,
			"the tar archive has %llu zeros from offset %llu, where a file may be "
			"lost; if it is two archives in one, give each by itself",
			(unsigned long long)zero_count, (unsigned long long)start);
	return signature_is_tar((struct text){(const char *)header, TAR_BLOCK}) ||
	       (input->has_wrong_checksums && text_starts(field(header->magic, 6), "ustar")) ||
	       fail_damaged(input);
}

/* Octal digits, or from 8 GiB on a flag and then big-endian bytes. */
static bool parse_size(const struct header *header, uint64_t *size)
{
	bool is_binary = header->size[0] == '\x80';
	struct text digits = is_binary ? (struct text){header->size + 1, sizeof header->size - 1}
	                               : text_trim(field(header->size, sizeof header->size));

	*size = 0;
	for (size_t i = 0; i < digits.size; i++) {
		uint8_t digit = (uint8_t)(digits.data[i] - (is_binary ? 0 : '0'));

		if (*size >> 52 || (!is_binary && digit > 7))
			return false;
		*size = *size << (is_binary ? 8 : 3) | digit;
	}
	return true;
}

static bool read_extension(struct input *input, uint64_t size, struct buffer *text)
{
	if (size > LONGEST_EXTENSION)
		return fail_damaged(input);
	for (text->size = 0; text->size < size; text->size += TAR_BLOCK)
		if (!read_block(input, buffer_reserve(text, TAR_BLOCK)))
			return false;
	text->size = (size_t)size;
	return true;
}

static bool apply_pax(struct text key, struct text value, struct tar_entry *entry,
                      struct extensions *extensions)
{
	if (text_is(key, "GNU.sparse.name") || (text_is(key, "path") && !extensions->is_sparse))
		buffer_set(&entry->path, value);
	else if (text_is(key, "linkpath"))
		buffer_set(&entry->link, value);
	extensions->is_sparse |= text_starts(key, "GNU.sparse.");
	if (!text_is(key, "size"))
		return true;
	extensions->has_size = true;
	return text_to_unsigned(value, &extensions->size) && extensions->size >> 60 == 0;
}

/* Each record is "LENGTH KEY=VALUE\n", where the length counts all of it. */
static bool parse_pax(struct text records, struct tar_entry *entry, struct extensions *extensions)
{
	for (uint64_t length; records.size > 0; records = text_after(records, (size_t)length)) {
		struct text rest = records, digits = text_digits(&rest);

		if (!text_to_unsigned(digits, &length) || length > records.size ||
		    length < digits.size + 2)
			return false;
		struct text value = text_between(rest.data + 1, records.data + length - 1);
		struct text key = text_cut(&value, '=');
		if (!apply_pax(key, value, entry, extensions))
			return false;
	}
	return true;
}

static bool extend(struct input *input, char type, struct tar_entry *entry,
                   struct extensions *extensions)
{
	struct buffer text = {0};

	if (read_extension(input, entry->size, &text)) {
		struct text content = buffer_text(&text);

		if (type == 'L' || type == 'K')
			buffer_set(type == 'L' ? &entry->path : &entry->link,
			           field(content.data, content.size));
		else if (type != 'g' && !parse_pax(content, entry, extensions))
			fail_damaged(input);
	}
	buffer_free(&text);
	return !input->failure;
}

static enum tar_kind kind_of(char type)
{
	switch (type) {
	case '\0':
	case '0':
	case '7':
		return TAR_FILE;
	case '1':
		return TAR_HARD_LINK;
	case '2':
		return TAR_SYMBOLIC_LINK;
	case 'S':
	case 'M':
		return TAR_PIECES;
	default:
		return TAR_OTHER;
	}
}

static void describe(const struct header *header, const struct extensions *extensions,
                     struct tar_entry *entry)
{
	if (entry->path.size == 0) {
		if (text_is(field(header->magic, 6), "ustar") && *header->prefix) {
			buffer_add(&entry->path, field(header->prefix, sizeof header->prefix));
			buffer_add_byte(&entry->path, '/');
		}
		buffer_add(&entry->path, field(header->name, sizeof header->name));
	}
	if (entry->link.size == 0)
		buffer_add(&entry->link, field(header->link, sizeof header->link));
	entry->kind = extensions->is_sparse ? TAR_PIECES : kind_of(header->type);
	if (extensions->has_size)
		entry->size = extensions->size;
	if (header->type >= '1' && header->type <= '6') /* links, devices and folders */
		entry->size = 0;
}

static bool skip_sparse_map(struct input *input, const struct header *header)
{
	char block[TAR_BLOCK];

	for (bool more = header->type == 'S' && ((const char *)header)[GNU_MORE_PIECES]; more;
	     more = block[GNU_YET_MORE_PIECES])
		if (!read_block(input, block))
			return false;
	return true;
}

bool tar_next(struct input *input, struct tar_entry *entry)
{
	struct extensions extensions = {0};
	struct header header;

	entry->path.size = entry->link.size = 0;
	while (read_header(input, &header)) {
		if (!parse_size(&header, &entry->size))
			return fail_damaged(input);
		if (!header.type || !strchr("LKxXg", header.type)) {
			describe(&header, &extensions, entry);
			return skip_sparse_map(input, &header);
		}
		if (!extend(input, header.type, entry, &extensions))
			break;
	}
	return false;
}

void tar_entry_free(struct tar_entry *entry)
{
	buffer_free(&entry->path);
	buffer_free(&entry->link);
}
