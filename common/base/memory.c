#include "common/base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#include "common/base/report.h"

void *allocate(size_t count, size_t size)
{
	void *array = calloc(count ? count : 1, size ? size : 1);

	if (!array)
		die("out of memory");
	return array;
}

void *allocate_large(size_t size)
{
	enum { HUGE_PAGE = 2 * 1024 * 1024, CACHE_LINE = 64 };
	void *block;

	if (posix_memalign(&block, size < HUGE_PAGE ? CACHE_LINE : HUGE_PAGE, size ? size : 1) != 0)
		die("out of memory");
	if (size >= HUGE_PAGE)
		madvise(block, size, MADV_HUGEPAGE);
	return block;
}

void *reallocate(void *array, size_t count, size_t size)
{
	size_t bytes;

	if (__builtin_mul_overflow(count, size, &bytes))
		die("out of memory");
	array = realloc(array, bytes ? bytes : 1);
	if (!array)
		die("out of memory");
	return array;
}

void *grow(void *array, size_t *capacity, size_t wanted, size_t size)
{
	size_t old = *capacity;

	if (array && wanted <= old)
		return array;
	*capacity = wanted > 2 * old ? wanted : 2 * old;
	array = reallocate(array, *capacity, size);
	memset((char *)array + old * size, 0, (*capacity - old) * size);
	return array;
}

char *string_format(const char *format, ...)
{
	char *string;
	va_list arguments;

	va_start(arguments, format);
	int size = vasprintf(&string, format, arguments);
	va_end(arguments);
	if (size < 0)
		die("out of memory");
	return string;
}
