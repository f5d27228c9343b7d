/* Stands between the library and the OpenCL loader, to give a device other limits and to make it fail.
 * The library loads it through OPENCL_DYLIB_PATH, and finds the functions that are not here in the loader.
 *
 *   FAKE_GPU_MEMORY=BYTES     every device is a GPU with this memory of its own, a quarter for one buffer
 *   FAKE_FREE_MEMORY=BYTES    buffers beyond this in all are refused
 *   FAKE_CODE=N               failures and refusals have the code -N, in place of CL_INVALID_OPERATION
 *   FAKE_UNUSABLE=CAUSE       the first device that is asked about has an old "version", or no "compiler"
 *   FAKE_GROUP_SIZE=N         the device's limit on a work-group. FAKE_KERNEL_GROUP_SIZE=N is every kernel's
 *   FAKE_LOCAL_MEMORY=BYTES
 *   FAKE_BUILD_OPTIONS=TEXT   more options for the compiler
 *   FAKE_FAIL=NAME, FAKE_FAIL_AT=N   the function's Nth call fails. "lost" fails all calls from the Nth
 *                             on, and "event" says of the Nth command that it ended in an error
 *   FAKE_IDLE=KERNEL          this kernel does nothing. With FAKE_IDLE_FROM=N, from its Nth launch on
 *   FAKE_REPORT=PATH          gets "launches builds peak_bytes bytes_left" at exit
 *
 * Some drivers spin while a call blocks, so it aborts if one would block on a kernel. Some get fills wrong, so it
 * aborts on those too. A new buffer is not zero, as on a real card.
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

static atomic_ullong calls, launches, idle_launches, builds, bytes_held, peak_bytes;
/* A queue belongs to one thread. */
static _Thread_local cl_event running;

static cl_ulong setting(const char *name) {
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : 0;
}

static cl_int failure(void) { return setting("FAKE_CODE") ? -(cl_int)setting("FAKE_CODE") : CL_INVALID_OPERATION; }

static int is_unusable(cl_device_id device, const char *cause) {
    static cl_device_id first;
    if (!first) first = device;
    return device == first && getenv("FAKE_UNUSABLE") && !strcmp(getenv("FAKE_UNUSABLE"), cause);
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
    if (name == CL_DEVICE_VERSION && is_unusable(device, "version")) memcpy(value, "OpenCL 1.1", 10);
    if (name == CL_DEVICE_COMPILER_AVAILABLE && is_unusable(device, "compiler")) *(cl_bool *)value = CL_FALSE;
    return status;
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *status) {
    cl_ulong memory = setting("FAKE_GPU_MEMORY"), free_memory = setting("FAKE_FREE_MEMORY");
    if (fails(__func__)) return *status = failure(), NULL;
    if (memory && size > memory / 4) return *status = CL_INVALID_BUFFER_SIZE, NULL;
    if (free_memory && bytes_held + size > free_memory) return *status = failure(), NULL;
    cl_ulong held = bytes_held += size;
    if (held > peak_bytes) peak_bytes = held;
    (void)host;
    void *dirt = memset(malloc(size), 0x5a, size);
    cl_mem buffer = REAL(clCreateBuffer)(context, flags | CL_MEM_COPY_HOST_PTR, size, dirt, status);
    free(dirt);
    return buffer;
}

cl_int clReleaseMemObject(cl_mem buffer) {
    size_t size = 0;
    REAL(clGetMemObjectInfo)(buffer, CL_MEM_SIZE, sizeof size, &size, NULL);
    bytes_held -= size;
    return fails(__func__) ? failure() : REAL(clReleaseMemObject)(buffer);
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                      void(CL_CALLBACK *notify)(cl_program, void *), void *user) {
    const char *more = getenv("FAKE_BUILD_OPTIONS");
    char all[256];
    if (fails(__func__)) return failure();
    builds++;
    snprintf(all, sizeof all, "%s%s%s", options, more ? " " : "", more ? more : "");
    return REAL(clBuildProgram)(program, count, devices, all, notify, user);
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name, size_t size,
                                void *value, size_t *needed) {
    cl_int status = fails(__func__) ? failure() : REAL(clGetKernelWorkGroupInfo)(kernel, device, name, size, value, needed);
    size_t group = setting("FAKE_KERNEL_GROUP_SIZE");
    if (!status && value && group && name == CL_KERNEL_WORK_GROUP_SIZE) *(size_t *)value = group;
    return status;
}

static int is_idle(cl_kernel kernel) {
    char name[32] = "";
    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    return getenv("FAKE_IDLE") && !strcmp(getenv("FAKE_IDLE"), name) && ++idle_launches >= setting("FAKE_IDLE_FROM");
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                              const size_t *global, const size_t *local, cl_uint waits, const cl_event *list,
                              cl_event *event) {
    if (fails(__func__)) return failure();
    cl_ulong most = setting("FAKE_KERNEL_GROUP_SIZE") ? setting("FAKE_KERNEL_GROUP_SIZE") : setting("FAKE_GROUP_SIZE");
    if (most && *local > most) return CL_INVALID_WORK_GROUP_SIZE;
    launches++;
    if (is_idle(kernel)) return REAL(clEnqueueMarkerWithWaitList)(queue, waits, list, event);
    cl_int status = REAL(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, global, local, waits, list, event);
    if (!status) running = *event;
    return status;
}

cl_int clGetEventInfo(cl_event event, cl_event_info name, size_t size, void *value, size_t *needed) {
    cl_int status = REAL(clGetEventInfo)(event, name, size, value, needed);
    if (!value || name != CL_EVENT_COMMAND_EXECUTION_STATUS || *(cl_int *)value != CL_COMPLETE) return status;
    if (event == running) running = NULL;
    if (fails("event")) *(cl_int *)value = failure();
    return status;
}

cl_int clFinish(cl_command_queue queue) {
    running = NULL;
    return REAL(clFinish)(queue);
}

#define MAY_FAIL(name, may_block, parameters, arguments)        \
    cl_int name parameters {                                    \
        if (may_block && running) abort();                      \
        return fails(#name) ? failure() : REAL(name) arguments; \
    }

MAY_FAIL(clEnqueueFillBuffer, (abort(), 0),
         (cl_command_queue queue, cl_mem buffer, const void *pattern, size_t width, size_t at, size_t size,
          cl_uint waits, const cl_event *list, cl_event *event),
         (queue, buffer, pattern, width, at, size, waits, list, event))
MAY_FAIL(clEnqueueWriteBuffer, 1,
         (cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t at, size_t size, const void *from,
          cl_uint waits, const cl_event *list, cl_event *event),
         (queue, buffer, blocks, at, size, from, waits, list, event))
MAY_FAIL(clEnqueueReadBuffer, 1,
         (cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t at, size_t size, void *to, cl_uint waits,
          const cl_event *list, cl_event *event),
         (queue, buffer, blocks, at, size, to, waits, list, event))
MAY_FAIL(clSetKernelArg, 0, (cl_kernel kernel, cl_uint index, size_t size, const void *value),
         (kernel, index, size, value))
MAY_FAIL(clWaitForEvents, 1, (cl_uint count, const cl_event *list), (count, list))
MAY_FAIL(clFlush, 0, (cl_command_queue queue), (queue))
MAY_FAIL(clReleaseEvent, 0, (cl_event event), (event))
MAY_FAIL(clReleaseContext, 0, (cl_context context), (context))
