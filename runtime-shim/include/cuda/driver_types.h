// The types and constants of the CUDA runtime API. Valid as C and as C++.
#pragma once

#include <stddef.h>

// Name, value, description.
#define KERNPORT_CUDA_ERRORS(ROW)                                                                               \
  ROW(cudaSuccess, 0, "no error")                                                                               \
  ROW(cudaErrorInvalidValue, 1, "invalid argument")                                                             \
  ROW(cudaErrorMemoryAllocation, 2, "out of memory")                                                            \
  ROW(cudaErrorInitializationError, 3, "initialization error")                                                  \
  ROW(cudaErrorCudartUnloading, 4, "driver shutting down")                                                      \
  ROW(cudaErrorInvalidConfiguration, 9, "invalid configuration argument")                                       \
  ROW(cudaErrorInvalidPitchValue, 12, "invalid pitch argument")                                                 \
  ROW(cudaErrorInvalidSymbol, 13, "invalid device symbol")                                                      \
  ROW(cudaErrorInvalidHostPointer, 16, "invalid host pointer")                                                  \
  ROW(cudaErrorInvalidDevicePointer, 17, "invalid device pointer")                                              \
  ROW(cudaErrorInvalidMemcpyDirection, 21, "invalid copy direction for memcpy")                                 \
  ROW(cudaErrorInsufficientDriver, 35, "the driver is too old")                                                 \
  ROW(cudaErrorDevicesUnavailable, 46, "the devices are busy or unavailable")                                   \
  ROW(cudaErrorMissingConfiguration, 52, "__global__ function call is not configured")                          \
  ROW(cudaErrorInvalidDeviceFunction, 98, "invalid device function")                                            \
  ROW(cudaErrorNoDevice, 100, "no CUDA-capable device is detected")                                             \
  ROW(cudaErrorInvalidDevice, 101, "invalid device ordinal")                                                    \
  ROW(cudaErrorInvalidKernelImage, 200, "device kernel image is invalid")                                       \
  ROW(cudaErrorNoKernelImageForDevice, 209, "no kernel image is available for execution on the device")         \
  ROW(cudaErrorUnsupportedLimit, 215, "limit is not supported on this architecture")                            \
  ROW(cudaErrorPeerAccessUnsupported, 217, "peer access is not supported between these two devices")            \
  ROW(cudaErrorInvalidResourceHandle, 400, "invalid resource handle")                                           \
  ROW(cudaErrorNotReady, 600, "device not ready")                                                               \
  ROW(cudaErrorIllegalAddress, 700, "an illegal memory access was encountered")                                 \
  ROW(cudaErrorLaunchOutOfResources, 701, "too many resources requested for launch")                            \
  ROW(cudaErrorLaunchTimeout, 702, "the launch timed out and was terminated")                                   \
  ROW(cudaErrorPeerAccessAlreadyEnabled, 704, "peer access is already enabled")                                 \
  ROW(cudaErrorPeerAccessNotEnabled, 705, "peer access has not been enabled")                                   \
  ROW(cudaErrorSetOnActiveProcess, 708, "cannot set while device is active in this process")                    \
  ROW(cudaErrorAssert, 710, "device-side assert triggered")                                                     \
  ROW(cudaErrorHostMemoryAlreadyRegistered, 712, "part or all of the requested memory range is already mapped") \
  ROW(cudaErrorHostMemoryNotRegistered, 713, "pointer does not correspond to a registered memory region")       \
  ROW(cudaErrorLaunchFailure, 719, "unspecified launch failure")                                                \
  ROW(cudaErrorNotPermitted, 800, "operation not permitted")                                                    \
  ROW(cudaErrorNotSupported, 801, "operation not supported")                                                    \
  ROW(cudaErrorUnknown, 999, "unknown error")

#define KERNPORT_CUDA_ENUMERATOR(name, value, ...) name = (value),

typedef enum cudaError { KERNPORT_CUDA_ERRORS(KERNPORT_CUDA_ENUMERATOR) } cudaError_t;

// Name, value, and the member of cudaDeviceProp that says the same.
#define KERNPORT_CUDA_ATTRIBUTES(ROW)                                                      \
  ROW(cudaDevAttrMaxThreadsPerBlock, 1, maxThreadsPerBlock)                                \
  ROW(cudaDevAttrMaxBlockDimX, 2, maxThreadsDim[0])                                        \
  ROW(cudaDevAttrMaxBlockDimY, 3, maxThreadsDim[1])                                        \
  ROW(cudaDevAttrMaxBlockDimZ, 4, maxThreadsDim[2])                                        \
  ROW(cudaDevAttrMaxGridDimX, 5, maxGridSize[0])                                           \
  ROW(cudaDevAttrMaxGridDimY, 6, maxGridSize[1])                                           \
  ROW(cudaDevAttrMaxGridDimZ, 7, maxGridSize[2])                                           \
  ROW(cudaDevAttrMaxSharedMemoryPerBlock, 8, sharedMemPerBlock)                            \
  ROW(cudaDevAttrTotalConstantMemory, 9, totalConstMem)                                    \
  ROW(cudaDevAttrWarpSize, 10, warpSize)                                                   \
  ROW(cudaDevAttrMaxPitch, 11, memPitch)                                                   \
  ROW(cudaDevAttrMaxRegistersPerBlock, 12, regsPerBlock)                                   \
  ROW(cudaDevAttrClockRate, 13, clockRate)                                                 \
  ROW(cudaDevAttrTextureAlignment, 14, textureAlignment)                                   \
  ROW(cudaDevAttrGpuOverlap, 15, deviceOverlap)                                            \
  ROW(cudaDevAttrMultiProcessorCount, 16, multiProcessorCount)                             \
  ROW(cudaDevAttrKernelExecTimeout, 17, kernelExecTimeoutEnabled)                          \
  ROW(cudaDevAttrIntegrated, 18, integrated)                                               \
  ROW(cudaDevAttrCanMapHostMemory, 19, canMapHostMemory)                                   \
  ROW(cudaDevAttrComputeMode, 20, computeMode)                                             \
  ROW(cudaDevAttrConcurrentKernels, 31, concurrentKernels)                                 \
  ROW(cudaDevAttrEccEnabled, 32, ECCEnabled)                                               \
  ROW(cudaDevAttrPciBusId, 33, pciBusID)                                                   \
  ROW(cudaDevAttrPciDeviceId, 34, pciDeviceID)                                             \
  ROW(cudaDevAttrTccDriver, 35, tccDriver)                                                 \
  ROW(cudaDevAttrMemoryClockRate, 36, memoryClockRate)                                     \
  ROW(cudaDevAttrGlobalMemoryBusWidth, 37, memoryBusWidth)                                 \
  ROW(cudaDevAttrL2CacheSize, 38, l2CacheSize)                                             \
  ROW(cudaDevAttrMaxThreadsPerMultiProcessor, 39, maxThreadsPerMultiProcessor)             \
  ROW(cudaDevAttrAsyncEngineCount, 40, asyncEngineCount)                                   \
  ROW(cudaDevAttrUnifiedAddressing, 41, unifiedAddressing)                                 \
  ROW(cudaDevAttrPciDomainId, 50, pciDomainID)                                             \
  ROW(cudaDevAttrComputeCapabilityMajor, 75, major)                                        \
  ROW(cudaDevAttrComputeCapabilityMinor, 76, minor)                                        \
  ROW(cudaDevAttrStreamPrioritiesSupported, 78, streamPrioritiesSupported)                 \
  ROW(cudaDevAttrGlobalL1CacheSupported, 79, globalL1CacheSupported)                       \
  ROW(cudaDevAttrLocalL1CacheSupported, 80, localL1CacheSupported)                         \
  ROW(cudaDevAttrMaxSharedMemoryPerMultiprocessor, 81, sharedMemPerMultiprocessor)         \
  ROW(cudaDevAttrMaxRegistersPerMultiprocessor, 82, regsPerMultiprocessor)                 \
  ROW(cudaDevAttrManagedMemory, 83, managedMemory)                                         \
  ROW(cudaDevAttrIsMultiGpuBoard, 84, isMultiGpuBoard)                                     \
  ROW(cudaDevAttrHostNativeAtomicSupported, 86, hostNativeAtomicSupported)                 \
  ROW(cudaDevAttrPageableMemoryAccess, 88, pageableMemoryAccess)                           \
  ROW(cudaDevAttrConcurrentManagedAccess, 89, concurrentManagedAccess)                     \
  ROW(cudaDevAttrComputePreemptionSupported, 90, computePreemptionSupported)               \
  ROW(cudaDevAttrCanUseHostPointerForRegisteredMem, 91, canUseHostPointerForRegisteredMem) \
  ROW(cudaDevAttrCooperativeLaunch, 95, cooperativeLaunch)                                 \
  ROW(cudaDevAttrMaxSharedMemoryPerBlockOptin, 97, sharedMemPerBlockOptin)                 \
  ROW(cudaDevAttrHostRegisterSupported, 99, hostRegisterSupported)                         \
  ROW(cudaDevAttrMaxBlocksPerMultiprocessor, 106, maxBlocksPerMultiProcessor)              \
  ROW(cudaDevAttrReservedSharedMemoryPerBlock, 111, reservedSharedMemPerBlock)             \
  ROW(cudaDevAttrMemoryPoolsSupported, 115, memoryPoolsSupported)

enum cudaDeviceAttr { KERNPORT_CUDA_ATTRIBUTES(KERNPORT_CUDA_ENUMERATOR) };

typedef struct CUuuid_st {
  char bytes[16];
} cudaUUID_t;

struct cudaDeviceProp {
  char name[256];
  cudaUUID_t uuid;
  int major, minor;

  size_t totalGlobalMem, totalConstMem, memPitch, textureAlignment, texturePitchAlignment;
  size_t sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor, reservedSharedMemPerBlock;
  int l2CacheSize, memoryBusWidth, memoryClockRate, clockRate;

  int multiProcessorCount, warpSize, regsPerBlock, regsPerMultiprocessor;
  int maxThreadsPerBlock, maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor, maxThreadsDim[3], maxGridSize[3];
  int maxTexture1D, maxTexture2D[2], maxTexture3D[3];

  int asyncEngineCount, concurrentKernels, deviceOverlap, streamPrioritiesSupported, cooperativeLaunch;
  int unifiedAddressing, managedMemory, concurrentManagedAccess, pageableMemoryAccess, memoryPoolsSupported;
  int canMapHostMemory, hostRegisterSupported, canUseHostPointerForRegisteredMem, hostNativeAtomicSupported;
  int globalL1CacheSupported, localL1CacheSupported, computePreemptionSupported;
  int computeMode, integrated, isMultiGpuBoard, kernelExecTimeoutEnabled, ECCEnabled, tccDriver;
  int pciBusID, pciDeviceID, pciDomainID;
};

enum cudaComputeMode {
  cudaComputeModeDefault,
  cudaComputeModeExclusive,
  cudaComputeModeProhibited,
  cudaComputeModeExclusiveProcess
};

enum cudaLimit { cudaLimitStackSize, cudaLimitPrintfFifoSize, cudaLimitMallocHeapSize };

#define cudaDeviceScheduleAuto 0x00
#define cudaDeviceScheduleSpin 0x01
#define cudaDeviceScheduleYield 0x02
#define cudaDeviceScheduleBlockingSync 0x04
#define cudaDeviceBlockingSync 0x04
#define cudaDeviceMapHost 0x08
#define cudaDeviceLmemResizeToMax 0x10
#define cudaCpuDeviceId (-1)
#define cudaInvalidDeviceId (-2)

// Memory

enum cudaMemcpyKind {
  cudaMemcpyHostToHost,
  cudaMemcpyHostToDevice,
  cudaMemcpyDeviceToHost,
  cudaMemcpyDeviceToDevice,
  cudaMemcpyDefault
};

enum cudaMemoryType { cudaMemoryTypeUnregistered, cudaMemoryTypeHost, cudaMemoryTypeDevice, cudaMemoryTypeManaged };

enum cudaMemoryAdvise {
  cudaMemAdviseSetReadMostly = 1,
  cudaMemAdviseUnsetReadMostly,
  cudaMemAdviseSetPreferredLocation,
  cudaMemAdviseUnsetPreferredLocation,
  cudaMemAdviseSetAccessedBy,
  cudaMemAdviseUnsetAccessedBy
};

enum cudaMemLocationType { cudaMemLocationTypeInvalid, cudaMemLocationTypeDevice, cudaMemLocationTypeHost };

struct cudaMemLocation {
  enum cudaMemLocationType type;
  int id;
};

struct cudaPointerAttributes {
  enum cudaMemoryType type;
  int device;
  void* devicePointer;
  void* hostPointer;
};

struct cudaPitchedPtr {
  void* ptr;
  size_t pitch, xsize, ysize;
};

struct cudaExtent {
  size_t width, height, depth;
};

struct cudaPos {
  size_t x, y, z;
};

struct cudaMemcpy3DParms {
  struct cudaArray* srcArray;
  struct cudaPos srcPos;
  struct cudaPitchedPtr srcPtr;
  struct cudaArray* dstArray;
  struct cudaPos dstPos;
  struct cudaPitchedPtr dstPtr;
  struct cudaExtent extent;
  enum cudaMemcpyKind kind;
};

#define cudaHostAllocDefault 0x00
#define cudaHostAllocPortable 0x01
#define cudaHostAllocMapped 0x02
#define cudaHostAllocWriteCombined 0x04
#define cudaHostRegisterDefault 0x00
#define cudaHostRegisterPortable 0x01
#define cudaHostRegisterMapped 0x02
#define cudaHostRegisterReadOnly 0x08
#define cudaMemAttachGlobal 0x01
#define cudaMemAttachHost 0x02
#define cudaMemAttachSingle 0x04

// Streams and events

typedef struct CUstream_st* cudaStream_t;
typedef struct CUevent_st* cudaEvent_t;

#define CUDART_CB
typedef void (*cudaHostFn_t)(void* data);
typedef void (*cudaStreamCallback_t)(cudaStream_t stream, cudaError_t status, void* data);

#define cudaStreamDefault 0x00
#define cudaStreamNonBlocking 0x01
#define cudaStreamLegacy ((cudaStream_t)0x1)
#define cudaStreamPerThread ((cudaStream_t)0x2)
#define cudaEventDefault 0x00
#define cudaEventBlockingSync 0x01
#define cudaEventDisableTiming 0x02

// Kernels

enum cudaFuncCache {
  cudaFuncCachePreferNone,
  cudaFuncCachePreferShared,
  cudaFuncCachePreferL1,
  cudaFuncCachePreferEqual
};

enum cudaSharedMemConfig {
  cudaSharedMemBankSizeDefault,
  cudaSharedMemBankSizeFourByte,
  cudaSharedMemBankSizeEightByte
};

enum cudaSharedCarveout {
  cudaSharedmemCarveoutDefault = -1,
  cudaSharedmemCarveoutMaxL1 = 0,
  cudaSharedmemCarveoutMaxShared = 100
};

enum cudaFuncAttribute {
  cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
  cudaFuncAttributePreferredSharedMemoryCarveout = 9
};

struct cudaFuncAttributes {
  size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
  int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, cacheModeCA;
  int maxDynamicSharedSizeBytes, preferredShmemCarveout;
};

#define cudaOccupancyDefault 0x00
#define cudaOccupancyDisableCachingOverride 0x01
