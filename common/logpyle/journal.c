#include "common/logpyle/journal.h"

#include <endian.h>

/* Offsets in a segment's header, which fills a sector. The first one's sizes hold for all. */
enum { RECORDS = 8, NONCE = 12, OLD_PAGES = 16, SECTOR_SIZE = 20, PAGE_SIZE = 24, HEADER_END = 28 };

/* A record is a page's number, its old content and a checksum of every 200th byte. */
enum { WORD = 4, CHECKSUM_STRIDE = 200 };

static uint32_t word_at(struct text text, size_t offset)
{
	uint32_t word;

	memcpy(&word, text.data + offset, sizeof word);
	return be32toh(word);
}

static bool is_header(struct text text)
{
	return text.size >= HEADER_END && text_starts(text, "\xd9\xd5\x05\xf9\x20\xa1\x63\xd7");
}

static bool restore_page(struct buffer *image, struct text record, size_t page_size, uint32_t sum)
{
	if (record.size < page_size + WORD + WORD)
		return false;
	size_t number = word_at(record, 0);
	for (size_t back = CHECKSUM_STRIDE; back < page_size; back += CHECKSUM_STRIDE)
		sum += (unsigned char)record.data[WORD + page_size - back];
	if (number == 0 || sum != word_at(record, WORD + page_size))
		return false;
	if (number <= image->size / page_size)
		memcpy(image->data + (number - 1) * page_size, record.data + WORD, page_size);
	return true;
}

void journal_roll_back(struct buffer *image, struct text journal)
{
	if (!is_header(journal))
		return;
	size_t sector = word_at(journal, SECTOR_SIZE), page_size = word_at(journal, PAGE_SIZE);
	if (sector < HEADER_END || sector > 65536 || page_size < 512 || page_size > 65536)
		return;
	if (word_at(journal, OLD_PAGES) <= image->size / page_size)
		image->size = word_at(journal, OLD_PAGES) * page_size;

	for (size_t at = 0; at + sector <= journal.size && is_header(text_after(journal, at));) {
		uint32_t records = word_at(journal, at + RECORDS);
		uint32_t nonce = word_at(journal, at + NONCE);

		for (at += sector; records > 0; records--, at += WORD + page_size + WORD)
			if (!restore_page(image, text_after(journal, at), page_size, nonce))
				return;
		at += (sector - at % sector) % sector;
	}
}
