// What wgpu lacks in a browser, mended by amending the browser's WebGPU.

let isGranted = false;

/** The fastest kernels need them, and wgpu does not ask. src/platform/page/machine.rs asks whether this worked. */
export function askForSubgroups() {
  // The kernels also need to know which subgroup of a workgroup they are in.
  if (!navigator.gpu?.wgslLanguageFeatures?.has("subgroup_id")) return;
  const { requestDevice } = GPUAdapter.prototype;
  GPUAdapter.prototype.requestDevice = async function (descriptor) {
    const requiredFeatures = [...(descriptor?.requiredFeatures ?? [])];
    if (this.features.has("subgroups")) requiredFeatures.push("subgroups");
    const device = await requestDevice.call(this, { ...descriptor, requiredFeatures });
    isGranted = device.features.has("subgroups");
    return device;
  };
}

export function hasSubgroups() {
  return isGranted;
}

/**
 * wgpu panics on an internal error, as from a driver that cannot compile a kernel. As a validation
 * error it is a refusal, after which another kernel or the CPU steps.
 */
export function takeInternalErrorsAsRefusals() {
  if (!navigator.gpu || typeof GPUInternalError === "undefined") return;
  /** @param {GPUError | null} error */
  const known = (error) => (error instanceof GPUInternalError ? new GPUValidationError(error.message) : error);
  const { popErrorScope } = GPUDevice.prototype;
  GPUDevice.prototype.popErrorScope = function () {
    return popErrorScope.call(this).then(known);
  };
  if (typeof GPUUncapturedErrorEvent === "undefined") return;
  const uncaptured = Object.getOwnPropertyDescriptor(GPUUncapturedErrorEvent.prototype, "error")?.get;
  Object.defineProperty(GPUUncapturedErrorEvent.prototype, "error", {
    get() {
      return known(uncaptured?.call(this));
    },
  });
}
