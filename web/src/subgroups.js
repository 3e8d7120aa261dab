// Subgroups, which the fastest kernels need. wgpu does not ask a browser for them, so each request
// for a device is amended here. src/platform/page/machine.rs asks whether that worked.

let isGranted = false;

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
