# shellcheck shell=bash
# Made-up databases, with the tables and columns of the real ones that we read.

# nsys_export FILE: process 77 has two launches on GPU 1, a copy, a set, calls and ranges.
nsys_export() {
	sqlite3 "$1" <<-'EOF'
		CREATE TABLE StringIds (id INTEGER PRIMARY KEY, value TEXT);
		INSERT INTO StringIds VALUES (1, 'void scale<(int)4>(T1 *)'), (2, 'scale'), (3, 'cudaMemcpy_v3020'),
			(4, 'cuMemAlloc_v2'), (5, 'registered'), (6, 'TOKEN=secret');
		CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL (start INTEGER, end INTEGER, deviceId INTEGER, streamId INTEGER,
			globalPid INTEGER, demangledName INTEGER, shortName INTEGER, gridX INTEGER, gridY INTEGER,
			gridZ INTEGER, blockX INTEGER, blockY INTEGER, blockZ INTEGER);
		INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES
			(9007199254740993, 9007199254741000, 1, 7, (1 << 48) + (77 << 24), 1, 2, 8, 2, 1, 32, 4, 1),
			(2000, 5000, 1, 8, (1 << 48) + (77 << 24), 1, 2, 1, 1, 1, 64, 1, 1);
		CREATE TABLE CUPTI_ACTIVITY_KIND_MEMCPY (start, end, deviceId, streamId, globalPid, bytes, copyKind);
		INSERT INTO CUPTI_ACTIVITY_KIND_MEMCPY VALUES (100, 600, 0, 7, 77 << 24, 4097, 12);
		CREATE TABLE CUPTI_ACTIVITY_KIND_MEMSET (start, end, deviceId, streamId, globalPid, bytes);
		INSERT INTO CUPTI_ACTIVITY_KIND_MEMSET VALUES (700, 720, 0, 7, 77 << 24, 8);
		CREATE TABLE CUPTI_ACTIVITY_KIND_RUNTIME (start, end, globalTid, nameId);
		INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME VALUES (90, 690, (77 << 24) + 78, 3), (10, 50, (77 << 24) + 78, 4);
		CREATE TABLE NVTX_EVENTS (start, end, eventType, text, textId, globalTid, domainId);
		INSERT INTO NVTX_EVENTS VALUES (1, NULL, 75, 'NCCL', NULL, 77 << 24, 1), (2, 12, 59, 'step', NULL, 77 << 24, 0),
			(3, NULL, 34, 'mark', NULL, 77 << 24, 0), (4, 9, 60, NULL, 5, 77 << 24, 1);
	EOF
}

# rocpd FILE: process 5120 has two launches on the first GPU, which is agent 2, with counters.
rocpd() {
	sed 's/@/_0a_1b/g' <<-'EOF' | sqlite3 "$1"
		CREATE TABLE rocpd_string@ (id INTEGER PRIMARY KEY, string);
		INSERT INTO rocpd_string@ VALUES (1, 'MEMORY_COPY_HOST_TO_DEVICE'), (2, 'HIP_RUNTIME_API_EXT'), (3, 'hipMalloc'),
			(4, 'MARKER_CORE_RANGE_API'), (5, 'roctxThreadRangeA');
		CREATE TABLE rocpd_info_process@ (id INTEGER PRIMARY KEY, pid, environment);
		INSERT INTO rocpd_info_process@ VALUES (1, 5120, 'TOKEN=secret');
		CREATE TABLE rocpd_info_agent@ (id INTEGER PRIMARY KEY, type_index);
		INSERT INTO rocpd_info_agent@ VALUES (1, 1), (2, 0);
		CREATE TABLE rocpd_info_kernel_symbol@ (id INTEGER PRIMARY KEY, display_name);
		INSERT INTO rocpd_info_kernel_symbol@ VALUES (9, 'void scale<4>(int*) [clone .kd]');
		CREATE TABLE rocpd_kernel_dispatch@ (start, end, pid, agent_id, kernel_id, stream_id, dispatch_id, event_id,
			grid_size_x, grid_size_y, grid_size_z, workgroup_size_x, workgroup_size_y, workgroup_size_z);
		INSERT INTO rocpd_kernel_dispatch@ VALUES (1000, 1500, 1, 2, 9, 3, 1, 11, 250, 8, 1, 32, 4, 1),
			(2000, 2250, 1, 2, 9, 3, 2, 12, 64, 1, 1, 64, 1, 1);
		CREATE TABLE rocpd_memory_copy@ (start, end, pid, name_id, src_agent_id, dst_agent_id, stream_id, size);
		INSERT INTO rocpd_memory_copy@ VALUES (100, 900, 1, 1, 1, 2, 0, 4097);
		CREATE TABLE rocpd_event@ (id INTEGER PRIMARY KEY, category_id, extdata);
		INSERT INTO rocpd_event@ VALUES (21, 2, '{}'), (22, 4, '{"message": "step \"1\""}');
		CREATE TABLE rocpd_region@ (start, end, pid, name_id, event_id);
		INSERT INTO rocpd_region@ VALUES (10, 40, 1, 3, 21), (5, 3005, 1, 5, 22);
		CREATE TABLE rocpd_info_pmc@ (id INTEGER PRIMARY KEY, name);
		INSERT INTO rocpd_info_pmc@ VALUES (1, 'SQ_WAVES'), (2, 'SQ_WAVES'), (3, 'FETCH_SIZE');
		CREATE TABLE rocpd_pmc_event@ (event_id, pmc_id, value);
		INSERT INTO rocpd_pmc_event@ VALUES (11, 1, 10.0), (12, 1, 1.0), (11, 3, 0.5), (11, 2, 6.0);
	EOF
}
