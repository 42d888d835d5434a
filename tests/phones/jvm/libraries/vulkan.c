// Stands in for Android's libvulkan.so: the machine's own, with its X11 surfaces under Android's name.

#include "window.h"
#include <dlfcn.h>
#include <string.h>
#define VK_NO_PROTOTYPES
#define VK_USE_PLATFORM_ANDROID_KHR
#define VK_USE_PLATFORM_XLIB_KHR
#include <vulkan/vulkan.h>

#define ANDROID VK_KHR_ANDROID_SURFACE_EXTENSION_NAME
#define XLIB VK_KHR_XLIB_SURFACE_EXTENSION_NAME
#define REAL(instance, name) ((PFN_##name)real(instance, #name))

static PFN_vkVoidFunction real(VkInstance instance, const char *name) {
    PFN_vkGetInstanceProcAddr find = dlsym(dlopen("libvulkan.so.1", RTLD_NOW), "vkGetInstanceProcAddr");
    return find(instance, name);
}

static VkResult list_extensions(const char *layer, uint32_t *count, VkExtensionProperties *list) {
    VkResult result = REAL(NULL, vkEnumerateInstanceExtensionProperties)(layer, count, list);
    for (uint32_t index = 0; list && index < *count; index++) {
        if (!strcmp(list[index].extensionName, XLIB)) strcpy(list[index].extensionName, ANDROID);
    }
    return result;
}

static VkResult create_instance(const VkInstanceCreateInfo *asked, const VkAllocationCallbacks *allocator, VkInstance *instance) {
    const char *names[asked->enabledExtensionCount + 1];
    for (uint32_t index = 0; index < asked->enabledExtensionCount; index++) {
        const char *name = asked->ppEnabledExtensionNames[index];
        names[index] = strcmp(name, ANDROID) ? name : XLIB;
    }
    VkInstanceCreateInfo info = *asked;
    info.ppEnabledExtensionNames = names;
    return REAL(NULL, vkCreateInstance)(&info, allocator, instance);
}

static VkResult create_surface(VkInstance instance, const VkAndroidSurfaceCreateInfoKHR *asked, const VkAllocationCallbacks *allocator, VkSurfaceKHR *surface) {
    VkXlibSurfaceCreateInfoKHR info = {.sType = VK_STRUCTURE_TYPE_XLIB_SURFACE_CREATE_INFO_KHR, .dpy = asked->window->display, .window = asked->window->id};
    return REAL(instance, vkCreateXlibSurfaceKHR)(instance, &info, allocator, surface);
}

PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance, const char *name) {
    if (!strcmp(name, "vkEnumerateInstanceExtensionProperties")) return (PFN_vkVoidFunction)list_extensions;
    if (!strcmp(name, "vkCreateInstance")) return (PFN_vkVoidFunction)create_instance;
    if (!strcmp(name, "vkCreateAndroidSurfaceKHR")) return (PFN_vkVoidFunction)create_surface;
    return real(instance, name);
}
