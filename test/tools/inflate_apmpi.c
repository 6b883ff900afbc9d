/*
 * usage: inflate_apmpi < LOG
 * The floor for apmpi2tsv: only inflates the APMPI region of a little-endian log of format 3.41,
 * and prints how many rank records that gave.
 */
#include <endian.h>
#include <stdio.h>
#include <zlib.h>

#include "common/base/report.h"
#include "common/io/input.h"

enum { EXTENT_AT = 48 + 16 * 14, RECORD_SIZE = 5232 };

int main(void)
{
	static Bytef inflated[64 * 1024];
	uint64_t extent[2], total = 0;
	z_stream stream = {0};
	struct input input;

	input_open(&input, "-");
	struct text header = input_peek(&input, EXTENT_AT + sizeof extent);
	if (header.size < EXTENT_AT + sizeof extent || inflateInit(&stream) != Z_OK)
		die("cannot start");
	memcpy(extent, header.data + EXTENT_AT, sizeof extent);
	input_skip(&input, le64toh(extent[0]));
	for (uint64_t left = le64toh(extent[1]); left > 0;) {
		struct text stored = input_peek(&input, 1);
		uInt offered = (uInt)(stored.size < left ? stored.size : left);

		stream.next_in = (Bytef *)stored.data;
		stream.avail_in = offered;
		stream.next_out = inflated;
		stream.avail_out = sizeof inflated;
		int status = inflate(&stream, Z_NO_FLUSH);
		if (status == Z_STREAM_END)
			inflateReset(&stream);
		else if (status != Z_OK)
			die("the region does not inflate");
		total += sizeof inflated - stream.avail_out;
		left -= input_skip(&input, offered - stream.avail_in);
	}
	printf("%llu\n", (unsigned long long)(total / RECORD_SIZE));
	inflateEnd(&stream);
	input_finish(&input);
	return 0;
}
