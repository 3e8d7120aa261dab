// A stand-in for libvulkan.so.1. It passes every call on to the real loader, except where a MOCK_
// variable asks for a quirk of real hardware. mod.rs compiles it, and explains the variables.

#define VK_NO_PROTOTYPES
#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <vulkan/vulkan_core.h>

// The real loader's functions.
static struct {
    PFN_vkGetInstanceProcAddr get_instance_function;
    PFN_vkGetDeviceProcAddr get_device_function;
    PFN_vkGetPhysicalDeviceProperties get_properties;
    PFN_vkGetPhysicalDeviceProperties2 get_properties2;
    PFN_vkCreateDevice create_device;
    PFN_vkDestroyDevice destroy_device;
    PFN_vkGetDeviceQueue get_queue;
    PFN_vkQueueSubmit submit;
    PFN_vkWaitSemaphores wait;
    PFN_vkGetSemaphoreCounterValue get_counter;
    PFN_vkCmdDispatch dispatch;
    PFN_vkCmdPipelineBarrier barrier;
} real;

static atomic_long devices_created, devices_alive, submits, waits, dispatches;

// Only the first device is ever lost, so that a program can recover on a second.
static VkDevice first_device;
static VkQueue first_queue;
static atomic_bool first_is_lost;
// Vulkan lets only one thread at a time use a queue.
static pthread_mutex_t queue_lock = PTHREAD_MUTEX_INITIALIZER;

// The number in an environment variable, or 0 if it is not set.
static long setting(const char *name) {
    const char *text = getenv(name);
    return text ? atol(text) : 0;
}

// ---- What the adapter says of itself

static void disguise(VkPhysicalDeviceProperties *properties) {
    if (setting("MOCK_DISCRETE")) {
        properties->deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    }
}

static void get_properties(VkPhysicalDevice adapter, VkPhysicalDeviceProperties *properties) {
    real.get_properties(adapter, properties);
    disguise(properties);
}

static void get_properties2(VkPhysicalDevice adapter, VkPhysicalDeviceProperties2 *properties) {
    real.get_properties2(adapter, properties);
    disguise(&properties->properties);
    long least_subgroup = setting("MOCK_LEAST_SUBGROUP");
    for (VkBaseOutStructure *part = properties->pNext; part; part = part->pNext) {
        bool is_about_subgroups =
            part->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES;
        if (is_about_subgroups && least_subgroup) {
            ((VkPhysicalDeviceSubgroupSizeControlProperties *)part)->minSubgroupSize = least_subgroup;
        }
    }
}

// ---- Opening and closing devices

static VkResult create_device(VkPhysicalDevice adapter, const VkDeviceCreateInfo *info,
                              const VkAllocationCallbacks *allocator, VkDevice *device) {
    if (setting("MOCK_ONE_DEVICE") && devices_alive > 0) {
        return VK_ERROR_DEVICE_LOST;
    }
    VkResult result = real.create_device(adapter, info, allocator, device);
    if (result == VK_SUCCESS) {
        devices_alive++;
        if (++devices_created == 1) {
            first_device = *device;
        }
    }
    return result;
}

static void destroy_device(VkDevice device, const VkAllocationCallbacks *allocator) {
    if (device == first_device) {
        // A later device may be given the same addresses.
        first_device = VK_NULL_HANDLE;
        first_queue = VK_NULL_HANDLE;
    }
    real.destroy_device(device, allocator);
    devices_alive--;
}

static void get_queue(VkDevice device, uint32_t family, uint32_t index, VkQueue *queue) {
    real.get_queue(device, family, index, queue);
    if (device == first_device) {
        first_queue = *queue;
    }
}

// ---- Losing the first device

// Says whether the first device is lost, and loses it now if its turn or the named file has come.
static bool check_for_loss(bool its_turn_has_come) {
    const char *file = getenv("MOCK_LOSE_WHEN_EXISTS");
    bool file_has_come = file && access(file, F_OK) == 0;
    pthread_mutex_lock(&queue_lock);
    if (!first_is_lost && (its_turn_has_come || file_has_come)) {
        // A lost device's memory is freed at once, so the real one must have finished with it.
        PFN_vkVoidFunction wait_until_idle = real.get_device_function(first_device, "vkQueueWaitIdle");
        ((PFN_vkQueueWaitIdle)wait_until_idle)(first_queue);
        first_is_lost = true;
    }
    pthread_mutex_unlock(&queue_lock);
    return first_is_lost;
}

static VkResult submit(VkQueue queue, uint32_t count, const VkSubmitInfo *work, VkFence fence) {
    long number = ++submits;
    if (queue == first_queue && check_for_loss(number == setting("MOCK_LOSE_AT_SUBMIT"))) {
        return VK_ERROR_DEVICE_LOST;
    }
    pthread_mutex_lock(&queue_lock);
    VkResult result = real.submit(queue, count, work, fence);
    pthread_mutex_unlock(&queue_lock);
    return result;
}

static VkResult wait(VkDevice device, const VkSemaphoreWaitInfo *info, uint64_t timeout) {
    long number = ++waits;
    if (device == first_device && check_for_loss(number == setting("MOCK_LOSE_AT_WAIT"))) {
        return VK_ERROR_DEVICE_LOST;
    }
    return real.wait(device, info, timeout);
}

static VkResult get_counter(VkDevice device, VkSemaphore semaphore, uint64_t *value) {
    if (device == first_device && check_for_loss(false)) {
        return VK_ERROR_DEVICE_LOST;
    }
    return real.get_counter(device, semaphore, value);
}

// ---- Dropping work

static void dispatch(VkCommandBuffer commands, uint32_t x, uint32_t y, uint32_t z) {
    long number = ++dispatches;
    bool is_dropped = setting("MOCK_DROP_FIRST") <= number && number <= setting("MOCK_DROP_LAST");
    if (!is_dropped) {
        real.dispatch(commands, x, y, z);
    }
}

// Keeps only the barriers for images, which also change their layouts.
static void barrier(VkCommandBuffer commands, VkPipelineStageFlags from, VkPipelineStageFlags to,
                    VkDependencyFlags flags, uint32_t memory_count, const VkMemoryBarrier *memory,
                    uint32_t buffer_count, const VkBufferMemoryBarrier *buffers,
                    uint32_t image_count, const VkImageMemoryBarrier *images) {
    real.barrier(commands, from, to, flags, 0, NULL, 0, NULL, image_count, images);
}

// ---- Putting the functions above in place of the real ones

static PFN_vkVoidFunction get_device_function(VkDevice device, const char *name);

static PFN_vkVoidFunction intercept(const char *name, PFN_vkVoidFunction function) {
#define REPLACE(vulkan_name, ours)                      \
    if (function && strcmp(name, #vulkan_name) == 0) {  \
        real.ours = (PFN_##vulkan_name)function;        \
        return (PFN_vkVoidFunction)ours;                \
    }
    REPLACE(vkGetDeviceProcAddr, get_device_function)
    REPLACE(vkGetPhysicalDeviceProperties, get_properties)
    REPLACE(vkGetPhysicalDeviceProperties2, get_properties2)
    REPLACE(vkGetPhysicalDeviceProperties2KHR, get_properties2)
    REPLACE(vkCreateDevice, create_device)
    REPLACE(vkDestroyDevice, destroy_device)
    REPLACE(vkGetDeviceQueue, get_queue)
    REPLACE(vkQueueSubmit, submit)
    REPLACE(vkWaitSemaphores, wait)
    REPLACE(vkGetSemaphoreCounterValue, get_counter)
    REPLACE(vkCmdDispatch, dispatch)
    if (setting("MOCK_DROP_BUFFER_BARRIERS")) {
        REPLACE(vkCmdPipelineBarrier, barrier)
    }
    return function;
}

static PFN_vkVoidFunction get_device_function(VkDevice device, const char *name) {
    return intercept(name, real.get_device_function(device, name));
}

// The one function that wgpu takes from the library. It finds all the others through this.
PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance, const char *name) {
    if (!real.get_instance_function) {
        // Deep binding keeps the real loader from calling this function in place of its own.
        void *loader = dlopen(REAL_LOADER, RTLD_NOW | RTLD_DEEPBIND);
        real.get_instance_function = dlsym(loader, "vkGetInstanceProcAddr");
    }
    return intercept(name, real.get_instance_function(instance, name));
}

__attribute__((destructor)) static void report_counts(void) {
    if (setting("MOCK_COUNT")) {
        fprintf(stderr, "mock: %ld devices, %ld submits, %ld waits, %ld dispatches\n",
                (long)devices_created, (long)submits, (long)waits, (long)dispatches);
    }
}
