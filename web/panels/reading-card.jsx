export default () => null;

/** @param {{files: File[], text?: string}} _given */
export function open(_given) {}
