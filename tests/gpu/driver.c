/* Stands between the library and the OpenCL loader, to give a device other limits and to make it fail.
 * The library loads it through OPENCL_DYLIB_PATH, and finds the functions that are not here in the loader.
 *
 *   FAKE_GPU_MEMORY=BYTES     every device is a GPU with this memory of its own, a quarter for one buffer
 *   FAKE_FREE_MEMORY=BYTES    buffers beyond this in all are refused
 *   FAKE_GROUP_SIZE=N, FAKE_LOCAL_MEMORY=BYTES
 *   FAKE_BUILD_OPTIONS=TEXT   more options for the compiler
 *   FAKE_FAIL=NAME, FAKE_FAIL_AT=N   the function's Nth call fails. "lost" fails all calls from the Nth
 *                             on, and "event" says of the Nth command that it ended in an error
 *   FAKE_IDLE=1               no kernel runs, so counts are wrong and only the host's work takes time
 *   FAKE_REPORT=PATH          gets "launches builds peak_bytes bytes_left" at exit
 */
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REAL(name) ((__typeof__(name) *)dlsym(dlopen("libOpenCL.so.1", RTLD_NOW), #name))

static atomic_ullong calls, launches, builds, bytes_held, peak_bytes;

static cl_ulong setting(const char *name) {
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : 0;
}

static int fails(const char *name) {
    const char *chosen = getenv("FAKE_FAIL");
    if (chosen && !strcmp(chosen, "lost")) return ++calls >= setting("FAKE_FAIL_AT");
    return chosen && !strcmp(chosen, name) && ++calls == setting("FAKE_FAIL_AT");
}

__attribute__((destructor)) static void report(void) {
    FILE *file = getenv("FAKE_REPORT") ? fopen(getenv("FAKE_REPORT"), "w") : NULL;
    if (!file) return;
    fprintf(file, "%llu %llu %llu %llu\n", launches + 0, builds + 0, peak_bytes + 0, bytes_held + 0);
    fclose(file);
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void *value, size_t *needed) {
    cl_int status = REAL(clGetDeviceInfo)(device, name, size, value, needed);
    cl_ulong memory = setting("FAKE_GPU_MEMORY"), local = setting("FAKE_LOCAL_MEMORY");
    size_t group = setting("FAKE_GROUP_SIZE");
    if (status || !value) return status;
    if (memory && name == CL_DEVICE_TYPE) *(cl_device_type *)value = CL_DEVICE_TYPE_GPU;
    if (memory && name == CL_DEVICE_HOST_UNIFIED_MEMORY) *(cl_bool *)value = CL_FALSE;
    if (memory && name == CL_DEVICE_GLOBAL_MEM_SIZE) *(cl_ulong *)value = memory;
    if (memory && name == CL_DEVICE_MAX_MEM_ALLOC_SIZE) *(cl_ulong *)value = memory / 4;
    if (local && name == CL_DEVICE_LOCAL_MEM_SIZE) *(cl_ulong *)value = local;
    if (group && name == CL_DEVICE_MAX_WORK_GROUP_SIZE) *(size_t *)value = group;
    return status;
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *status) {
    cl_ulong memory = setting("FAKE_GPU_MEMORY"), free_memory = setting("FAKE_FREE_MEMORY");
    if (fails(__func__)) return *status = CL_OUT_OF_RESOURCES, NULL;
    if (memory && size > memory / 4) return *status = CL_INVALID_BUFFER_SIZE, NULL;
    if (free_memory && bytes_held + size > free_memory) return *status = CL_MEM_OBJECT_ALLOCATION_FAILURE, NULL;
    cl_ulong held = bytes_held += size;
    if (held > peak_bytes) peak_bytes = held;
    return REAL(clCreateBuffer)(context, flags, size, host, status);
}

cl_int clReleaseMemObject(cl_mem buffer) {
    size_t size = 0;
    REAL(clGetMemObjectInfo)(buffer, CL_MEM_SIZE, sizeof size, &size, NULL);
    bytes_held -= size;
    return fails(__func__) ? CL_OUT_OF_RESOURCES : REAL(clReleaseMemObject)(buffer);
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                      void(CL_CALLBACK *notify)(cl_program, void *), void *user) {
    const char *more = getenv("FAKE_BUILD_OPTIONS");
    char all[256];
    if (fails(__func__)) return CL_OUT_OF_RESOURCES;
    builds++;
    snprintf(all, sizeof all, "%s%s%s", options, more ? " " : "", more ? more : "");
    return REAL(clBuildProgram)(program, count, devices, all, notify, user);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                              const size_t *global, const size_t *local, cl_uint waits, const cl_event *list,
                              cl_event *event) {
    if (fails(__func__)) return CL_OUT_OF_RESOURCES;
    if (setting("FAKE_GROUP_SIZE") && *local > setting("FAKE_GROUP_SIZE")) return CL_INVALID_WORK_GROUP_SIZE;
    launches++;
    if (setting("FAKE_IDLE")) return REAL(clEnqueueMarkerWithWaitList)(queue, waits, list, event);
    return REAL(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, global, local, waits, list, event);
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void *pattern, size_t width, size_t at,
                           size_t size, cl_uint waits, const cl_event *list, cl_event *event) {
    if (fails(__func__)) return CL_OUT_OF_RESOURCES;
    return REAL(clEnqueueFillBuffer)(queue, buffer, pattern, width, at, setting("FAKE_IDLE") ? width : size, waits,
                                     list, event);
}

cl_int clGetEventInfo(cl_event event, cl_event_info name, size_t size, void *value, size_t *needed) {
    cl_int status = REAL(clGetEventInfo)(event, name, size, value, needed);
    if (value && name == CL_EVENT_COMMAND_EXECUTION_STATUS && fails("event")) *(cl_int *)value = CL_OUT_OF_RESOURCES;
    return status;
}

#define MAY_FAIL(name, parameters, arguments) \
    cl_int name parameters { return fails(#name) ? CL_OUT_OF_RESOURCES : REAL(name) arguments; }

MAY_FAIL(clEnqueueWriteBuffer,
         (cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t at, size_t size, const void *from,
          cl_uint waits, const cl_event *list, cl_event *event),
         (queue, buffer, blocks, at, size, from, waits, list, event))
MAY_FAIL(clEnqueueReadBuffer,
         (cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t at, size_t size, void *to, cl_uint waits,
          const cl_event *list, cl_event *event),
         (queue, buffer, blocks, at, size, to, waits, list, event))
MAY_FAIL(clSetKernelArg, (cl_kernel kernel, cl_uint index, size_t size, const void *value),
         (kernel, index, size, value))
MAY_FAIL(clWaitForEvents, (cl_uint count, const cl_event *list), (count, list))
MAY_FAIL(clFlush, (cl_command_queue queue), (queue))
MAY_FAIL(clReleaseEvent, (cl_event event), (event))
MAY_FAIL(clReleaseContext, (cl_context context), (context))
