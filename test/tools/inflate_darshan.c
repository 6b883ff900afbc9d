/*
 * usage: inflate_darshan < LOG
 * The floor for the Darshan readers: zlib inflates all regions of a log of format 3.41, and this
 * prints how many bytes that gave.
 */
#include <stdio.h>
#include <zlib.h>

#include "common/base/report.h"
#include "common/io/input.h"

enum { HEADER_SIZE = 1328 };

int main(void)
{
	static Bytef inflated[64 * 1024];
	unsigned long long total = 0;
	z_stream stream = {0};
	struct input input;

	input_open(&input, "-");
	if (input_skip(&input, HEADER_SIZE) < HEADER_SIZE || inflateInit(&stream) != Z_OK)
		die("cannot start");
	for (struct text stored; (stored = input_peek(&input, 1)).size > 0;) {
		stream.next_in = (Bytef *)stored.data;
		stream.avail_in = (uInt)stored.size;
		stream.next_out = inflated;
		stream.avail_out = sizeof inflated;
		int status = inflate(&stream, Z_NO_FLUSH);
		if (status == Z_STREAM_END)
			inflateReset(&stream);
		else if (status != Z_OK)
			die("a region does not inflate");
		total += sizeof inflated - stream.avail_out;
		input_skip(&input, stored.size - stream.avail_in);
	}
	printf("%llu\n", total);
	inflateEnd(&stream);
	input_finish(&input);
	return 0;
}
